//===- Vector.cpp - Models of the vector dialect --------------------------===//

#include "Lanes.h"
#include "Models/Common/Attach.h"
#include "Models/Common/Sums.h"
#include "Models/MemRef/Buffers.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::vector;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

using Overhang = LaneAccess::Overhang;

//===----------------------------------------------------------------------===//
// Masks
//===----------------------------------------------------------------------===//

/// If `mask` is constant and picks the first lanes along each dimension, how
/// many it picks.
static std::optional<SmallVector<int64_t>> getLeadingLanes(Value mask) {
  auto type = cast<VectorType>(mask.getType());
  if (auto constant = mask.getDefiningOp<ConstantMaskOp>())
    return llvm::to_vector(constant.getMaskDimSizes());
  if (auto created = mask.getDefiningOp<CreateMaskOp>()) {
    auto counts =
        getConstantIntValues(getAsOpFoldResult(created.getOperands()));
    return counts && llvm::all_of(*counts, fitsEveryIndex) ? counts
                                                           : std::nullopt;
  }
  if (matchPattern(mask, m_One()))
    return llvm::to_vector(type.getShape());
  if (matchPattern(mask, m_Zero()))
    return SmallVector<int64_t>(type.getRank(), 0);
  return std::nullopt;
}

/// Takes the lanes that `mask` leaves out, if it is not null, from `access`.
static void applyMask(Value mask, LaneAccess &access) {
  if (!mask || !access.axes)
    return;
  access.vector = nullptr;
  SmallVector<LaneAccess::Axis *, 4> axes;
  for (LaneAccess::Axis &axis : *access.axes)
    if (axis.isVectorized)
      axes.push_back(&axis);

  // A mask of one broadcast lane has a dimension that memory has not.
  auto rank = static_cast<size_t>(cast<VectorType>(mask.getType()).getRank());
  if (access.mask || rank == 0 || rank != axes.size()) {
    access.isPartial = true;
  } else if (auto leading = getLeadingLanes(mask)) {
    for (auto [axis, count] : llvm::zip_equal(axes, *leading))
      axis->count = std::clamp<int64_t>(count, 0, axis->count);
  } else {
    access.mask = mask;
  }
}

static bool isDescribed(MaskOp op) {
  Operation *inner = op.getMaskableOp();
  return !inner || isa<AccessOpInterface>(inner) ||
         (isMemoryEffectFree(inner) &&
          llvm::none_of(inner->getOperandTypes(), mayBePointer));
}

/// `vector.mask` stands for the op inside it, which applies the mask itself.
static void describeMaskOp(MaskOp op, Layout &layout, Effects &effects) {
  if (!isDescribed(op))
    effects.setUnknown();
  else if (auto inner = dyn_cast_or_null<AccessOpInterface>(op.getMaskableOp()))
    inner.describeEffects(layout, effects);
}

static void describeMaskRegion(MaskOp op, RegionFlow &flow) {
  if (!isDescribed(op))
    return;
  flow.kind = RegionFlow::Kind::Described;
  flow.isFinite = true;
}

//===----------------------------------------------------------------------===//
// Accesses
//===----------------------------------------------------------------------===//

template <typename Op>
static LaneAccess getPlainLanes(Op op, Value vector) {
  return LaneAccess::trailing(op.getBaseMutable(), toSums(op.getIndices()),
                              vector, Overhang::TargetSpecific);
}

static void describeLoad(LoadOp op, Layout &layout, Effects &effects) {
  addLaneRead(getPlainLanes(op, op.getResult()), layout, effects);
}

static void describeStore(StoreOp op, Layout &layout, Effects &effects) {
  addLaneWrite(getPlainLanes(op, op.getValueToStore()), layout, effects);
}

template <typename Op>
static LaneAccess getMaskedLanes(Op op, Value vector) {
  LaneAccess access =
      LaneAccess::trailing(op.getBaseMutable(), toSums(op.getIndices()), vector,
                           Overhang::Undefined);
  access.isCompressed = llvm::is_one_of<Op, ExpandLoadOp, CompressStoreOp>();
  // Whether rows are packed one by one or all together is not settled.
  if (access.isCompressed && cast<VectorType>(vector.getType()).getRank() > 1)
    access.axes.reset();
  applyMask(op.getMask(), access);
  return access;
}

