//===- Function.cpp - A checked handle to a function's MemorySSA ----------===//

#include "Function.h"

#include <stdexcept>

using namespace memssa_python;

/// Starting a thread costs more than analysing a small function.
static constexpr intptr_t kAccessesPerThread = 1000;

static std::optional<Location> readOpLocation(MlirOperation op) {
  return readLocation(mlirOperationGetLocation(op));
}

/// Fills `results`, unless that has been done, for each access that has an op.
template <typename T, typename Read>
static void readOps(MlirMemSSAFunction function,
                    std::vector<std::optional<T>> &results, Read read) {
  for (intptr_t pos = results.size(),
                e = mlirMemSSAFunctionGetNumAccesses(function);
       pos < e; ++pos) {
    MlirOperation op = mlirMemSSAAccessGetOperation(
        mlirMemSSAFunctionGetAccess(function, pos));
    results.push_back(mlirOperationIsNull(op) ? std::nullopt : read(op));
  }
}

static void printOps(MlirMemSSAFunction function,
                     std::vector<std::optional<std::string>> &texts) {
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsAssumeVerified(flags);
  mlirOpPrintingFlagsSkipRegions(flags);
  mlirOpPrintingFlagsUseLocalScope(flags);
  MlirAsmState state = mlirAsmStateCreateForOperation(
      mlirMemSSAFunctionGetOperation(function), flags);
  readOps(function, texts, [&](MlirOperation op) {
    std::optional<std::string> text = "";
    mlirOperationPrintWithState(op, state, append, &*text);
    return text;
  });
  mlirAsmStateDestroy(state);
  mlirOpPrintingFlagsDestroy(flags);
}

Function::Function(std::shared_ptr<Module> module, Entries entries,
                   size_t index)
    : module(std::move(module)), generation(this->module->getGeneration()),
      entries(std::move(entries)), index(index) {}

std::vector<Function> Function::getAll(const std::shared_ptr<Module> &module) {
  MlirMemSSAAnalysis analysis = module->getAnalysis();
  auto entries = std::make_shared<std::vector<Entry>>();
  std::vector<Function> functions;
  module->perform([&] {
    for (size_t i = 0, e = mlirMemSSAAnalysisGetNumFunctions(analysis); i < e;
         ++i) {
      MlirMemSSAFunction function = mlirMemSSAAnalysisGetFunction(analysis, i);
      entries->push_back(
          {function, readOpLocation(mlirMemSSAFunctionGetOperation(function))});
      functions.push_back({module, entries, i});
    }
  });
  return functions;
}

void Function::checkFresh() const {
  module->checkUsable();
  if (generation != module->getGeneration())
    throw Failure("StaleError",
                  "passes have run on the module since this was taken from it");
}

/// Fills our entry on a large stack, and the next few while it is there.
void Function::readAhead(void (*fill)(Entry &)) {
  module->perform([&] {
    intptr_t total = 0;
    for (size_t i = index; i < entries->size() && total < kAccessesPerThread;
         ++i) {
      Entry &entry = (*entries)[i];
      entry.numAccesses = mlirMemSSAFunctionGetNumAccesses(entry.function);
      total += entry.numAccesses;
      fill(entry);
    }
  });
}

std::string Function::getName() const {
  return toString(mlirMemSSAFunctionGetName(getEntry().function));
}

std::string Function::print() {
  std::string text;
  module->perform(
      [&] { mlirMemSSAFunctionPrint(getEntry().function, append, &text); });
  return text;
}

intptr_t Function::getNumAccesses() {
  if (getEntry().numAccesses == 0)
    readAhead([](Entry &) {});
  return getEntry().numAccesses;
}

MlirMemSSAAccess Function::getAccess(intptr_t pos) {
  if (pos < 0 || pos >= getNumAccesses())
    throw std::out_of_range("no such access");
  return mlirMemSSAFunctionGetAccess(getEntry().function, pos);
}

const std::optional<std::string> &Function::getText(intptr_t pos) {
  if (getEntry().texts.empty())
    readAhead([](Entry &entry) { printOps(entry.function, entry.texts); });
  return getEntry().texts.at(pos);
}

const std::optional<Location> &Function::getLocation(intptr_t pos) {
  if (getEntry().locations.empty())
    readAhead([](Entry &entry) {
      readOps(entry.function, entry.locations, readOpLocation);
    });
  return getEntry().locations.at(pos);
}
