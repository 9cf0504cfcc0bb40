//===- LoopNest.h - Where code can move -----------------------------------===//
//
// The control flow that code motion asks about: which loops surround a segment,
// how they are entered, and what is certain to run in them. A loop is a
// reducible cycle, and is named by its header.
//
// Building takes linear time, and a query O(log n). Any edit outdates it.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_CONTROLFLOW_LOOPNEST_H
#define MEMSSA_LIB_ANALYSIS_CONTROLFLOW_LOOPNEST_H

#include "LoopInfo.h"
#include "Support/AncestorTree.h"

namespace mlir::memssa {

class LoopNest {
public:
  explicit LoopNest(MemoryGraph &graph);

  /// The outermost loop around `id` that code can leave and that `isWanted`,
  /// or `kNoSegment`. The search ends at an unwanted loop, or leaps over it.
  SegmentId findOutermost(SegmentId id,
                          function_ref<bool(SegmentId)> isWanted) const;
  const AncestorTree &getLoops() const { return loops; }

  /// The op that makes up the loop, or null if blocks and branches do.
  Operation *getLoopOp(SegmentId header) const;
  /// Whether control can pass the loop's op without running its body.
  bool mayBeSkipped(SegmentId header) const;

  /// The first segment of the innermost region around `id` that code must not
  /// leave or enter: a concurrent or isolated one, or an affine scope.
  SegmentId getFence(SegmentId id) const { return facts[id].fence; }

  /// Whether `op`, which is in `id`, runs whenever control enters the loop,
  /// given a guard if the loop `mayBeSkipped`.
  bool isCertainIn(Operation *op, SegmentId id, SegmentId header);

private:
  struct Facts {
    SegmentId fence = 0;
    /// Its code may leave only the loops whose headers are from here on.
    SegmentId firstMovable = 0;
    /// It is reached from this segment and all between, before any loop around
    /// both repeats.
    SegmentId certainFrom = 0;
    /// See `findLeaps`.
    SegmentId leap = 0;
    /// Its first op after which control may not go on.
    Operation *stop = nullptr;
    /// For a header: code can be put on the way into the loop.
    bool canHavePreheader = false;
    /// For a header: its loop ends.
    bool isFinite = false;
    /// For an outermost header: `findCertainty` has run, as it does on first
    /// use.
    bool knowsCertainty = false;
  };

  void findFences();
  bool canHavePreheader(SegmentId header) const;
  bool testsFirst(SegmentId header) const;
  void findCertainty(SegmentId outermost);
  void findLeaps(SegmentId outermost);

  MemoryGraph &graph;
  const FlowGraph &flow;
  SmallVector<Facts, 0> facts;
  AncestorTree loops;
  LoopInfo table;
};

/// The predecessors of a loop's header that are outside the loop.
inline ArrayRef<SegmentId> getEntering(const FlowGraph &flow,
                                       SegmentId header) {
  return flow[header].predecessors.take_while(
      [&](SegmentId from) { return from < header; });
}

/// Whether the loop of `header` asks that no code be moved out of it.
bool keepsItsCode(const FlowGraph &flow, SegmentId header);

/// Whether the edges that leave `segment` can be split.
bool endsWithJump(const Segment &segment);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_CONTROLFLOW_LOOPNEST_H