template <typename Op>
static void describeMaskedLoad(Op op, Layout &layout, Effects &effects) {
  addLaneRead(getMaskedLanes(op, op.getResult()), layout, effects);
}

template <typename Op>
static void describeMaskedStore(Op op, Layout &layout, Effects &effects) {
  addLaneWrite(getMaskedLanes(op, op.getValueToStore()), layout, effects);
}

/// The lanes of a transfer, or nothing if they may be any of the view.
template <typename Op>
static std::optional<LaneAccess> getTransferLanes(Op op) {
  auto type = cast<MemRefType>(op.getBase().getType());
  VectorType vectorType = op.getVectorType();
  if (vectorType.isScalable() || !type.isStrided() ||
      type.getElementType() != vectorType.getElementType())
    return std::nullopt;

  LaneAccess access;
  access.memref = &op.getBaseMutable();
  access.indices = toSums(op.getIndices());
  access.axes.emplace(type.getRank());
  AffineMap map = op.getPermutationMap();
  for (auto [d, expr] : llvm::enumerate(map.getResults()))
    if (auto dimension = dyn_cast<AffineDimExpr>(expr))
      (*access.axes)[dimension.getPosition()] = {
          vectorType.getDimSize(d),
          op.isDimInBounds(d) ? Overhang::Undefined : Overhang::Clipped, true};
  if (map.isMinorIdentity())
    access.vector = op.getVector();
  applyMask(op.getMask(), access);
  if (auto parent = dyn_cast<MaskOp>(op->getParentOp()))
    applyMask(parent.getMask(), access);
  return access;
}

static void describeTransferRead(TransferReadOp op, Layout &layout,
                                 Effects &effects) {
  if (!isa<MemRefType>(op.getBase().getType()))
    return;
  if (std::optional<LaneAccess> access = getTransferLanes(op))
    addLaneRead(*access, layout, effects);
  else
    effects.read(getViewPlace(op.getBaseMutable(), layout));
}

static void describeTransferWrite(TransferWriteOp op, Layout &layout,
                                  Effects &effects) {
  if (!isa<MemRefType>(op.getBase().getType()))
    return;
  if (std::optional<LaneAccess> access = getTransferLanes(op))
    addLaneWrite(*access, layout, effects);
  else
    effects.mayWrite(getViewPlace(op.getBaseMutable(), layout));
}

/// A gather or a scatter. Its lowering ignores strides, and so stays among the
/// elements only if they are dense.
static void describeIndirect(Operation *op, Layout &layout, Effects &effects) {
  OpOperand &base = op->getOpOperand(0);
  if (!isa<MemRefType>(base.get().getType()))
    return;
  effects.add(isa<GatherOp>(op) ? Effect::Kind::Read : Effect::Kind::MayWrite,
              isDense(base.get()) ? getViewPlace(base, layout)
                                  : Place(base, Extent::anywhere()));
}

/// Rows of a vector may be padded, so its lanes need not be the old elements.
static void describeTypeCast(TypeCastOp op, OpResult, Layout &,
                             PointerOrigin &origin) {
  origin.kind = PointerOrigin::Kind::Inside;
  origin.sources.push_back(&op.getMemrefMutable());
}

void models::registerVectorModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, VectorDialect *) {
    attachAccess<describeLoad, LoadOp>(context);
    attachAccess<describeStore, StoreOp>(context);
    attachAccess<describeMaskedLoad<MaskedLoadOp>, MaskedLoadOp>(context);
    attachAccess<describeMaskedLoad<ExpandLoadOp>, ExpandLoadOp>(context);
    attachAccess<describeMaskedStore<MaskedStoreOp>, MaskedStoreOp>(context);
    attachAccess<describeMaskedStore<CompressStoreOp>, CompressStoreOp>(
        context);
    attachAccess<describeTransferRead, TransferReadOp>(context);
    attachAccess<describeTransferWrite, TransferWriteOp>(context);
    attachAccess<describeIndirect, GatherOp, ScatterOp>(context);
    attachAccess<describeMaskOp, MaskOp>(context);
    attachAccess<describeObservable, PrintOp>(context);
    attachFlow<describeMaskRegion, MaskOp>(context);
    attachPointer<describeTypeCast, TypeCastOp>(context);
  });
}
