//===- Records.h - Plain data that crosses into Python --------------------===//
//
// The native module uses the C API alone. pybind11 hides its symbols, and C++
// code that is built so cannot always see MLIR's op traits.
//
//===----------------------------------------------------------------------===//

#ifndef PYTHON_NATIVE_RECORDS_H
#define PYTHON_NATIVE_RECORDS_H

#include "memssa-c/Remarks.h"
#include "mlir-c/Diagnostics.h"
#include "mlir-c/IR.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace memssa_python {

struct Location {
  std::string file;
  int line, column;
};

struct Diagnostic {
  MlirDiagnosticSeverity severity;
  std::string message;
  std::optional<Location> location;
  std::vector<Diagnostic> notes;
};
using Diagnostics = std::vector<Diagnostic>;

struct Op {
  std::string name, callee;
  std::optional<Location> location;
};

struct Cause {
  std::string role;
  Op op;
};

struct Remark {
  bool isRewrite;
  std::string name, reason, function;
  Op op;
  std::vector<Cause> causes;
};

struct Report {
  std::map<std::string, uint64_t> counts;
  std::vector<Remark> remarks;
};

/// Thrown to raise an exception of `memssa.diagnostics`.
struct Failure {
  Failure(const char *type, Diagnostics diagnostics)
      : type(type), diagnostics(std::move(diagnostics)) {}
  Failure(const char *type, std::string message)
      : Failure(type, Diagnostics{
                          {MlirDiagnosticError, std::move(message), {}, {}}}) {}

  /// The name of its class.
  const char *type;
  Diagnostics diagnostics;
};

std::optional<Location> readLocation(MlirLocation location);
Diagnostic readDiagnostic(MlirDiagnostic diagnostic);
Report readReport(MlirMemSSARemarkCollector collector);

inline MlirStringRef toRef(std::string_view text) {
  return mlirStringRefCreate(text.data(), text.size());
}
inline std::string toString(MlirStringRef text) {
  return std::string(std::string_view(text.data, text.length));
}
/// An `MlirStringCallback` for a `std::string`.
inline void append(MlirStringRef text, void *string) {
  static_cast<std::string *>(string)->append(text.data, text.length);
}

} // namespace memssa_python

#endif // PYTHON_NATIVE_RECORDS_H
