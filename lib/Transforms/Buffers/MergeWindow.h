//===- MergeWindow.h - From a producer to a copy --------------------------===//
//
// Finds where a temporary (see BufferMerging.cpp) is in use, and how control
// can get from there to its copy. Segments are numbered so that every path from
// the anchor to the copy stays between the two.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_BUFFERS_MERGEWINDOW_H
#define MEMSSA_LIB_TRANSFORMS_BUFFERS_MERGEWINDOW_H

#include "Analysis/ControlFlow/SummaryTree.h"
#include "LiveRanges.h"

namespace mlir::memssa {

struct MergeWindow {
  bool isCopyCertain() const { return !mayBranchAway && !mayStop; }

  /// The accesses of the life in order, without the copy and without discards.
  /// Those after the copy are dominated by it, and only read.
  SmallVector<const MemoryAccess *> users;
  Operation *anchor = nullptr;
  /// From the anchor up to the copy.
  Window accesses;
  /// Control may go on in the region without running the copy.
  bool mayBranchAway = false;
  /// See `AccessIndex::mayStop`. A loop that may not end counts too.
  bool mayStop = false;
};

class MergeWindowFinder {
public:
  explicit MergeWindowFinder(CopyBatch &batch)
      : batch(batch), graph(batch.graph), flow(graph.getFlow()), loops(graph),
        ranges(batch, loops) {}

  /// Nothing unless the source of `copy` gets all that is read from it in the
  /// window, and is not written afterwards.
  std::optional<MergeWindow> find(const Copy &copy);

  /// Whether `access` is in each cycle that `copy` is in.
  bool isInSameIteration(const MemoryAccess &access, const Copy &copy) const {
    return ranges.isInSameIteration(access.getSegment(),
                                    copy.access->getSegment());
  }

private:
  /// Where control goes from some segments.
  struct Exits {
    Exits join(const Exits &other) const {
      return {std::max(furthest, other.furthest), mayLoop || other.mayLoop};
    }

    /// A back edge counts as leading to just after its cycle.
    SegmentId furthest;
    bool mayLoop;
  };

  bool collectUsers(LiveRange range, const Copy &copy, MergeWindow &window);
  Operation *findAnchor(const Copy &copy, const MergeWindow &window);
  const SummaryTree<Exits> &getExits();

  CopyBatch &batch;
  MemoryGraph &graph;
  const FlowGraph &flow;
  LoopInfo loops;
  LiveRanges ranges;
  std::optional<SummaryTree<Exits>> exits;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_BUFFERS_MERGEWINDOW_H
