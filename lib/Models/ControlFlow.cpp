//===- ControlFlow.cpp - Models of the cf dialect -------------------------===//

#include "Models/Common/Attach.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;
using namespace mlir::cf;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

/// It declares a write, but only prints and leaves the function.
static void describeAssert(Operation *, Layout &, Effects &effects) {
  effects.behavior = Behavior::MayNotReturn | Behavior::Observable;
}

void models::registerControlFlowModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, ControlFlowDialect *) {
    attachAccess<describeAssert, AssertOp>(context);
    CondBranchOp::attachInterface<ConditionModel<CondBranchOp>>(*context);
  });
}
