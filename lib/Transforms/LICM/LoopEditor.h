//===- LoopEditor.h - Move code out of loops ------------------------------===//
//
// Knows how far out the operands of an op can be computed, and moves them there
// together with the op, making the guards and blocks that this needs.
//
// It is used in three steps: plan with `getLimit` and `hoist`, then call
// `apply`, and then add whatever else goes before the loops or on their exits.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_LICM_LOOPEDITOR_H
#define MEMSSA_LIB_TRANSFORMS_LICM_LOOPEDITOR_H

#include "Analysis/ControlFlow/MustExecute.h"
#include "Transforms/Utils/BatchRewriter.h"

#include "memssa/Analysis/MemorySSA.h"
#include <map>

namespace mlir::memssa {

/// The last segment on which some values depend. They can be computed before
/// any loop with a later header.
struct OperandLimit {
  void add(OperandLimit other) {
    ifCertain = std::max(ifCertain, other.ifCertain);
    otherwise = std::max(otherwise, other.otherwise);
  }

  /// For an op that is certain to run in the loop, and for any other.
  SegmentId ifCertain = 0, otherwise = 0;
};

/// A way out of a loop: the end of `loopOp`, or else `edge`.
struct LoopExit {
  Operation *loopOp;
  BlockOperand *edge;
};

class LoopEditor {
public:
  explicit LoopEditor(MemorySSA &ssa)
      : graph(ssa.getGraph()), flow(graph.getFlow()), loops(graph.getLoops()) {}

  /// The outermost loop around `id` that code can leave and that `isWanted`,
  /// or `kNoSegment`. The search ends at an unwanted loop, or skips over it.
  SegmentId findOutermost(SegmentId id, function_ref<bool(SegmentId)> isWanted);

  OperandLimit getLimit(ValueRange values);

  /// Nothing if the loop has an exit on which no code can be put.
  std::optional<SmallVector<LoopExit>> findExits(SegmentId header) const;

  /// Plans to make `values` available before a loop. With `mustRun`, that place
  /// is reached only if the loop then runs.
  void hoist(ValueRange values, SegmentId header, bool mustRun);
  /// Plans the same for `op` itself, which is in `segment`.
  void hoist(Operation *op, SegmentId segment, SegmentId header, bool mustRun);

  /// Carries out the plan.
  /// Returns whether anything changed.
  bool apply(RewriterBase &rewriter);
  /// The op before which code goes that is to precede a planned loop.
  Operation *getPreheader(SegmentId header) const {
    return preheaders.at(header).position;
  }

private:
  struct Known {
    OperandLimit limit;
    SegmentId segment;
    bool isMoved = false;
  };
  struct LoopFacts {
    bool allowsPreheader;
    /// Its code may leave only the loops whose headers are from this one on.
    SegmentId firstMovable;
  };
  struct Preheader {
    /// The values to move, each after those that it depends on.
    SmallVector<Value> values;
    Operation *position = nullptr;
    bool needsGuard = false;
  };

  OperandLimit getLimit(Value value);

  bool canHavePreheader(SegmentId header) const;
  LoopFacts getFacts(SegmentId header);
  bool makePreheader(RewriterBase &rewriter, SegmentId header,
                     Preheader &preheader);
  void collectMoves(Value value, SegmentId header,
                    SmallVectorImpl<Operation *> &moves);

  MemoryGraph &graph;
  const FlowGraph &flow;
  LoopInfo &loops;
  /// By header. Each is found on first use.
  DenseMap<SegmentId, LoopFacts> facts;
  DenseMap<Operation *, Known> known;
  /// In the order of headers, so outer loops come first.
  std::map<SegmentId, Preheader> preheaders;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_LICM_LOOPEDITOR_H
