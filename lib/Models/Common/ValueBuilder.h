//===- ValueBuilder.h - Build accesses and their values -------------------===//

#ifndef MEMSSA_LIB_MODELS_COMMON_VALUEBUILDER_H
#define MEMSSA_LIB_MODELS_COMMON_VALUEBUILDER_H

#include "memssa/Interfaces/Forwarding.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

namespace mlir::memssa::models {

/// The constant of a builtin scalar or vector `type` that has `bits`. Null if
/// there is none, or if the lanes differ and so depend on the byte order.
TypedAttr getConstantAttr(Type type, const APInt &bits);

/// Whether `type` is an integer or a float that fills whole bytes.
inline bool isWholeBytes(Type type) {
  return type.isSignlessIntOrFloat() && type.getIntOrFloatBitWidth() % 8 == 0;
}

/// The type that a load gives, or that a store takes as its first operand.
inline Type getAccessedType(Operation *op) {
  return op->getNumResults() ? op->getResultTypes().front()
                             : op->getOperandTypes().front();
}

/// `createExtraction` for scalars, with the ops of one dialect.
template <typename Constant, typename Bitcast, typename Shift,
          typename Truncate>
Value extractScalar(Operation *op, OpBuilder &builder, Value source,
                    unsigned position) {
  Location loc = op->getLoc();
  Type type = getAccessedType(op);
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

/// The base of the models of a load and its store, each of which can create the
/// other. `Derived` adds `createLoad` and `createStore`, and may override these
/// defaults, which build ops of `arith` and `ub`.
template <typename Derived, typename Op>
struct ValueModelBase : ValueBuilderOpInterface::ExternalModel<Derived, Op> {
  SmallVector<Sum, 4> getIndexSums(Operation *) const { return {}; }
  void limitAlignment(Operation *, uint32_t) const {}
  void setTypeTag(Operation *, Attribute) const {}
  bool canBeConstant(Operation *op, const APInt &bits) const {
    return static_cast<bool>(getConstantAttr(getAccessedType(op), bits));
  }
  Value createConstant(Operation *op, OpBuilder &builder,
                       const APInt &bits) const {
    return arith::ConstantOp::create(
        builder, op->getLoc(), getConstantAttr(getAccessedType(op), bits));
  }
  bool canExtractFrom(Operation *op, Type source) const {
    return isWholeBytes(source) && isWholeBytes(getAccessedType(op));
  }
  Value createExtraction(Operation *op, OpBuilder &builder, Value source,
                         unsigned position) const {
    return extractScalar<arith::ConstantOp, arith::BitcastOp, arith::ShRUIOp,
                         arith::TruncIOp>(op, builder, source, position);
  }
  Value createPlaceholder(Operation *op, OpBuilder &builder) const {
    return ub::PoisonOp::create(builder, op->getLoc(), getAccessedType(op));
  }
};

/// Loads what those defaults need. No dialect can be loaded once passes run.
inline void loadValueDialects(MLIRContext *context) {
  context->loadDialect<arith::ArithDialect, ub::UBDialect>();
}

/// `limitAlignment` for an op that is safe without its `alignment` attribute.
template <typename Op>
void dropAlignmentAbove(Op op, uint32_t bytes) {
  if (op.getAlignment() > bytes)
    op.removeAlignmentAttr();
}

} // namespace mlir::memssa::models

#endif // MEMSSA_LIB_MODELS_COMMON_VALUEBUILDER_H
