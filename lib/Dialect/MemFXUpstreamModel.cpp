//===- MemFXUpstreamModel.cpp - The ops as stock passes see them ----------===//
//
// Upstream's effects cannot say "volatile", "atomic" or "pinned". Such an op
// also reads and writes unnamed memory, which no stock pass removes, merges or
// moves past another access.
//
//===----------------------------------------------------------------------===//

#include "memssa/Dialect/DeclaredEffects.h"
#include "memssa/Dialect/MemFX.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::memfx;
using memssa::Behavior;
using memssa::isPinned;

using EffectList = SmallVectorImpl<MemoryEffects::EffectInstance>;

static void addBarrier(EffectList &effects) {
  effects.emplace_back(MemoryEffects::Read::get());
  effects.emplace_back(MemoryEffects::Write::get());
}

/// Whether a load or store does nothing but move its value.
template <typename Op>
static bool isPlain(Op op) {
  return !op.getIsVolatile() && !op.getOrdering() && !isPinned(op);
}

//===----------------------------------------------------------------------===//
// MemoryEffectOpInterface
//===----------------------------------------------------------------------===//

void AllocaOp::getEffects(EffectList &effects) {
  effects.emplace_back(MemoryEffects::Allocate::get(), (*this)->getResult(0),
                       SideEffects::AutomaticAllocationScopeResource::get());
  if (isPinned(*this))
    addBarrier(effects);
}

void AllocOp::getEffects(EffectList &effects) {
  effects.emplace_back(MemoryEffects::Allocate::get(), (*this)->getResult(0));
  if (isPinned(*this))
    addBarrier(effects);
}

void FreeOp::getEffects(EffectList &effects) {
  effects.emplace_back(MemoryEffects::Free::get(), &getPointerMutable());
}

void LoadOp::getEffects(EffectList &effects) {
  effects.emplace_back(MemoryEffects::Read::get(), &getPointerMutable());
  if (!isPlain(*this))
    addBarrier(effects);
}

void StoreOp::getEffects(EffectList &effects) {
  effects.emplace_back(MemoryEffects::Write::get(), &getPointerMutable());
  if (!isPlain(*this))
    addBarrier(effects);
}

void FillOp::getEffects(EffectList &effects) {
  effects.emplace_back(MemoryEffects::Write::get(), &getTargetMutable());
  if (getIsVolatile() || isPinned(*this))
    addBarrier(effects);
}

void CopyOp::getEffects(EffectList &effects) {
  effects.emplace_back(MemoryEffects::Read::get(), &getSourceMutable());
  effects.emplace_back(MemoryEffects::Write::get(), &getTargetMutable());
  if (getIsVolatile() || isPinned(*this))
    addBarrier(effects);
}

void FenceOp::getEffects(EffectList &effects) { addBarrier(effects); }

void CallOp::getEffects(EffectList &effects) {
  memssa::EffectSummary summary;
  memssa::readDeclaredEffects(*this, summary);
  auto writes = [](const memssa::PointerEffects &pointer) {
    return !pointer.writes.empty() || !pointer.mayWrites.empty();
  };

  if (isPinned(*this) || hasAny(summary.behavior, ~Behavior::ReadsShared) ||
      llvm::any_of(llvm::make_second_range(summary.globals), writes)) {
    addBarrier(effects);
    effects.emplace_back(MemoryEffects::Free::get());
  } else if (summary.behavior != Behavior::None || !summary.globals.empty()) {
    effects.emplace_back(MemoryEffects::Read::get());
  }

  for (OpOperand &operand : (*this)->getOpOperands()) {
    if (!memssa::mayBePointer(operand.get().getType()))
      continue;
    const memssa::PointerEffects &pointer =
        summary.getArgument(operand.getOperandNumber());
    if (!pointer.reads.empty())
      effects.emplace_back(MemoryEffects::Read::get(), &operand);
    // `--cse` merges loads across anything but a write.
    if (writes(pointer) || pointer.isFreed)
      effects.emplace_back(MemoryEffects::Write::get(), &operand);
    if (pointer.isFreed)
      effects.emplace_back(MemoryEffects::Free::get(), &operand);
  }

  if (summary.freshResult) {
    effects.emplace_back(MemoryEffects::Allocate::get(), (*this)->getResult(0));
    if (!summary.freshResult->isRemovable)
      addBarrier(effects);
  }
}

