//===- Pipeline.h - Passes that must not fail -----------------------------===//

#ifndef TOOLS_DIFFTEST_PIPELINE_H
#define TOOLS_DIFFTEST_PIPELINE_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

namespace mlir::memssa::difftest {

/// MLIR has already printed the reason.
inline void exitOnFailure(LogicalResult result) {
  if (failed(result))
    std::exit(1);
}

class Pipeline {
public:
  Pipeline(MLIRContext *context, StringRef text)
      : manager(context, ModuleOp::getOperationName()) {
    exitOnFailure(parsePassPipeline(text, manager));
    manager.enableVerifier(false);
  }

  void run(ModuleOp module) { exitOnFailure(manager.run(module)); }

  bool changes(ModuleOp module) {
    OperationFingerPrint before(module);
    run(module);
    return before != OperationFingerPrint(module);
  }

private:
  PassManager manager;
};

} // namespace mlir::memssa::difftest

#endif // TOOLS_DIFFTEST_PIPELINE_H
