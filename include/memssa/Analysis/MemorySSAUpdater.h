//===- MemorySSAUpdater.h - Keep MemorySSA valid under edits --------------===//
//
// Any edit is allowed, and queries may come between edits. The references that
// `MemorySSA` hands out stay valid, and so does the access of an op for as long
// as the op has one. A phi lasts until control flow changes.
//
// Inserting, erasing, moving, replacing or modifying an op costs time in
// proportion to the accesses, addresses and indices that change with it. Edits
// between two queries share that work.
//
// An edit of control flow makes the next query build the analysis again. That
// is one that adds, removes or moves a block, an edge, a terminator, or an op
// whose regions run in place. So does one of a stack allocation in a nested
// scope.
//
// In a large function, an edit that involves pointers may leave the analysis
// weaker than a new one: an object may count as captured although it is not.
// Full precision returns from time to time, and always at `endBatch`.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_ANALYSIS_MEMORYSSAUPDATER_H
#define MEMSSA_ANALYSIS_MEMORYSSAUPDATER_H

#include "memssa/Analysis/MemorySSA.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::memssa {

/// Give it to a rewriter as its listener, or call it directly.
class MemorySSAUpdater : public RewriterBase::Listener {
public:
  explicit MemorySSAUpdater(MemorySSA &ssa) : ssa(ssa) {}

  /// Erases `op`, whose results must be unused.
  void erase(Operation *op);
  void moveBefore(Operation *op, Operation *position);
  /// Tells the analysis of an op that has just been created.
  void insert(Operation *op) { notifyOperationInserted(op, {}); }

  /// Makes the next query as precise as after a rebuild. That may take linear
  /// time.
  void endBatch();

  /// Tells the analysis that anything may have changed. No access stays valid.
  void invalidate();

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override;
  void notifyOperationErased(Operation *op) override;
  void notifyOperationModified(Operation *op) override;
  void notifyBlockInserted(Block *block, Region *previous,
                           Region::iterator) override;
  void notifyBlockErased(Block *block) override;

private:
  MemorySSA &ssa;
};

} // namespace mlir::memssa

#endif // MEMSSA_ANALYSIS_MEMORYSSAUPDATER_H
