//===- FlowDominance.cpp - Dominance between segments ---------------------===//
//
// Only a header has predecessors that come after it, and those lie in its
// cycle. What dominates the header is what dominates every edge into that
// cycle, and all of these edges come from earlier segments.
//
//===----------------------------------------------------------------------===//

#include "FlowDominance.h"

using namespace mlir;
using namespace mlir::memssa;

/// Returns whether the dominator of `to` has changed.
bool FlowDominance::addWayIn(SegmentId from, SegmentId to) {
  SegmentId old = nodes[to].parent;
  nodes[to].parent = old == kNoSegment ? from : findCommonDominator(old, from);
  return nodes[to].parent != old;
}

FlowDominance::FlowDominance(const FlowGraph &flow) : nodes(flow.size()) {
  tree.reserve(flow.size());
  for (SegmentId id : llvm::seq(flow.size())) {
    tree.add(nodes[id].parent);
    // An edge into the middle of a cycle is a way to its header too. A header
    // that learns nothing from it has passed the same on before.
    for (SegmentId to : flow[id].successors)
      while (to > id && to != kNoSegment && addWayIn(id, to))
        to = flow[to].parent;
  }

  for (SegmentId id = flow.size() - 1; id != 0; --id) {
    // Until the next loop, `preorder` counts back from the parent's end.
    Node &parent = nodes[nodes[id].parent];
    parent.size += nodes[id].size;
    nodes[id].preorder = parent.size - 1;
  }
  for (Node &node : llvm::drop_begin(nodes)) {
    const Node &parent = nodes[node.parent];
    node.preorder = parent.preorder + parent.size - node.preorder;
  }
}
