//===- FlowGraph.cpp - Blocks and regions as one graph --------------------===//

#include "memssa/Analysis/FlowGraph.h"

#include "Analysis/MemoryGraph/EffectReader.h"
#include "Host/TraitIds.h"
#include "Support/CycleOrder.h"

using namespace mlir;
using namespace mlir::memssa;

static_assert(kNoSegment == CyclePosition::kNone);

/// Finds the segments and their edges under temporary numbers, which index
/// `pieces`, and then puts them in order.
class FlowGraph::Builder {
public:
  Builder(FlowGraph &graph, IntegerTable &integers)
      : graph(graph), integers(integers) {}

  void build() {
    // In the order of the list, which is far kinder to the cache than that of
    // the edges. `order` drops the blocks that turn out to be unreachable.
    for (Block &block : graph.region)
      addBlock(&block, nullptr);
    for (uint32_t index = 0; index < drafts.size(); ++index) {
      drafts[index].firstEdge = edges.size();
      if (drafts[index].segment.regionOp)
        addEdgesIntoRegions(index);
      else
        addEdgesFromBlockEnd(index);
      drafts[index].numEdges = edges.size() - drafts[index].firstEdge;
    }
    order();
    markCycles();
  }

private:
  /// An op whose regions are part of the graph.
  struct Owner {
    /// The segment that follows it.
    uint32_t continuation;
    bool isConcurrent;
    /// It or an op around it is concurrent.
    bool isInConcurrent;
    bool alwaysRuns;
    std::optional<OperationName> yield;
  };
  struct Draft {
    Segment segment;
    /// Of the block's region, and of the segment's `regionOp`.
    const Owner *parent = nullptr, *child = nullptr;
    uint32_t firstEdge = 0, numEdges = 0;
  };

  /// Returns the block's first segment.
  uint32_t addBlock(Block *block, const Owner *parent) {
    auto [entry, isNew] = graph.blocks.try_emplace(block, drafts.size(), 0);
    if (isNew)
      entry->second.second = cutBlock(block, parent);
    return entry->second.first;
  }
  uint32_t cutBlock(Block *block, const Owner *parent);
  bool alwaysRuns(const RegionFlow &flow);
  void addEdgesIntoRegions(uint32_t index);
  void addEdgesFromBlockEnd(uint32_t index);
  void addRegionEdges(Operation *op, const Owner &owner,
                      RegionBranchPoint point);
  void addEdgeToRegion(Region &region, const Owner &owner) {
    edges.push_back(region.empty() ? owner.continuation
                                   : addBlock(&region.front(), &owner));
  }
  ArrayRef<uint32_t> getSuccessors(uint32_t index) const {
    return ArrayRef(edges).slice(drafts[index].firstEdge,
                                 drafts[index].numEdges);
  }
  void order();
  void markCycles();

  FlowGraph &graph;
  IntegerTable &integers;
  llvm::BumpPtrAllocator allocator;
  SmallVector<Draft, 16> drafts;
  SmallVector<uint32_t, 32> edges;
};

/// Returns the number of the block's segments.
uint32_t FlowGraph::Builder::cutBlock(Block *block, const Owner *parent) {
  uint32_t first = drafts.size();
  Draft draft;
  draft.segment.block = block;
  draft.segment.isConcurrent = parent && parent->isInConcurrent;
  draft.parent = parent;
  drafts.push_back(draft);
  for (Operation &op : *block) {
    prefetchAfter(op);
    ++graph.numOps;
    if (op.getNumRegions() == 0)
      continue;
    RegionFlow flow = getRegionFlow(&op);
    bool isConcurrent = flow.kind == RegionFlow::Kind::Concurrent;
    if (!isConcurrent && flow.kind != RegionFlow::Kind::Sequential)
      continue;
    drafts.back().segment.regionOp = draft.segment.after = &op;
    drafts.back().child = new (allocator)
        Owner{static_cast<uint32_t>(drafts.size()), isConcurrent,
              isConcurrent || draft.segment.isConcurrent,
              alwaysRuns(flow) || (op.getNumRegions() == 1 && isGuarded(&op)),
              flow.yield};
    drafts.push_back(draft);
  }
  return drafts.size() - first;
}

bool FlowGraph::Builder::alwaysRuns(const RegionFlow &flow) {
  auto isNonEmpty = [&](const InductionVariable &variable) {
    std::optional<Polynomial> lower = integers.resolveExactly(variable.lower);
    std::optional<Polynomial> upper = integers.resolveExactly(variable.upper);
    std::optional<Polynomial> span =
        lower && upper ? integers.subtract(*upper, *lower) : std::nullopt;
    return span && integers.getBounds(*span).min > 0;
  };
  return !flow.variables.empty() && llvm::all_of(flow.variables, isNonEmpty);
}

void FlowGraph::Builder::addRegionEdges(Operation *op, const Owner &owner,
                                        RegionBranchPoint point) {
  SmallVector<RegionSuccessor> successors;
  cast<RegionBranchOpInterface>(op).getSuccessorRegions(point, successors);
  for (const RegionSuccessor &successor : successors) {
    if (successor.isParent())
      edges.push_back(owner.continuation);
    else
      addEdgeToRegion(*successor.getSuccessor(), owner);
  }
}

