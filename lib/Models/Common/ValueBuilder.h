//===- ValueBuilder.h - Compute what a load would give --------------------===//

#ifndef MEMSSA_LIB_MODELS_COMMON_VALUEBUILDER_H
#define MEMSSA_LIB_MODELS_COMMON_VALUEBUILDER_H

#include "memssa/Interfaces/Forwarding.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::memssa::models {

/// The constant of a builtin scalar or vector `type` that has `bits`. Null if
/// there is none, or if the lanes differ and so depend on the byte order.
TypedAttr getConstantAttr(Type type, const APInt &bits);

/// Whether `type` is an integer or a float that fills whole bytes.
inline bool isWholeBytes(Type type) {
  return type.isSignlessIntOrFloat() && type.getIntOrFloatBitWidth() % 8 == 0;
}

/// `createExtraction` for scalars, with the ops of one dialect.
template <typename Constant, typename Bitcast, typename Shift,
          typename Truncate>
Value extractScalar(OpBuilder &builder, Location loc, Value source,
                    unsigned position, Type type) {
  auto castTo = [&](Type target) {
    if (source.getType() != target)
      source = Bitcast::create(builder, loc, target, source);
  };
  unsigned width = source.getType().getIntOrFloatBitWidth();
  if (width != type.getIntOrFloatBitWidth()) {
    IntegerType wide = builder.getIntegerType(width);
    castTo(wide);
    if (position != 0)
      source = Shift::create(
          builder, loc, source,
          Constant::create(builder, loc, wide,
                           builder.getIntegerAttr(wide, position)));
    source = Truncate::create(
        builder, loc, builder.getIntegerType(type.getIntOrFloatBitWidth()),
        source);
  }
  castTo(type);
  return source;
}

/// All but `createPlaceholder`, with the ops of `arith`.
template <typename Derived, typename Op>
struct ArithValueBuilder : ValueBuilderOpInterface::ExternalModel<Derived, Op> {
  static Type getType(Operation *op) { return op->getResult(0).getType(); }

  bool canBeConstant(Operation *op, const APInt &bits) const {
    return static_cast<bool>(getConstantAttr(getType(op), bits));
  }
  Value createConstant(Operation *op, OpBuilder &builder,
                       const APInt &bits) const {
    return arith::ConstantOp::create(builder, op->getLoc(),
                                     getConstantAttr(getType(op), bits));
  }
  bool canExtractFrom(Operation *op, Type source) const {
    return isWholeBytes(source) && isWholeBytes(getType(op));
  }
  Value createExtraction(Operation *op, OpBuilder &builder, Value source,
                         unsigned position) const {
    return extractScalar<arith::ConstantOp, arith::BitcastOp, arith::ShRUIOp,
                         arith::TruncIOp>(builder, op->getLoc(), source,
                                          position, getType(op));
  }
};

void registerForwardingModels(DialectRegistry &registry);

} // namespace mlir::memssa::models

#endif // MEMSSA_LIB_MODELS_COMMON_VALUEBUILDER_H
