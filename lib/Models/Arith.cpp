//===- Arith.cpp - Models of the arith dialect ----------------------------===//

#include "mlir/Dialect/Arith/IR/Arith.h"

#include "Models/Common/Attach.h"
#include "Models/Common/Integers.h"

using namespace mlir;
using namespace mlir::arith;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

static void describeSelect(SelectOp op, OpResult, Layout &,
                           PointerOrigin &origin) {
  origin.kind = PointerOrigin::Kind::Choice;
  origin.sources = {&op.getTrueValueMutable(), &op.getFalseValueMutable()};
}

static StringRef getPredicateName(CmpIOp op) {
  return stringifyEnum(op.getPredicate());
}

void models::registerArithModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, ArithDialect *) {
    ConstantOp::attachInterface<ConstantModel<ConstantOp>>(*context);
    CmpIOp::attachInterface<CompareModel<getPredicateName, CmpIOp>>(*context);
    attachPointer<describeSelect, SelectOp>(context);
    attachInteger<describeAdd, AddIOp>(context);
    attachInteger<describeSubtract, SubIOp>(context);
    attachInteger<describeMultiply, MulIOp>(context);
    attachInteger<describeShiftLeft, ShLIOp>(context);
    attachInteger<describeSignedCast, ExtSIOp, IndexCastOp, TruncIOp>(context);
    attachInteger<describeUnsignedCast, ExtUIOp, IndexCastUIOp>(context);
  });
}