//===----------------------------------------------------------------------===//
// mem2reg
//===----------------------------------------------------------------------===//

SmallVector<MemorySlot> AllocaOp::getPromotableSlots() {
  // mem2reg does not know that running the op again resets the slot, so in a
  // loop it would carry the last value over instead of zero.
  if (isPinned(*this) || (getZeroed() && !(*this)->getBlock()->isEntryBlock()))
    return {};
  // The slot has the type of any access. One of another type then blocks it.
  for (Operation *user : getResult().getUsers()) {
    if (auto load = dyn_cast<LoadOp>(user))
      return {{getResult(), load.getType()}};
    if (auto store = dyn_cast<StoreOp>(user))
      return {{getResult(), store.getValue().getType()}};
  }
  return {};
}

Value AllocaOp::getDefaultValue(const MemorySlot &slot, OpBuilder &builder) {
  if (isa<PointerType>(slot.elemType))
    return NullOp::create(builder, getLoc());
  return arith::ConstantOp::create(builder, getLoc(),
                                   builder.getZeroAttr(slot.elemType));
}

void AllocaOp::handleBlockArgument(const MemorySlot &, BlockArgument,
                                   OpBuilder &) {}

std::optional<PromotableAllocationOpInterface>
AllocaOp::handlePromotionComplete(const MemorySlot &, Value defaultValue,
                                  OpBuilder &) {
  if (defaultValue && defaultValue.use_empty())
    defaultValue.getDefiningOp()->erase();
  erase();
  return std::nullopt;
}

template <typename Op>
static bool isPromotable(Op op, const MemorySlot &slot,
                         const SmallPtrSetImpl<OpOperand *> &blockingUses) {
  return isPlain(op) && blockingUses.size() == 1 &&
         blockingUses.contains(&op.getPointerMutable()) &&
         op.getPointer() == slot.ptr &&
         op.getValue().getType() == slot.elemType;
}

bool LoadOp::loadsFrom(const MemorySlot &slot) {
  return getPointer() == slot.ptr;
}

bool LoadOp::storesTo(const MemorySlot &) { return false; }

Value LoadOp::getStored(const MemorySlot &, OpBuilder &, Value,
                        const DataLayout &) {
  llvm_unreachable("a load stores nothing");
}

bool LoadOp::canUsesBeRemoved(const MemorySlot &slot,
                              const SmallPtrSetImpl<OpOperand *> &blockingUses,
                              SmallVectorImpl<OpOperand *> &,
                              const DataLayout &) {
  return isPromotable(*this, slot, blockingUses);
}

DeletionKind LoadOp::removeBlockingUses(const MemorySlot &,
                                        const SmallPtrSetImpl<OpOperand *> &,
                                        OpBuilder &, Value reachingDefinition,
                                        const DataLayout &) {
  getValue().replaceAllUsesWith(reachingDefinition);
  return DeletionKind::Delete;
}

bool StoreOp::loadsFrom(const MemorySlot &) { return false; }

bool StoreOp::storesTo(const MemorySlot &slot) {
  return getPointer() == slot.ptr;
}

Value StoreOp::getStored(const MemorySlot &, OpBuilder &, Value,
                         const DataLayout &) {
  return getValue();
}

bool StoreOp::canUsesBeRemoved(const MemorySlot &slot,
                               const SmallPtrSetImpl<OpOperand *> &blockingUses,
                               SmallVectorImpl<OpOperand *> &,
                               const DataLayout &) {
  return isPromotable(*this, slot, blockingUses);
}

DeletionKind StoreOp::removeBlockingUses(const MemorySlot &,
                                         const SmallPtrSetImpl<OpOperand *> &,
                                         OpBuilder &, Value,
                                         const DataLayout &) {
  return DeletionKind::Delete;
}
