//===- LoopTable.h - What a whole loop accesses ---------------------------===//
//
// Recognises the cycles of a flow graph that count, be they ops with induction
// variables or blocks and branches, and *sweeps* a location that depends on the
// count over all iterations.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_ANALYSIS_LOOPTABLE_H
#define MEMSSA_ANALYSIS_LOOPTABLE_H

#include "memssa/Analysis/MemoryGraph.h"
#include "llvm/ADT/BitVector.h"

namespace mlir::memssa {

struct CountedLoop {
  /// An integer `atom`, or else the root of `pointer`, that goes up or down by
  /// `step` in each iteration.
  struct Variable {
    AtomId atom = 0;
    ObjectId pointer = 0;
    Form firstInteger;
    Address firstAddress;
    int64_t step = 0;
    /// It takes at least this many values.
    Form count;
  };

  bool runsInEachIteration(SegmentId id) const { return spine[id - header]; }

  SegmentId header;
  /// The last segment before the loop and before any test that guards it.
  SegmentId entry;
  /// The one segment with an edge out of the loop.
  SegmentId exiting = kNoSegment;
  SmallVector<Variable, 1> variables;
  /// The variables advance together, instead of taking all combinations.
  bool isLockstep = false;
  /// Every path from the end of `entry` runs the loop as often as the counts
  /// say, and until then stays in the segments up to the end of the loop.
  bool isCertain = true;
  /// The counts are upper bounds too.
  bool isExact = true;
  BitVector spine;
};

class LoopTable {
public:
  explicit LoopTable(MemoryGraph &graph) : graph(graph) {}

  /// Null if the cycle of `header` does not count, or has several exits.
  const CountedLoop *getLoop(SegmentId header);

  /// Sweeps a location accessed in `segment` over the loop that it depends on,
  /// then that result over the next loop, and so on outwards. `visit` gets each
  /// loop, the segment of the access or inner loop, and the result, and returns
  /// whether to go on.
  void sweepOutwards(
      MemoryLocation location, SegmentId segment,
      function_ref<bool(const CountedLoop &, SegmentId, const MemoryLocation &)>
          visit);

private:
  std::optional<MemoryLocation> sweep(const MemoryLocation &location,
                                      const CountedLoop &loop);

  MemoryGraph &graph;
  DenseMap<SegmentId, std::unique_ptr<CountedLoop>> loops;
};

/// What must hold for control to go from the end of `from` to `to`.
std::optional<Comparison> getEdgeCondition(const FlowGraph &flow,
                                           SegmentId from, SegmentId to);

} // namespace mlir::memssa

#endif // MEMSSA_ANALYSIS_LOOPTABLE_H
