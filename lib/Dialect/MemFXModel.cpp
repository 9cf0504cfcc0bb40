//===- MemFXModel.cpp - The ops as our analyses see them ------------------===//

#include "memssa/Dialect/DeclaredEffects.h"
#include "memssa/Dialect/MemFX.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::memfx;
using namespace mlir::memssa;

template <typename Op>
static Quantity getQuantity(Op op) {
  return {static_cast<int64_t>(op.getBytes()), IntVariable{op.getCount()}};
}

//===----------------------------------------------------------------------===//
// Objects
//===----------------------------------------------------------------------===//

template <typename Op>
static void describeAllocation(Op op, Allocation::Storage storage,
                               Effects &effects) {
  Allocation &allocation = effects.allocate(op.getResult(), storage);
  allocation.extent = Extent::bytes(getQuantity(op));
  allocation.isZeroed = op.getZeroed();
  allocation.isRemovable = true;
}

void AllocaOp::describeEffects(Layout &, Effects &effects) {
  describeAllocation(*this, Allocation::Storage::Stack, effects);
}

void AllocOp::describeEffects(Layout &, Effects &effects) {
  describeAllocation(*this, Allocation::Storage::Heap, effects);
}

bool AllocaOp::makeZeroed(OpBuilder &, SymbolTable *) {
  setZeroed(true);
  return true;
}

bool AllocOp::makeZeroed(OpBuilder &, SymbolTable *) {
  setZeroed(true);
  return true;
}

void FreeOp::describeEffects(Layout &, Effects &effects) {
  effects.discard(getPointerMutable());
}

GlobalFacts GlobalOp::describeGlobal(Layout &) {
  GlobalFacts facts;
  // The definition may be larger than a declaration says.
  if (!getExternal())
    facts.size = getBytes();
  facts.isConstant = getConstant();
  facts.initializer = getInitAttr();
  facts.isInternal = isPrivate() && !getExternal();
  return facts;
}

//===----------------------------------------------------------------------===//
// Pointers
//===----------------------------------------------------------------------===//

void AddressOfOp::describePointer(OpResult, Layout &, PointerOrigin &origin) {
  origin.kind = PointerOrigin::Kind::Global;
  origin.global = getGlobalAttr().getAttr();
}

void NullOp::describePointer(OpResult, Layout &, PointerOrigin &origin) {
  origin.kind = PointerOrigin::Kind::Nowhere;
}

void OffsetOp::describePointer(OpResult, Layout &, PointerOrigin &origin) {
  origin.derive(getBaseMutable(), Sum{Term{getQuantity(*this)}});
  origin.mayBePoison = false;
}

static void describeSameAddress(OpOperand &source, PointerOrigin &origin) {
  origin.derive(source, Sum());
  origin.isForward = true;
}

/// Offsets on the two sides of a cast compare only if the memref's are true.
/// Element 1 of a `memref<2xindex>` counts as bytes 8 to 16, which a fill of
/// bytes 8 to 16 would seem to overwrite where an index has four.
static void describeMemRefCast(OpOperand &source, Type memref, Layout &layout,
                               PointerOrigin &origin) {
  if (layout.hasExactElementSize(cast<MemRefType>(memref).getElementType()))
    return describeSameAddress(source, origin);
  origin.derive(source, std::nullopt);
}

void FromMemRefOp::describePointer(OpResult, Layout &layout,
                                   PointerOrigin &origin) {
  describeMemRefCast(getSourceMutable(), getSource().getType(), layout, origin);
}

void ToMemRefOp::describePointer(OpResult, Layout &layout,
                                 PointerOrigin &origin) {
  describeMemRefCast(getSourceMutable(), getType(), layout, origin);
}

void FromLLVMOp::describePointer(OpResult, Layout &, PointerOrigin &origin) {
  describeSameAddress(getSourceMutable(), origin);
}

void ToLLVMOp::describePointer(OpResult, Layout &, PointerOrigin &origin) {
  describeSameAddress(getSourceMutable(), origin);
}

//===----------------------------------------------------------------------===//
// Accesses
//===----------------------------------------------------------------------===//

static Behavior getBehavior(std::optional<Ordering> ordering) {
  if (!ordering || ordering == Ordering::Unordered)
    return Behavior::None;
  if (ordering == Ordering::Monotonic)
    return Behavior::Synchronizes;
  return Behavior::Synchronizes | Behavior::ReadsShared |
         Behavior::WritesShared;
}

/// Describes a write. A device register need not hold what was written to it,
/// so a volatile write overwrites nothing and leaves unknown contents.
static Effect &addWrite(Effects &effects, bool isVolatile, Place place) {
  if (!isVolatile)
    return effects.write(std::move(place));
  effects.behavior |= Behavior::VolatileWrite;
  return effects.mayWrite(std::move(place));
}

