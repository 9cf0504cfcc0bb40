//===- MergeWindow.h - From a producer to a copy --------------------------===//
//
// Finds where a temporary (see BufferMerging.cpp) is in use, and how control
// can get from there to its copy. Segments are numbered so that every path from
// the anchor to the copy stays between the two.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_BUFFERS_MERGEWINDOW_H
#define MEMSSA_LIB_TRANSFORMS_BUFFERS_MERGEWINDOW_H

#include "Analysis/ControlFlow/MustExecute.h"
#include "Analysis/Liveness/LiveRanges.h"
#include "Copies.h"

namespace mlir::memssa {

struct MergeWindow {
  bool isCopyCertain() const { return !mayBranchAway && !mayStop; }

  /// The accesses of the live range in order, without the copy and without
  /// discards. Those after the copy are dominated by it, and only read.
  SmallVector<const MemoryAccess *> users;
  Operation *anchor = nullptr;
  /// The anchor, if it copies the destination into the temporary.
  const MemoryAccess *copyIn = nullptr;
  /// From the anchor, or from just after `copyIn`, up to the copy.
  Window accesses;
  /// Control may go on in the region without running the copy.
  bool mayBranchAway = false;
  /// See `MemoryAccess::mayStop`. A loop that may not end counts too.
  bool mayStop = false;
};

class MergeWindowFinder {
public:
  explicit MergeWindowFinder(CopyBatch &batch)
      : batch(batch), graph(batch.graph), flow(graph.getFlow()),
        ranges(batch.ssa) {}

  /// Nothing unless the source of `copy` gets all that is read from it in the
  /// window, and is not written afterwards.
  std::optional<MergeWindow> find(const Copy &copy);

  /// Whether `access` is in each cycle that `copy` is in.
  bool isInSameIteration(const MemoryAccess &access, const Copy &copy) const {
    return flow.isInSameIteration(access.getSegment(),
                                  copy.access->getSegment());
  }

private:
  std::optional<LiveRange> findRange(const Copy &copy);
  bool collectUsers(LiveRange range, const Copy &copy, MergeWindow &window);
  Operation *findAnchor(const Copy &copy, const MergeWindow &window);

  CopyBatch &batch;
  MemoryGraph &graph;
  const FlowGraph &flow;

  LiveRanges ranges;
  DenseSet<ObjectId> splitObjects;
  DenseMap<const MemoryAccess *, LiveRange> rangesOfCopies;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_BUFFERS_MERGEWINDOW_H
