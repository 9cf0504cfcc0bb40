//===- PrintMemorySSA.cpp - The passes that show MemorySSA ----------------===//

#include "Analysis/MemorySSA/DotWriter.h"
#include "ModelledPass.h"
#include "PassDriver.h"
#include "memssa/Analysis/ModuleAnalysis.h"
#include "memssa/Transforms/Passes.h"

namespace mlir::memssa {
#define GEN_PASS_DEF_DRAWMEMORYSSAPASS
#define GEN_PASS_DEF_PRINTMEMORYSSAPASS
#include "memssa/Transforms/Passes.h.inc"
} // namespace mlir::memssa

using namespace mlir;
using namespace mlir::memssa;

/// Visits each function with an open body, or only those called `name`. Callees
/// are known by their attributes alone.
static void
forEachAnalysis(Operation *root, StringRef name,
                function_ref<void(FunctionOpInterface, MemorySSA &)> visit) {
  auto isWanted = [&](FunctionOpInterface function) {
    return (name.empty() || function.getName() == name) &&
           hasOpenBody(function);
  };
  for (Operation *scope : findScopes(root)) {
    if (auto function = dyn_cast<FunctionOpInterface>(scope)) {
      if (isWanted(function)) {
        MemorySSA ssa(function);
        visit(function, ssa);
      }
      continue;
    }
    ModelCache models(scope);
    SymbolFacts symbols(scope);
    for (auto function : scope->getRegion(0).getOps<FunctionOpInterface>()) {
      if (isWanted(function)) {
        MemorySSA ssa(function.getFunctionBody(), models, symbols);
        visit(function, ssa);
      }
    }
  }
}

namespace {
struct PrintMemorySSA
    : ModelledPass<memssa::impl::PrintMemorySSAPassBase<PrintMemorySSA>> {
  void runOnOperation() override {
    if (failed(checkPreconditions(getOperation())))
      return signalPassFailure();
    forEachAnalysis(getOperation(), "",
                    [&](FunctionOpInterface function, MemorySSA &ssa) {
                      print(function, ssa);
                    });
    markAllAnalysesPreserved();
  }

  void print(FunctionOpInterface function, MemorySSA &ssa) {
    // One write, so that threads do not interleave their lines.
    std::string text;
    llvm::raw_string_ostream os(text);
    os << "MemorySSA of " << FlatSymbolRefAttr::get(function.getNameAttr())
       << '\n';
    ssa.print(os);
    llvm::errs() << text;
    if (failed(ssa.verify()))
      signalPassFailure();
  }
};

struct DrawMemorySSA
    : ModelledPass<memssa::impl::DrawMemorySSAPassBase<DrawMemorySSA>> {
  using ModelledPass::ModelledPass;

  void runOnOperation() override {
    Operation *root = getOperation();
    if (failed(checkPreconditions(root)))
      return signalPassFailure();
    std::string text;
    llvm::raw_string_ostream os(text);
    std::optional<DotWriter> writer(std::in_place, os);
    bool isFound = functionName.empty();
    forEachAnalysis(root, functionName,
                    [&](FunctionOpInterface function, MemorySSA &ssa) {
                      writer->add("@" + function.getName().str(), ssa);
                      isFound = true;
                    });
    writer.reset();
    markAllAnalysesPreserved();
    if (isFound) {
      llvm::errs() << text;
    } else if (!isa<FunctionOpInterface>(root)) {
      emitError(root->getLoc(), "memssa-dot finds no body of a function '")
          << functionName << "'";
      signalPassFailure();
    }
  }
};
} // namespace
