//===- MustExecute.h - What is certain to run -----------------------------===//
//
// Control that has reached one point may fail to reach a later one in three
// ways: by an edge that *bypasses* it, by a loop that does not end, and by an
// op that `mayStop`. Segments are numbered so that each of these lies between
// the two points, which makes a query O(1), or O(log n) for ops.
//
// `MemoryGraph::getMustExecute` owns it.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_CONTROLFLOW_MUSTEXECUTE_H
#define MEMSSA_LIB_ANALYSIS_CONTROLFLOW_MUSTEXECUTE_H

#include "LoopInfo.h"

namespace mlir::memssa {

class MustExecute {
public:
  explicit MustExecute(MemoryGraph &graph)
      : graph(graph), flow(graph.getFlow()), loops(graph.getLoops()) {}

  /// Forgets all answers.
  void clear() {
    facts.clear();
    stops.reset();
  }

  /// Whether control may get from `from` to a segment after `to`, or around a
  /// loop that holds both, without entering `to`. If `from` is the header of a
  /// loop, this is about the first iteration, given that the loop runs.
  bool mayBypass(SegmentId from, SegmentId to) {
    return getFacts(from, to).afterBypass > from;
  }
  /// Whether a loop between the two may not end.
  bool mayLoop(SegmentId from, SegmentId to) {
    return getFacts(from, to).afterLoop > from;
  }
  bool mayStop(Window window) { return window.containsAny(getStops()); }

  /// Whether each iteration that goes on to the next, or leaves, runs `id`.
  bool runsInEachIteration(const CountedLoop &loop, SegmentId id) {
    // A test at the top leaves between iterations.
    return !mayBypass(std::min(id, loop.header + (loop.exiting != loop.end)),
                      id);
  }
  /// Whether `op`, which is in `id`, runs whenever control enters the loop of
  /// `header`, given a guard if the loop `mayBeSkipped`.
  bool isCertainIn(Operation *op, SegmentId id, SegmentId header);

private:
  /// One more than the last earlier segment with an edge that bypasses this
  /// one, and with the back edge of a loop that may not end. Zero stands for
  /// none.
  struct Facts {
    SegmentId afterBypass = 0, afterLoop = 0;
    /// The first segment that these take into account.
    SegmentId first = kNoSegment;
  };

  const Facts &getFacts(SegmentId from, SegmentId to);
  SmallVector<SegmentId> findFurthestTargets(SegmentId first, SegmentId last);
  ArrayRef<const MemoryAccess *> getStops();

  MemoryGraph &graph;
  const FlowGraph &flow;
  LoopInfo &loops;
  SmallVector<Facts, 0> facts;
  std::optional<SmallVector<const MemoryAccess *, 0>> stops;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_CONTROLFLOW_MUSTEXECUTE_H
