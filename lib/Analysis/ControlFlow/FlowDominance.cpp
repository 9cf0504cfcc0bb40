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

FlowDominance::FlowDominance(const FlowGraph &flow)
    : flow(flow), nodes(flow.size()) {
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

uint32_t FlowDominance::getRegionNode(Region *region) const {
  SmallVector<Region *> missing;
  uint32_t node = ~0U;
  for (; region; region = region->getParentRegion()) {
    if (auto known = regionNodes.find(region); known != regionNodes.end()) {
      node = known->second;
      break;
    }
    missing.push_back(region);
    if (region->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>())
      break;
  }
  for (Region *inner : llvm::reverse(missing)) {
    regions.add(std::exchange(node, regionNodes.size()));
    regionNodes[inner] = node;
  }
  return node;
}

bool FlowDominance::properlyDominates(Operation *earlier, Operation *op) const {
  assert(flow.hasAllEdges() && "the verifier knows more edges");
  Operation *outer = flow.findAncestorInGraph(op);
  SegmentId from = flow.getSegment(earlier);
  if (!outer || from == kNoSegment)
    return false;
  if (outer == earlier)
    return op != earlier;
  SegmentId to = flow.getSegment(outer);
  return from == to ? flow.getOrder().isBeforeInBlock(earlier, outer)
                    : isAvailable(from, to);
}

bool FlowDominance::isAvailable(Value value, Operation *op) const {
  Operation *outer = flow.findAncestorInGraph(op),
            *definition = value.getDefiningOp();
  SegmentId from = flow.getSegment(value);
  if (from == kNoSegment)
    return value.getParentRegion() != &flow.getRegion() &&
           encloses(value.getParentRegion(), &flow.getRegion());
  return outer && isAvailable(from, flow.getSegment(outer)) &&
         (!definition || properlyDominates(definition, outer));
}
