//===- ErasurePlan.h - Ops to erase, and their operands -------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_UTILS_ERASUREPLAN_H
#define MEMSSA_LIB_TRANSFORMS_UTILS_ERASUREPLAN_H

#include "memssa/Analysis/MemorySSAUpdater.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::memssa {

/// Collects ops to erase while the IR stays as it is. An op that does nothing
/// but compute values for those joins them.
class ErasurePlan {
public:
  explicit ErasurePlan(MemorySSA &ssa) : ssa(ssa) {}

  /// Plans to erase `op`, which must be unused.
  void add(Operation *op);
  /// Plans to erase the op behind an operand that a rewrite has dropped.
  void addIfUnused(Value value);
  /// Notes that the planner has allowed for the loss of a planned read.
  void discount(Operation *op) { uncounted.erase(op); }
  /// Makes `mayEnableMore` true for a reason that only the planner knows.
  void expectMore() { enablesMore = true; }
  bool contains(Operation *op) const { return ops.contains(op); }
  /// In the order in which they were planned.
  ArrayRef<Operation *> getOps() const { return ops.getArrayRef(); }
  /// How many planned reads the planner has not allowed for.
  size_t getNumUncounted() const { return uncounted.size(); }
  /// Whether all users of `op` are planned to go.
  bool isUnused(Operation *op) const {
    if (op->use_empty())
      return true;
    auto entry = numUses.find(op);
    return entry != numUses.end() && entry->second == 0;
  }

  /// Erases the ops, and returns whether there were any.
  bool apply();
  /// Whether `apply` has ended a capture or taken away a read that the planner
  /// has not allowed for, either of which may leave more writes dead.
  bool mayEnableMore() const { return enablesMore; }

private:
  bool onlyComputes(Operation *op);
  void noteUnused(Operation *op);

  MemorySSA &ssa;
  /// Users come before their operands.
  SetVector<Operation *> ops;
  /// The uses that will remain, of each op that loses some.
  DenseMap<Operation *, size_t> numUses;
  /// The reads that have joined the plan by themselves.
  SmallPtrSet<Operation *, 4> uncounted;
  bool enablesMore = false, outdatesGraph = false;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_UTILS_ERASUREPLAN_H
