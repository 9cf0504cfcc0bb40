//===- NestDistance.cpp - Levels between two places -----------------------===//

#include "NestDistance.h"
#include "Support/AncestorTree.h"

using namespace mlir;
using namespace mlir::memssa;

AncestorTree::Node NestDistance::getNode(Region *region) {
  SmallVector<Region *> missing;
  AncestorTree::Node node = ~AncestorTree::Node(0);
  for (; region; region = region->getParentRegion()) {
    if (auto known = nodes.find(region); known != nodes.end()) {
      node = known->second;
      break;
    }
    missing.push_back(region);
  }
  for (Region *inner : llvm::reverse(missing)) {
    regions.add(node);
    node = nodes.size();
    nodes[inner] = node;
  }
  return node;
}

void NestDistance::findDepths() {
  const FlowGraph &flow = ssa.getGraph().getFlow();
  for (SegmentId id : llvm::seq(flow.size())) {
    SegmentId parent = flow[id].parent;
    Depth depth{regions.getDepth(getNode(flow[id].block->getParent())),
                (parent != kNoSegment ? depths[parent].loops : 0) +
                    flow[id].isHeader()};
    maxDepth = std::max({maxDepth, depth.regions, depth.loops});
    depths.push_back(depth);
  }
}

bool NestDistance::isFurtherThan(unsigned levels, const Footprint &bytes,
                                 SegmentId segment,
                                 const MemoryAccess *lastLoad) {
  MemoryGraph &graph = ssa.getGraph();
  const FlowGraph &flow = graph.getFlow();
  if (depths.empty() && flow.size() > levels)
    findDepths();
  if (maxDepth <= levels)
    return false;
  if (!writers)
    writers.emplace(ssa, 0, flow.size() - 1, ConflictIndex::Writes);
  const MemoryAccess *source = lastLoad ? lastLoad : &graph.getStart(0);
  if (const MemoryAccess *writer = writers->findNearest(
          {bytes, graph.getEnd()}, graph.getStart(segment), *source))
    source = writer;
  Depth from = depths[source->getSegment()], to = depths[segment];
  return from.regions > to.regions + levels ||
         (flow[segment].isHeader() && to.loops > from.loops + levels);
}
