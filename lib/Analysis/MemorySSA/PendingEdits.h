//===- PendingEdits.h - Bring MemorySSA up to date ------------------------===//
//
// An op may be invalid while it is being edited, so a notification only takes
// note. The next query then decodes the noted ops again, in order, and goes on
// to the users of each result whose address or value has changed.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_MEMORYSSA_PENDINGEDITS_H
#define MEMSSA_LIB_ANALYSIS_MEMORYSSA_PENDINGEDITS_H

#include "memssa/Analysis/MemorySSA.h"

namespace mlir::memssa {

class PendingEdits {
public:
  explicit PendingEdits(MemorySSA &ssa) : ssa(ssa) {}

  /// `from` is the block that a moved op was in, and `wasLast` says that it
  /// ended that block.
  void insert(Operation *op, Block *from, bool wasLast);
  void erase(Operation *op);
  void modify(Operation *op);
  void insertOrErase(Block *block);

  /// Why the graph must be built again.
  enum class Rebuild : uint8_t {
    No,
    /// Its control flow has changed. The accesses keep their addresses.
    Control,
    /// Nothing is known of the edits.
    Everything,
  };
  void requestRebuild(Rebuild reason);
  /// Whether there has been an edit since `endBatch`.
  bool isInBatch() const { return isBatchOpen; }
  void openBatch() { isBatchOpen = true; }
  void endBatch();

  /// Returns false if the graph must be built again instead.
  bool apply();
  /// Returns what the next graph is to take over.
  std::optional<MemoryGraph::Storage> prepareRebuild();

  /// The graph has edges that a rebuild would not have.
  bool hasExtraEdges() const { return anyExtraEdge; }

private:
  /// Why an op is decoded again, if not only for what it depends on. A new op
  /// counts as moved.
  struct Reason {
    bool isModified = false, isMoved = false;
  };

  /// What the walker's index knows of an access.
  struct Snapshot {
    bool hasSameBytes(const MemoryAccess &access) const;

    SmallVector<Footprint, 2> footprints;
    Behavior behavior = Behavior::None;
    bool isDef = false;
  };

  bool isIncremental() const { return ssa.graph && rebuild == Rebuild::No; }
  bool hasAliasInfo() const {
    return ssa.aliasState != MemorySSA::AliasState::Missing;
  }
  void note(Operation *op, Reason reason);
  void forget(Operation *op);
  void retire(MemoryAccess &access);
  void unlink(MemoryAccess &access);
  void place(MemoryAccess &access, SegmentId segment);
  void enqueue(Operation *op);
  bool decode(Operation *op, SegmentId segment, Reason reason);
  void updateAliasInfo(MemoryAccess *access, bool isOld, size_t firstCapture,
                       size_t firstMerge);
  void weakenAliasInfo();
  void dropIndex();

  MemorySSA &ssa;
  Rebuild rebuild = Rebuild::No;
  DenseMap<Operation *, Reason> pending;
  /// During `apply`, a heap of those ops, the earliest first.
  SmallVector<std::pair<SegmentId, Operation *>, 0> queue;
  /// These are still in the list. The alias facts refer to `capturePoints`.
  SmallVector<MemoryAccess *, 0> erased, capturePoints;
  bool anyExtraEdge = false, hasWeakened = false, isBatchOpen = false;
  /// The updates of this batch that have made the analysis weaker.
  uint64_t numWeakenings = 0;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_MEMORYSSA_PENDINGEDITS_H
