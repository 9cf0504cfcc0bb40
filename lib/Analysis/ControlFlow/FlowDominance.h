//===- FlowDominance.h - Dominance between segments -----------------------===//
//
// The dominator tree of a flow graph, so that blocks and regions are compared
// alike and in O(1). A value that dominates a point in this sense can be used
// there only if its region also encloses the point.
//
// The order of the segments lets one pass find the tree, in a tenth of the time
// that `llvm::DominatorTreeBase` takes.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_CONTROLFLOW_FLOWDOMINANCE_H
#define MEMSSA_LIB_ANALYSIS_CONTROLFLOW_FLOWDOMINANCE_H

#include "Support/AncestorTree.h"
#include "memssa/Analysis/FlowGraph.h"

namespace mlir::memssa {

class FlowDominance {
public:
  explicit FlowDominance(const FlowGraph &flow);

  bool dominates(SegmentId a, SegmentId b) const {
    return nodes[b].preorder - nodes[a].preorder < nodes[a].size;
  }
  /// `kNoSegment` for the entry.
  SegmentId getImmediateDominator(SegmentId id) const {
    return nodes[id].parent;
  }
  SegmentId findCommonDominator(SegmentId a, SegmentId b) const {
    return tree.findCommonAncestor(a, b);
  }
  /// The segments that one dominates follow it directly in this order.
  uint32_t getPreorder(SegmentId id) const { return nodes[id].preorder; }

private:
  struct Node {
    SegmentId parent = kNoSegment;
    uint32_t preorder = 0;
    /// How many segments it dominates.
    uint32_t size = 1;
  };

  bool addWayIn(SegmentId from, SegmentId to);

  SmallVector<Node, 0> nodes;
  AncestorTree tree;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_CONTROLFLOW_FLOWDOMINANCE_H
