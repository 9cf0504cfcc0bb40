//===- BatchRewriter.h - Edit the IR and its analysis together ------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_UTILS_BATCHREWRITER_H
#define MEMSSA_LIB_TRANSFORMS_UTILS_BATCHREWRITER_H

#include "Analysis/Liveness/DeadOps.h"
#include "memssa/Analysis/MemorySSAUpdater.h"

namespace mlir::memssa {

/// A rewriter for one batch of edits, after which the analysis is as precise as
/// a new one.
class BatchRewriter : public RewriterBase {
public:
  explicit BatchRewriter(MemorySSA &ssa)
      : RewriterBase(ssa.getRegion().getContext()), ssa(ssa), updater(ssa) {
    setListener(&updater);
  }
  ~BatchRewriter() override { endBatch(); }

  void endBatch() { updater.endBatch(); }

  /// Calls `modify`, with the rewriter before `op`. It returns whether it has
  /// changed that op in place, and so does this.
  bool tryModify(Operation *op, function_ref<bool()> modify) {
    setInsertionPoint(op);
    if (!modify())
      return false;
    updater.notifyOperationModified(op);
    return true;
  }

  /// Erases `ops`, and returns whether there were any.
  bool erase(DeadOps &ops);
  /// Erases `ops`, and those behind `dropped` that are unused, with all that
  /// only they need.
  void erase(ArrayRef<Operation *> ops, ValueRange dropped = {});

private:
  MemorySSA &ssa;
  MemorySSAUpdater updater;
};

/// Erases `ops` in a batch of their own, and returns whether there were any.
inline bool erase(MemorySSA &ssa, DeadOps &ops) {
  return !ops.getOps().empty() && BatchRewriter(ssa).erase(ops);
}

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_UTILS_BATCHREWRITER_H
