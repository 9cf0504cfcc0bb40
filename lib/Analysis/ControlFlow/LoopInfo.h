//===- LoopInfo.h - What a whole loop accesses ----------------------------===//
//
// Recognises the cycles of a flow graph that count, be they ops with induction
// variables or blocks and branches, and *sweeps* a location that depends on the
// count over all iterations.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_CONTROLFLOW_LOOPINFO_H
#define MEMSSA_LIB_ANALYSIS_CONTROLFLOW_LOOPINFO_H

#include "memssa/Analysis/MemoryGraph.h"
#include "llvm/ADT/BitVector.h"

namespace mlir::memssa {

/// Of the edges that lead forwards past a segment, the two that start last.
struct Leaps {
  struct Edge {
    SegmentId from = 0, to = 0;
  };
  Edge last, beforeLast;
};

struct CountedLoop {
  /// An integer `atom`, or else the root of `pointer`, that goes up or down by
  /// `step` in each iteration.
  struct Variable {
    AtomId atom = 0;
    ObjectId pointer = 0;
    Polynomial firstInteger;
    Address firstAddress;
    int64_t step = 0;
    /// It takes at least this many values.
    Polynomial count;
  };

  /// Whether no edge but the loop's exit leads past `id`, which is in the loop.
  bool runsInEachIteration(SegmentId id) const {
    const auto &[last, beforeLast] = leaps[id];
    return (last.to > end ? beforeLast : last).from < header;
  }

  SegmentId header, end;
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
  /// By segment.
  ArrayRef<Leaps> leaps;
};

class LoopInfo {
public:
  explicit LoopInfo(MemoryGraph &graph) : graph(graph) {}

  /// Null if the cycle of `header` does not count, or has several exits.
  const CountedLoop *getLoop(SegmentId header);
  /// Whether the cycle of `header` ends if each iteration does.
  bool isFinite(SegmentId header);

  /// Sweeps a location accessed in `segment` over the loop that it depends on,
  /// then that result over the next loop, and so on outwards. `visit` gets each
  /// loop, the segment of the access or inner loop, and the result, and returns
  /// whether to go on.
  void sweepOutwards(
      MemoryLocation location, SegmentId segment,
      function_ref<bool(const CountedLoop &, SegmentId, const MemoryLocation &)>
          visit);

private:
  /// The edges that leave a cycle: their number, and the sum of their sources.
  struct Exits {
    void add(Exits other) {
      count += other.count;
      sources += other.sources;
    }
    uint32_t count = 0, sources = 0;
  };

  void scanEdges(SegmentId outermost);
  std::optional<MemoryLocation> sweep(const MemoryLocation &location,
                                      const CountedLoop &loop);

  MemoryGraph &graph;
  /// By segment. Each outermost cycle is scanned on first use.
  SmallVector<Leaps, 0> leaps;
  SmallVector<Exits, 0> exits;
  BitVector isScanned;
  DenseMap<SegmentId, std::unique_ptr<CountedLoop>> loops;
};

/// What must hold for control to go from the end of `from` to `to`.
std::optional<Comparison> getEdgeCondition(const FlowGraph &flow,
                                           SegmentId from, SegmentId to);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_CONTROLFLOW_LOOPINFO_H
