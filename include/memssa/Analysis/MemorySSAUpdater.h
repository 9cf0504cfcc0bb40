//===- MemorySSAUpdater.h - Keep MemorySSA valid --------------------------===//
//
// Erasing, inserting or moving an op without regions costs time in proportion
// to the accesses whose defining access changes, and edits between two queries
// share that work. An insertion also scans back to the previous access.
//
// Any other edit is allowed too: of blocks, terminators, ops with regions,
// allocations or the operands of an op with results. It discards the analysis,
// and with it all `MemoryAccess` pointers, and the next query builds it again.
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
  void insert(Operation *op) { ssa.add(op); }
  /// Tells the analysis that anything may have changed.
  void invalidate() { ssa.invalidate(); }
  /// The same, if all blocks, their edges and all ops with regions are as
  /// before.
  void invalidateAccesses() { ssa.invalidateAccesses(); }

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override;
  void notifyOperationErased(Operation *op) override { ssa.remove(op); }
  void notifyOperationModified(Operation *op) override;
  void notifyBlockInserted(Block *, Region *, Region::iterator) override {
    invalidate();
  }
  void notifyBlockErased(Block *) override { invalidate(); }

private:
  MemorySSA &ssa;
};

} // namespace mlir::memssa

#endif // MEMSSA_ANALYSIS_MEMORYSSAUPDATER_H
