//===- PrintMemorySSA.cpp - The memssa-print pass -------------------------===//

#include "ModelledPass.h"
#include "PassDriver.h"
#include "memssa/Analysis/ModuleAnalysis.h"
#include "memssa/Transforms/Passes.h"

namespace mlir::memssa {
#define GEN_PASS_DEF_PRINTMEMORYSSAPASS
#include "memssa/Transforms/Passes.h.inc"
} // namespace mlir::memssa

using namespace mlir;
using namespace mlir::memssa;

namespace {
struct PrintMemorySSA
    : ModelledPass<memssa::impl::PrintMemorySSAPassBase<PrintMemorySSA>> {
  void runOnOperation() override {
    if (failed(checkPreconditions(getOperation())))
      return signalPassFailure();
    for (Operation *scope : findScopes(getOperation())) {
      if (auto function = dyn_cast<FunctionOpInterface>(scope)) {
        if (hasOpenBody(function)) {
          MemorySSA ssa(function);
          print(function, ssa);
        }
        continue;
      }
      ModelCache models(scope);
      SymbolFacts symbols(scope);
      for (auto function : scope->getRegion(0).getOps<FunctionOpInterface>()) {
        if (hasOpenBody(function)) {
          MemorySSA ssa(function.getFunctionBody(), models, symbols);
          print(function, ssa);
        }
      }
    }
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
} // namespace
