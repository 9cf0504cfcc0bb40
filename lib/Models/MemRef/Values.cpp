//===- Values.cpp - Build accesses to memrefs and their values ------------===//

#include "Buffers.h"
#include "Models/Common/Attach.h"
#include "Models/Common/Sums.h"
#include "Models/Common/ValueBuilder.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

static SmallVector<Value> remap(ValueRange values, const IRMapping &mapping) {
  return llvm::map_to_vector(
      values, [&](Value value) { return mapping.lookupOrDefault(value); });
}

/// The operands for the map of `op`, if they are valid where `builder` stands.
template <typename Op>
static std::optional<SmallVector<Value>> remapAffine(Op op, OpBuilder &builder,
                                                     const IRMapping &mapping) {
  Region *scope = builder.getInsertionBlock()->getParent();
  while (scope && !scope->getParentOp()->hasTrait<OpTrait::AffineScope>())
    scope = scope->getParentRegion();
  SmallVector<Value> operands = remap(op.getMapOperands(), mapping);
  unsigned numDims = op.getAffineMap().getNumDims();
  for (auto [index, operand] : llvm::enumerate(operands))
    if (index < numDims ? !affine::isValidDim(operand, scope)
                        : !affine::isValidSymbol(operand, scope))
      return std::nullopt;
  return operands;
}

namespace {
/// `memref.load` and `vector.load`, with their stores.
template <typename Load, typename Store>
struct IndexedFamily : AlignedFamily {
  template <typename Op>
  static Value load(Op op, OpBuilder &builder, Type type,
                    const IRMapping &mapping) {
    auto load = Load::create(builder, op.getLoc(), TypeRange(type),
                             remap(getPlace(op), mapping));
    copyHints(op, load);
    return load;
  }
  template <typename Op>
  static Operation *store(Op op, OpBuilder &builder, Value value,
                          const IRMapping &mapping) {
    SmallVector<Value> operands = remap(getPlace(op), mapping);
    operands.insert(operands.begin(), value);
    auto store = Store::create(builder, op.getLoc(), TypeRange(), operands);
    copyHints(op, store);
    return store;
  }

  template <typename Op>
  static SmallVector<Sum, 4> getIndexSums(Op op) {
    return toSums(op.getIndices());
  }

  template <typename Op>
  static void limitAlignment(Op op, uint32_t bytes) {
    if constexpr (std::is_same_v<Load, vector::LoadOp>)
      limitLaneAlignment(op, bytes);
    else
      AlignedFamily::limitAlignment(op, bytes);
  }

private:
  static ValueRange getPlace(Load op) { return op->getOperands(); }
  static ValueRange getPlace(Store op) {
    return op->getOperands().drop_front();
  }
  template <typename From, typename To>
  static void copyHints(From from, To to) {
    to.setAlignment(from.getAlignment());
    if (from.getNontemporal())
      to.setNontemporal(true);
  }
};

template <typename Load, typename Store>
struct AffineFamily : PlainFamily {
  template <typename Op>
  static SmallVector<Sum, 4> getIndexSums(Op op) {
    return *applyMap(op.getAffineMap(), op.getMapOperands());
  }

  template <typename Op>
  static Value load(Op op, OpBuilder &builder, Type type,
                    const IRMapping &mapping) {
    auto operands = remapAffine(op, builder, mapping);
    if (!operands)
      return {};
    Value memref = mapping.lookupOrDefault(Value(op.getMemRef()));
    if constexpr (std::is_same_v<Load, affine::AffineLoadOp>)
      return Load::create(builder, op.getLoc(), memref, op.getAffineMap(),
                          *operands);
    else
      return Load::create(builder, op.getLoc(), cast<VectorType>(type), memref,
                          op.getAffineMap(), *operands);
  }
  template <typename Op>
  static Operation *store(Op op, OpBuilder &builder, Value value,
                          const IRMapping &mapping) {
    auto operands = remapAffine(op, builder, mapping);
    if (!operands)
      return nullptr;
    return Store::create(builder, op.getLoc(), value,
                         mapping.lookupOrDefault(Value(op.getMemRef())),
                         op.getAffineMap(), *operands);
  }
};

/// A transfer that moves a whole vector has no mask that matters, and no lane
/// that is padded.
struct TransferFamily : PlainFamily {
  template <typename Op>
  static SmallVector<Sum, 4> getIndexSums(Op op) {
    return toSums(op.getIndices());
  }

  template <typename Op>
  static Value load(Op op, OpBuilder &builder, Type type,
                    const IRMapping &mapping) {
    // Not every element type has a constant: `ui8` has none.
    Value padding = ub::PoisonOp::create(builder, op.getLoc(),
                                         op.getShapedType().getElementType());
    return vector::TransferReadOp::create(
        builder, op.getLoc(), type,
        mapping.lookupOrDefault(Value(op.getBase())),
        remap(op.getIndices(), mapping), op.getPermutationMapAttr(), padding,
        /*mask=*/Value(), op.getInBoundsAttr());
  }
  template <typename Op>
  static Operation *store(Op op, OpBuilder &builder, Value value,
                          const IRMapping &mapping) {
    return vector::TransferWriteOp::create(
        builder, op.getLoc(), value,
        mapping.lookupOrDefault(Value(op.getBase())),
        remap(op.getIndices(), mapping), op.getPermutationMapAttr(),
        op.getInBoundsAttr());
  }
};
} // namespace

template <template <typename, typename> typename Family, typename Load,
          typename Store>
static void attachPair(MLIRContext *context) {
  attachValues<Family<Load, Store>, Load, Store>(context);
}

void models::registerMemRefValueModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, memref::MemRefDialect *) {
    attachPair<IndexedFamily, memref::LoadOp, memref::StoreOp>(context);
  });
  registry.addExtension(+[](MLIRContext *context, affine::AffineDialect *) {
    using namespace affine;
    attachPair<AffineFamily, AffineLoadOp, AffineStoreOp>(context);
    attachPair<AffineFamily, AffineVectorLoadOp, AffineVectorStoreOp>(context);
  });
  registry.addExtension(+[](MLIRContext *context, vector::VectorDialect *) {
    using namespace vector;
    attachPair<IndexedFamily, LoadOp, StoreOp>(context);
    attachValues<TransferFamily, TransferReadOp, TransferWriteOp>(context);
  });
}
