//===- LiveRanges.h - Where the contents of a local are live --------------===//
//
// A scratch buffer is often filled, copied out and filled again. A *live range*
// is a stretch of its footprints whose writes no read outside the stretch can
// see, so that each range can be put somewhere else.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_LIVENESS_LIVERANGES_H
#define MEMSSA_LIB_ANALYSIS_LIVENESS_LIVERANGES_H

#include "memssa/Analysis/ConflictIndex.h"
#include <deque>

namespace mlir::memssa {

using LiveRange = ArrayRef<ConflictIndex::Entry>;

/// Its questions are about local objects that nothing captures.
class LiveRanges {
public:
  explicit LiveRanges(MemorySSA &ssa)
      : ssa(ssa), graph(ssa.getGraph()), flow(graph.getFlow()) {}

  /// The live ranges of `object`, in order.
  SmallVector<LiveRange> split(ObjectId object);

  /// Whether `reader` and the reads before it see only what `range` has written
  /// in the same iteration, or undefined bytes. The range lies within `part`,
  /// or if that is null, within the whole object.
  bool startsAfresh(LiveRange range, const MemoryAccess &reader,
                    const Footprint *part);

  /// What touches `part`, some of the bytes of an object, if `reader` is the
  /// last to read or write them.
  std::optional<LiveRange> findRangeOfPart(const Footprint &part,
                                           const MemoryAccess &reader);

private:
  /// The object's old contents are gone once `op`, which is in `segment`, and
  /// then all segments before `done` have run.
  struct Kill {
    Operation *op;
    SegmentId segment;
    SegmentId done;
  };

  std::optional<Kill> getKill(const ConflictIndex::Entry &entry,
                              const Footprint *part = nullptr);
  bool precedes(const Kill &kill, const MemoryAccess &access);
  SmallVector<std::pair<size_t, Kill>> findCuts(LiveRange all);

  MemorySSA &ssa;
  MemoryGraph &graph;
  const FlowGraph &flow;
  std::deque<SmallVector<ConflictIndex::Entry>> rangesOfParts;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_LIVENESS_LIVERANGES_H
