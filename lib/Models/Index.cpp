//===- Index.cpp - Models of the index dialect ----------------------------===//

#include "Models/Common/Attach.h"
#include "Models/Common/Integers.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"

using namespace mlir;
using namespace mlir::index;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

static StringRef getPredicateName(CmpOp op) {
  return stringifyEnum(op.getPred());
}

void models::registerIndexModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, IndexDialect *) {
    ConstantOp::attachInterface<ConstantModel<ConstantOp>>(*context);
    CmpOp::attachInterface<CompareModel<getPredicateName, CmpOp>>(*context);
    attachInteger<describeAdd, AddOp>(context);
    attachInteger<describeSubtract, SubOp>(context);
    attachInteger<describeMultiply, MulOp>(context);
    attachInteger<describeShiftLeft, ShlOp>(context);
    attachInteger<describeSignedCast, CastSOp>(context);
    attachInteger<describeUnsignedCast, CastUOp>(context);
  });
}
