//===- LiveRanges.h - The separate uses of one buffer ---------------------===//
//
// A scratch buffer is often filled, copied out and filled again. A *life* is a
// stretch of its footprints whose writes no read outside the stretch can see,
// so that each life can be put somewhere else.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_BUFFERS_LIVERANGES_H
#define MEMSSA_LIB_TRANSFORMS_BUFFERS_LIVERANGES_H

#include "Analysis/ControlFlow/LoopInfo.h"
#include "Copies.h"

namespace mlir::memssa {

using LiveRange = ArrayRef<AccessIndex::Entry>;

/// Its questions are about local objects that nothing captures.
class LiveRanges {
public:
  LiveRanges(CopyBatch &batch, LoopInfo &loops)
      : batch(batch), graph(batch.graph), flow(graph.getFlow()), loops(loops) {}

  /// The life that `copy` reads, if it is the first or the last copy of what
  /// that life ends with. Trying each of them would take quadratic time.
  std::optional<LiveRange> find(const Copy &copy);

  /// Whether `copy` and the reads before it see only what `life` has written in
  /// the same iteration, or undefined bytes.
  bool startsAfresh(LiveRange range, const Copy &copy);

  /// Whether `segment` is in each cycle that `other` is in.
  bool isInSameIteration(SegmentId segment, SegmentId other) const {
    SegmentId cycle = flow.getInnermostCycle(other);
    return cycle == kNoSegment || flow.isInCycle(segment, cycle);
  }

private:
  /// The object's old contents are gone once `op`, which is in `segment`, and
  /// then all segments before `done` have run.
  struct Kill {
    Operation *op;
    SegmentId segment;
    SegmentId done;
  };

  std::optional<Kill> getKill(const AccessIndex::Entry &entry);
  bool precedes(const Kill &kill, const MemoryAccess &access);
  SmallVector<std::pair<size_t, Kill>> findCuts(LiveRange all);
  void split(ObjectId object);
  void add(LiveRange range);

  CopyBatch &batch;
  MemoryGraph &graph;
  const FlowGraph &flow;
  LoopInfo &loops;
  DenseSet<ObjectId> splitObjects;
  DenseMap<const MemoryAccess *, LiveRange> rangesOfCopies;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_BUFFERS_LIVERANGES_H
