//===- DeadOps.cpp - Ops that are as good as erased -----------------------===//

#include "DeadOps.h"

#include "Analysis/MemoryGraph/EffectReader.h"
#include "Analysis/MemoryGraph/Speculation.h"

using namespace mlir;
using namespace mlir::memssa;

bool DeadOps::isRemovableIfUnused(Operation *op) {
  const MemoryAccess *access = graph.lookup(op);
  if (access && (access->isAllocation() || !access->getFootprints().empty() ||
                 access->getBehavior() != Behavior::None))
    return access->isRemovable() && !access->isDiscard() &&
           llvm::none_of(access->getFootprints(),
                         std::mem_fn(&Footprint::isStore));
  return isPure(graph, op, Purity::Erasable);
}

void DeadOps::noteUnused(Operation *op) {
  const MemoryAccess *access = graph.lookup(op);
  if (!isRemovableIfUnused(op))
    survivors.push_back(op);
  else if (ops.insert(op) && access && access->isUse())
    uncounted.insert(op);
}

void DeadOps::add(Operation *root) {
  size_t next = ops.size();
  ops.insert(root);
  for (; next < ops.size(); ++next) {
    Operation *dead = ops[next];
    auto release = [&](Operation *user) {
      for (Value operand : user->getOperands()) {
        Operation *producer = operand.getDefiningOp();
        if (!producer || (user != dead && dead->isAncestor(producer)))
          continue;
        auto entry =
            remaining.try_emplace(producer, producer->use_begin()).first;
        if (++entry->second == producer->use_end())
          noteUnused(producer);
      }
      return true;
    };
    release(dead);
    if (dead->getNumRegions() != 0)
      forEachNestedOp(dead, release);
  }
}

void DeadOps::addIfUnused(Value value) {
  Operation *op = value.getDefiningOp();
  if (op && op->use_empty() && isRemovableIfUnused(op))
    add(op);
}