template <typename Op>
static Place getPlace(Op op, Layout &layout) {
  const TypeLayout *known = layout.lookup(op.getValue().getType());
  return {op.getPointerMutable(),
          known ? Extent::bytes(known->storeSize)
                : Extent::narrowOrWidePointer(op.getContext())};
}

/// Completes the description of a load or store.
template <typename Op>
static void describeValue(Op op, Effect &effect, Effects &effects) {
  effects.isAtomic = op.getOrdering().has_value();
  effects.behavior |= getBehavior(op.getOrdering());
  effect.alignment = op.getAlignment().value_or(1);
  // Otherwise a device or another thread may change the contents at any time.
  if (effects.behavior == Behavior::None)
    effect.setContents(Contents::Value, op.getValue());
}

void LoadOp::describeEffects(Layout &layout, Effects &effects) {
  if (getIsVolatile())
    effects.behavior |= Behavior::Observable;
  describeValue(*this, effects.read(getPlace(*this, layout)), effects);
}

void StoreOp::describeEffects(Layout &layout, Effects &effects) {
  Effect &write = addWrite(effects, getIsVolatile(), getPlace(*this, layout));
  describeValue(*this, write, effects);
  if (write.value && isa<PointerType>(write.value.getType()))
    write.storedPointer = &getValueMutable();
}

void FillOp::describeEffects(Layout &, Effects &effects) {
  Effect &write =
      addWrite(effects, getIsVolatile(),
               {getTargetMutable(), Extent::bytes(getQuantity(*this))});
  if (!getIsVolatile())
    write.setContents(Contents::Splat, getValue());
}

void CopyOp::describeEffects(Layout &, Effects &effects) {
  Extent extent = Extent::bytes(getQuantity(*this));
  effects.read({getSourceMutable(), extent});
  Effect &write =
      addWrite(effects, getIsVolatile(), {getTargetMutable(), extent});
  if (!getIsVolatile())
    write.contents = Contents::Copy;
}

void FenceOp::describeEffects(Layout &, Effects &effects) {
  effects.behavior |= getBehavior(getOrdering());
}

StringAttr CallOp::getCalleeName() { return getCalleeAttr().getAttr(); }

void CallOp::describeCallSite(Layout &, CallSite &site) {
  // The analysis reads the declared effects of every kind of call itself.
  site.callee = getCalleeName();
  site.arguments = (*this)->getOpOperands();
}

//===----------------------------------------------------------------------===//
// Rewrites
//===----------------------------------------------------------------------===//

/// Whether the op's accesses may change. Declared effects would go on stating
/// the old ones.
template <typename Op>
static bool isRewritable(Op op) {
  return !op.getIsVolatile() && !isPinned(op) &&
         !op->getDiscardableAttr(operandsAttrName);
}

bool StoreOp::setStoredBits(OpBuilder &builder, const APInt &bits) {
  Type type = getValue().getType();
  if (!isRewritable(*this) || getOrdering() ||
      !type.isSignlessInteger(bits.getBitWidth()))
    return false;
  getValueMutable().assign(arith::ConstantOp::create(
      builder, getLoc(), builder.getIntegerAttr(type, bits)));
  return true;
}

/// Trims both ends of a fill or copy, whose pointers are `pointers`.
template <typename Op>
static bool narrow(Op op, ArrayRef<OpOperand *> pointers, OpBuilder &builder,
                   ArrayRef<ByteRange> live) {
  if (live.empty() || !isRewritable(op))
    return false;
  int64_t size = op.getBytes();
  if (Value count = op.getCount()) {
    std::optional<int64_t> constant = getConstantIntValue(count);
    if (!constant || llvm::MulOverflow(size, *constant, size))
      return false;
  }
  int64_t begin = live.front().offset;
  int64_t end = live.back().offset + live.back().size;
  if (begin < 0 || end > size || end - begin == size)
    return false;

  if (begin != 0)
    for (OpOperand *pointer : pointers)
      pointer->set(OffsetOp::create(builder, op.getLoc(), pointer->get(),
                                    Value(), begin));
  op.getCountMutable().clear();
  op.setBytes(end - begin);
  return true;
}

bool FillOp::narrowWrite(OpBuilder &builder, Layout &,
                         ArrayRef<ByteRange> live) {
  return narrow(*this, {&getTargetMutable()}, builder, live);
}

bool CopyOp::narrowWrite(OpBuilder &builder, Layout &,
                         ArrayRef<ByteRange> live) {
  return narrow(*this, {&getSourceMutable(), &getTargetMutable()}, builder,
                live);
}
