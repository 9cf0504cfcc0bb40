//===- UB.cpp - Models of the ub dialect ----------------------------------===//

#include "Models/Common/Attach.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace mlir::ub;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

static void describePoison(Operation *, OpResult, Layout &,
                           PointerOrigin &origin) {
  origin.kind = PointerOrigin::Kind::Nowhere;
}

static void describeUnreachable(Operation *, Layout &, Effects &effects) {
  effects.behavior = Behavior::NeverReturns | Behavior::Observable;
}

void models::registerUBModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, UBDialect *) {
    attachPointer<describePoison, PoisonOp>(context);
    attachAccess<describeUnreachable, UnreachableOp>(context);
  });
}
