//===- ErasurePlan.cpp - Ops to erase, and their operands -----------------===//

#include "ErasurePlan.h"

#include "Analysis/MemoryGraph/EffectReader.h"
#include "memssa/Dialect/DeclaredEffects.h"

using namespace mlir;
using namespace mlir::memssa;

bool ErasurePlan::onlyComputes(Operation *op) {
  const MemoryAccess *access = ssa.getGraph().lookup(op);
  if (access && (access->isAllocation() || !access->getFootprints().empty() ||
                 access->getBehavior() != Behavior::None))
    return access->isRemovable() && !access->isDiscard() &&
           llvm::none_of(access->getFootprints(),
                         std::mem_fn(&Footprint::isStore));
  // Outside the graph, an op has no access even if its model gives it effects.
  if (isa<AccessOpInterface>(op) &&
      ssa.getGraph().getFlow().getSegment(op) == kNoSegment)
    return false;
  return op->getNumRegions() == 0 && wouldOpBeTriviallyDead(op) &&
         isMemoryEffectFree(op) && !isPinned(op);
}

void ErasurePlan::noteUnused(Operation *op) {
  const MemoryAccess *access = ssa.getAccess(op);
  if (!onlyComputes(op))
    // A call that can only return a pointer no longer captures it.
    outdatesGraph |=
        access && access->isCapture() && !access->may(Behavior::WritesShared);
  else if (ops.insert(op) && access && !access->isAllocation())
    uncounted.insert(op);
}

void ErasurePlan::add(Operation *root) {
  size_t next = ops.size();
  ops.insert(root);
  for (; next < ops.size(); ++next) {
    Operation *dead = ops[next];
    auto release = [&](Operation *user) {
      for (Value operand : user->getOperands()) {
        Operation *producer = operand.getDefiningOp();
        if (!producer || (user != dead && dead->isAncestor(producer)))
          continue;
        auto [entry, isNew] = numUses.try_emplace(producer);
        if (isNew)
          entry->second = llvm::range_size(producer->getUses());
        if (--entry->second == 0)
          noteUnused(producer);
      }
      return true;
    };
    release(dead);
    if (dead->getNumRegions() != 0)
      forEachNestedOp(dead, release);
  }
}

void ErasurePlan::addIfUnused(Value value) {
  Operation *op = value.getDefiningOp();
  if (op && op->use_empty() && onlyComputes(op))
    add(op);
}

bool ErasurePlan::apply() {
  if (ops.empty())
    return false;
  MemorySSAUpdater updater(ssa);
  for (Operation *op : ops)
    updater.erase(op);
  if (outdatesGraph)
    updater.invalidate();
  enablesMore |= !uncounted.empty() || !ssa.hasAliasInfo();
  return true;
}
