//===- FlowDominance.h - Dominance between segments -----------------------===//
//
// The dominator tree of a flow graph, so that blocks and regions are compared
// alike and in O(1). It also says where a value is available: where its
// definition dominates and its region encloses. That is the rule of MLIR's
// verifier, provided that the graph `hasAllEdges`.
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

  /// Whether the values of `outer` are in scope in `inner`. It takes O(log n).
  bool encloses(Region *outer, Region *inner) const {
    return outer == inner ||
           regions.isAncestor(getRegionNode(outer), getRegionNode(inner));
  }
  bool encloses(SegmentId outer, SegmentId inner) const {
    return !flow.hasRegionOps() || encloses(flow[outer].block->getParent(),
                                            flow[inner].block->getParent());
  }
  uint32_t getRegionDepth(SegmentId id) const {
    return regions.getDepth(getRegionNode(flow[id].block->getParent()));
  }

  /// Whether the values at the end of `from` can be used at the end of `to`.
  bool isAvailable(SegmentId from, SegmentId to) const {
    return dominates(from, to) && encloses(from, to);
  }
  /// Whether `value` can be an operand of `op`.
  bool isAvailable(Value value, Operation *op) const;
  /// Whether a value that is defined just before `earlier` can be an operand of
  /// `op`, which is another op.
  bool properlyDominates(Operation *earlier, Operation *op) const;

private:
  struct Node {
    SegmentId parent = kNoSegment;
    uint32_t preorder = 0;
    /// How many segments it dominates.
    uint32_t size = 1;
  };

  bool addWayIn(SegmentId from, SegmentId to);

  uint32_t getRegionNode(Region *region) const;

  const FlowGraph &flow;
  SmallVector<Node, 0> nodes;
  AncestorTree<> tree;
  /// Filled on demand. An isolated region is a root.
  mutable AncestorTree<> regions;
  mutable DenseMap<Region *, uint32_t> regionNodes;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_CONTROLFLOW_FLOWDOMINANCE_H
