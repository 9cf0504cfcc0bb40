//===- Records.cpp - Plain data that crosses into Python ------------------===//

#include "Records.h"

#include "memssa-c/Driver.h"

using namespace memssa_python;

std::optional<Location> memssa_python::readLocation(MlirLocation location) {
  MlirLocation file = mlirMemSSALocationFindFile(location);
  if (!mlirLocationIsAFileLineColRange(file))
    return std::nullopt;
  MlirIdentifier name = mlirLocationFileLineColRangeGetFilename(file);
  return Location{toString(mlirIdentifierStr(name)),
                  mlirLocationFileLineColRangeGetStartLine(file),
                  mlirLocationFileLineColRangeGetStartColumn(file)};
}

Diagnostic memssa_python::readDiagnostic(MlirDiagnostic diagnostic) {
  Diagnostic result{mlirDiagnosticGetSeverity(diagnostic),
                    "",
                    readLocation(mlirDiagnosticGetLocation(diagnostic)),
                    {}};
  mlirDiagnosticPrint(diagnostic, append, &result.message);
  for (intptr_t i = 0, e = mlirDiagnosticGetNumNotes(diagnostic); i < e; ++i)
    result.notes.push_back(
        readDiagnostic(mlirDiagnosticGetNote(diagnostic, i)));
  return result;
}

static Op readOp(const MlirMemSSARemarkOp &op) {
  return {toString(op.name), toString(op.callee), readLocation(op.location)};
}

static void addCount(MlirStringRef kind, uint64_t count, void *report) {
  static_cast<Report *>(report)->counts[toString(kind)] = count;
}

static void addRemark(const MlirMemSSARemark *remark, void *report) {
  std::vector<Cause> causes;
  for (intptr_t i = 0; i < remark->numCauses; ++i)
    causes.push_back(
        {toString(remark->causes[i].role), readOp(remark->causes[i].op)});
  static_cast<Report *>(report)->remarks.push_back(
      {remark->isRewrite, toString(remark->name), toString(remark->reason),
       toString(remark->function), readOp(remark->op), std::move(causes)});
}

Report memssa_python::readReport(MlirMemSSARemarkCollector collector) {
  Report report;
  mlirMemSSARemarkCollectorForEachCount(collector, addCount, &report);
  mlirMemSSARemarkCollectorForEachRemark(collector, addRemark, &report);
  return report;
}