void FlowGraph::Builder::addEdgesIntoRegions(uint32_t index) {
  Operation *op = drafts[index].segment.regionOp;
  const Owner &owner = *drafts[index].child;
  if (!owner.isConcurrent && !owner.alwaysRuns)
    return addRegionEdges(op, owner, RegionBranchPoint::parent());
  addEdgeToRegion(op->getRegion(0), owner);
  if (!owner.alwaysRuns)
    edges.push_back(owner.continuation);
}

void FlowGraph::Builder::addEdgesFromBlockEnd(uint32_t index) {
  Block *block = drafts[index].segment.block;
  const Owner *parent = drafts[index].parent;
  Operation *last = block->empty() ? nullptr : &block->back();
  if (last && last->getNumSuccessors() != 0) {
    for (BlockOperand &edge : last->getBlockOperands())
      edges.push_back(addBlock(edge.get(), parent));
    return;
  }
  if (!parent)
    return;
  if (parent->isConcurrent) {
    addEdgeToRegion(*block->getParent(), *parent);
    edges.push_back(parent->continuation);
  } else if (last && isYield(last, parent->yield)) {
    addRegionEdges(block->getParentOp(), *parent,
                   cast<RegionBranchTerminatorOpInterface>(last));
  }
}

void FlowGraph::Builder::order() {
  auto places = computeCycleOrder(
      drafts.size(), [&](uint32_t index) { return getSuccessors(index); });
  SmallVector<uint32_t, 32> predecessorEnds(drafts.size());
  size_t numSegments = 0, numEdges = 0;
  graph.pieces.reserve(drafts.size());
  for (auto [index, place] : llvm::enumerate(places)) {
    graph.pieces.push_back({drafts[index].segment.regionOp, place.position});
    if (place.position == kNoSegment)
      continue;
    if (const Owner *child = drafts[index].child)
      graph.anyMissingEdge |=
          places[child->continuation].position == kNoSegment;
    ++numSegments;
    numEdges += drafts[index].numEdges;
    for (uint32_t successor : getSuccessors(index))
      ++predecessorEnds[places[successor].position];
  }

  // `edges` holds all lists of successors and then all lists of predecessors.
  graph.segments.resize(numSegments);
  graph.edges.reserve(2 * numEdges);
  for (auto [index, place] : llvm::enumerate(places)) {
    if (place.position == kNoSegment)
      continue;
    Segment &segment = graph.segments[place.position];
    segment = drafts[index].segment;
    segment.parent = place.parent;
    segment.cycleEnd = place.last;
    segment.isIrreducible = place.isIrreducible;
    segment.successors = {graph.edges.end(), drafts[index].numEdges};
    for (uint32_t successor : getSuccessors(index))
      graph.edges.push_back(places[successor].position);
  }
  graph.edges.resize(2 * numEdges);
  size_t next = numEdges;
  for (auto [segment, end] : llvm::zip(graph.segments, predecessorEnds)) {
    segment.predecessors = {graph.edges.data() + next, end};
    next += std::exchange(end, next);
  }
  for (auto [id, segment] : llvm::enumerate(graph.segments))
    for (SegmentId successor : segment.successors)
      graph.edges[predecessorEnds[successor]++] = id;
}

void FlowGraph::Builder::markCycles() {
  for (SegmentId id = 0; id < graph.size(); ++id) {
    Segment &header = graph.segments[id];
    if (!header.isHeader())
      continue;
    graph.anyCycle = header.isEndless = true;
    for (SegmentId member = id; member <= header.cycleEnd; ++member) {
      Segment &segment = graph.segments[member];
      segment.outermost = id;
      segment.isIrreducible = header.isIrreducible;
      for (SegmentId successor : segment.successors)
        header.isEndless &= successor <= header.cycleEnd;
    }
    id = header.cycleEnd;
  }
}

bool memssa::isGuarded(Operation *op) {
  auto loop = dyn_cast_or_null<GuardOpInterface>(op);
  return loop && loop.canBeGuarded() && loop.isGuarded();
}

FlowGraph::FlowGraph(Region &region, IntegerTable &integers) : region(region) {
  checkTraitIds();
  Builder(*this, integers).build();
}

SegmentId FlowGraph::getEntry(Block *block) const {
  auto entry = blocks.find(block);
  return entry == blocks.end() ? kNoSegment : pieces[entry->second.first].id;
}

SegmentId FlowGraph::getSegment(Operation *op) const {
  auto [first, count] = blocks.lookup(op->getBlock());
  if (count == 0)
    return kNoSegment;
  if (count == 1)
    return pieces[first].id;
  auto endsBefore = [&](const Piece &piece) {
    return piece.regionOp && piece.regionOp->isBeforeInBlock(op);
  };
  return llvm::partition_point(ArrayRef(pieces).slice(first, count), endsBefore)
      ->id;
}

SegmentId FlowGraph::getSegment(Value value) const {
  Operation *op = value.getDefiningOp();
  if (!op)
    return getEntry(value.getParentBlock());
  return getSegment(op->getNumRegions() && op->getNextNode() ? op->getNextNode()
                                                             : op);
}
