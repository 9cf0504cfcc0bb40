//===- ValueBuilder.h - Build accesses and their values -------------------===//

#ifndef MEMSSA_LIB_MODELS_COMMON_VALUEBUILDER_H
#define MEMSSA_LIB_MODELS_COMMON_VALUEBUILDER_H

#include "memssa/Interfaces/Forwarding.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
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

/// A *family* is a load and a store that each can create the other. It has the
/// static functions `load` and `store`, and may override these defaults.
struct PlainFamily {
  static SmallVector<Sum, 4> getIndexSums(Operation *) { return {}; }
  static void limitAlignment(Operation *, uint32_t) {}
  static void setTypeTag(Operation *, Attribute) {}
  static bool canBeCarried(Type) { return true; }
  static bool canBeConstant(Type type, const APInt &bits) {
    return static_cast<bool>(getConstantAttr(type, bits));
  }
  static Value createConstant(OpBuilder &builder, Location loc, Type type,
                              const APInt &bits) {
    return arith::ConstantOp::create(builder, loc, getConstantAttr(type, bits));
  }
  static constexpr auto extract =
      extractScalar<arith::ConstantOp, arith::BitcastOp, arith::ShRUIOp,
                    arith::TruncIOp>;
  static Value createPlaceholder(OpBuilder &builder, Location loc, Type type) {
    return ub::PoisonOp::create(builder, loc, type);
  }
  static void loadDialects(MLIRContext *context) {
    context->loadDialect<arith::ArithDialect, ub::UBDialect>();
  }
};

/// For ops that are safe without their `alignment` attribute.
struct AlignedFamily : PlainFamily {
  template <typename Op>
  static void limitAlignment(Op op, uint32_t bytes) {
    if (op.getAlignment() > bytes)
      op.removeAlignmentAttr();
  }
};

template <typename Family, typename Op>
struct ValueModel
    : ValueBuilderOpInterface::ExternalModel<ValueModel<Family, Op>, Op> {
  /// Each of these stores has its value first.
  static Type getType(Operation *op) {
    return op->getNumResults() ? op->getResultTypes().front()
                               : op->getOperandTypes().front();
  }

  Value createLoad(Operation *op, OpBuilder &builder,
                   const IRMapping &mapping) const {
    return Family::load(cast<Op>(op), builder, getType(op), mapping);
  }
  Operation *createStore(Operation *op, OpBuilder &builder, Value value,
                         const IRMapping &mapping) const {
    return Family::store(cast<Op>(op), builder, value, mapping);
  }
  SmallVector<Sum, 4> getIndexSums(Operation *op) const {
    return Family::getIndexSums(cast<Op>(op));
  }
  void limitAlignment(Operation *op, uint32_t bytes) const {
    Family::limitAlignment(cast<Op>(op), bytes);
  }
  void setTypeTag(Operation *op, Attribute tag) const {
    Family::setTypeTag(cast<Op>(op), tag);
  }
  bool canBeConstant(Operation *op, const APInt &bits) const {
    return Family::canBeConstant(getType(op), bits);
  }
  Value createConstant(Operation *op, OpBuilder &builder,
                       const APInt &bits) const {
    return Family::createConstant(builder, op->getLoc(), getType(op), bits);
  }
  bool canExtractFrom(Operation *op, Type source) const {
    return isWholeBytes(source) && isWholeBytes(getType(op));
  }
  Value createExtraction(Operation *op, OpBuilder &builder, Value source,
                         unsigned position) const {
    return Family::extract(builder, op->getLoc(), source, position,
                           getType(op));
  }
  Value createPlaceholder(Operation *op, OpBuilder &builder) const {
    return Family::createPlaceholder(builder, op->getLoc(), getType(op));
  }
  bool canBeCarried(Operation *op) const {
    return Family::canBeCarried(getType(op));
  }
};

template <typename Family, typename... Ops>
void attachValues(MLIRContext *context) {
  // No dialect can be loaded once passes run.
  Family::loadDialects(context);
  (Ops::template attachInterface<ValueModel<Family, Ops>>(*context), ...);
}

} // namespace mlir::memssa::models

#endif // MEMSSA_LIB_MODELS_COMMON_VALUEBUILDER_H
