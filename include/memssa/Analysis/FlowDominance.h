//===- FlowDominance.h - Dominance between segments -----------------------===//
//
// The dominator tree of a flow graph, so that blocks and regions are compared
// alike and in O(1). A value that dominates a point in this sense can be used
// there only if its region also encloses the point.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_ANALYSIS_FLOWDOMINANCE_H
#define MEMSSA_ANALYSIS_FLOWDOMINANCE_H

#include "memssa/Analysis/FlowGraph.h"

namespace mlir::memssa {

class FlowDominance {
public:
  explicit FlowDominance(const FlowGraph &flow);

  bool dominates(SegmentId a, SegmentId b) const {
    return nodes[a].first <= nodes[b].first && nodes[b].first <= nodes[a].last;
  }
  /// `kNoSegment` for the entry.
  SegmentId getImmediateDominator(SegmentId id) const {
    return nodes[id].parent;
  }
  /// The segments that one dominates follow it directly in this order.
  uint32_t getPreorder(SegmentId id) const { return nodes[id].first; }

private:
  struct Node {
    SegmentId parent = kNoSegment;
    uint32_t first = 0, last = 0;
  };
  SmallVector<Node, 0> nodes;
};

} // namespace mlir::memssa

#endif // MEMSSA_ANALYSIS_FLOWDOMINANCE_H
