//===- StoreSinking.cpp - Sink partly dead stores -------------------------===//
//
// A store that only some paths need moves onto those, in two cases:
//
// - All but one arm of the branch after it overwrite it before anything else
//   touches its bytes. It follows a chain of such branches to the end.
// - Its object is a local that is read only under some later branch.
//
// A store is never duplicated, and never enters or leaves a loop.
//
//===----------------------------------------------------------------------===//

#include "CodeMotion.h"
#include "memssa/Analysis/ConflictIndex.h"
#include "llvm/ADT/MapVector.h"

#include "Analysis/ControlFlow/FlowDominance.h"
#include "Analysis/ControlFlow/LoopInfo.h"
#include "Transforms/Utils/BatchRewriter.h"
#include "Transforms/Utils/Edges.h"
#include "memssa/Interfaces/Interfaces.h"
#include <map>

using namespace mlir;
using namespace mlir::memssa;

namespace {
/// The successor number `index` of `from`.
struct Edge {
  SegmentId from;
  unsigned index;
};

/// Where a store goes: to the start of `block`, onto `edge`, or
/// into the empty second region of `branch`.
struct Destination {
  Block *block = nullptr;
  BlockOperand *edge = nullptr;
  Operation *branch = nullptr;
};

class StoreSinker {
public:
  StoreSinker(MemorySSA &ssa, RewriteLog log)
      : ssa(ssa), graph(ssa.getGraph()), flow(graph.getFlow()), log(log),
        stored(flow.size()) {}

  bool run();

private:
  const MemoryAccess *findNext(const Footprint &bytes,
                               const MemoryAccess &point);
  bool isOverwrittenIn(SegmentId arm, const Footprint &bytes);
  std::optional<Destination> getDestination(Edge edge);
  std::optional<Edge> findLiveEdge(const Footprint &bytes,
                                   const MemoryAccess &point);
  std::optional<Destination> followOverwrites(const MemoryAccess &store);
  SegmentId findReadingArm(ArrayRef<ConflictIndex::Entry> entries);
  bool canReach(const MemoryAccess &store, SegmentId arm);
  void followReaders();

  MemorySSA &ssa;
  MemoryGraph &graph;
  const FlowGraph &flow;
  RewriteLog log;
  /// By segment, a hash of the locations that it stores to.
  SmallVector<uint64_t, 32> stored;
  DenseMap<const MemoryAccess *, Destination> destinations;
  /// Each is built on first use.
  std::map<SegmentId, ConflictIndex> segmentIndices;
};
} // namespace

static uint64_t getFingerprint(const MemoryLocation &location) {
  return uint64_t(1) << (DenseMapInfo<MemoryLocation>::getHashValue(location) %
                         64);
}

/// The next access in the segment of `point` that touches `bytes`, or null.
const MemoryAccess *StoreSinker::findNext(const Footprint &bytes,
                                          const MemoryAccess &point) {
  SegmentId id = point.getSegment();
  ConflictIndex &index =
      segmentIndices.try_emplace(id, ssa, id, id).first->second;
  return index.findNearest({bytes, graph.getEnd()}, point, graph.getEnd());
}

bool StoreSinker::isOverwrittenIn(SegmentId arm, const Footprint &bytes) {
  const MemoryAccess *first = findNext(bytes, graph.getStart(arm));
  const Footprint *other = first ? getPlainFootprint(*first) : nullptr;
  return other && !other->isRead() && other->location == bytes.location;
}

/// The only edge after `point` on which `bytes` are not overwritten at once.
std::optional<Edge> StoreSinker::findLiveEdge(const Footprint &bytes,
                                              const MemoryAccess &point) {
  SegmentId id = point.getSegment();
  ArrayRef<SegmentId> arms = flow[id].successors;
  if (arms.size() < 2)
    return std::nullopt;
  // Around a back edge, the location may name other bytes.
  auto mayOverwrite = [&](SegmentId arm) {
    return arm > id && (stored[arm] & getFingerprint(bytes.location));
  };
  const SegmentId *live = llvm::find_if_not(arms, mayOverwrite);
  if (live != arms.end() &&
      !std::all_of(std::next(live), arms.end(), mayOverwrite))
    return std::nullopt;

  std::optional<Edge> edge;
  for (auto [index, arm] : llvm::enumerate(arms)) {
    if (mayOverwrite(arm) && isOverwrittenIn(arm, bytes))
      continue;
    if (edge || arm <= id)
      return std::nullopt;
    edge = {id, static_cast<unsigned>(index)};
  }
  return edge && !findNext(bytes, point) ? edge : std::nullopt;
}

std::optional<Destination> StoreSinker::getDestination(Edge edge) {
  const Segment &from = flow[edge.from];
  SegmentId target = from.successors[edge.index];
  const Segment &to = flow[target];
  if (to.parent != flow.getInnermostCycle(edge.from))
    return std::nullopt;
  Destination destination;
  if (endsWithJump(from))
    destination.edge = &from.block->back().getBlockOperands()[edge.index];
  else if (!from.regionOp)
    return std::nullopt;
  else if (!to.after && to.predecessors.size() == 1 &&
           graph.getLoops().getMotionScope(target) != target)
    destination.block = to.block;
  else if (to.after && isa<ConditionOpInterface>(from.regionOp) &&
           from.regionOp->getRegions().back().empty() &&
           from.regionOp->getRegion(0).hasOneBlock())
    destination.branch = from.regionOp;
  else
    return std::nullopt;
  return destination;
}

std::optional<Destination>
StoreSinker::followOverwrites(const MemoryAccess &store) {
  const Footprint &bytes = store.getFootprints().front();
  // Stores come in order, and only move forwards.
  segmentIndices.erase(segmentIndices.begin(),
                       segmentIndices.lower_bound(store.getSegment()));
  std::optional<Destination> last;
  for (const MemoryAccess *point = &store;;) {
    std::optional<Edge> edge = findLiveEdge(bytes, *point);
    std::optional<Destination> next =
        edge ? getDestination(*edge) : std::nullopt;
    if (!next)
      return last;
    last = next;
    SegmentId arm = flow[edge->from].successors[edge->index];
    if (flow[arm].predecessors.size() != 1)
      return last;
    point = &graph.getStart(arm);
  }
}

/// The arm of a branch that dominates all reads among `entries`,
/// and comes after the first store, or `kNoSegment`.
SegmentId StoreSinker::findReadingArm(ArrayRef<ConflictIndex::Entry> entries) {
  SegmentId first = kNoSegment, arm = kNoSegment;
  for (auto [access, bytes] : entries) {
    SegmentId id = access->getSegment();
    if (bytes->isRead()) {
      arm = arm == kNoSegment
                ? id
                : graph.getDominance().findCommonDominator(arm, id);
      if (arm <= first)
        return kNoSegment;
    } else if (getPlainFootprint(*access)) {
      first = std::min(first, id);
    }
  }
  if (arm == kNoSegment || flow[arm].after || flow[arm].isIrreducible ||
      flow[arm].predecessors.size() != 1)
    return kNoSegment;
  const Segment &branch = flow[flow[arm].predecessors.front()];
  return branch.successors.size() > 1 &&
                 (branch.regionOp || endsWithJump(branch))
             ? arm
             : kNoSegment;
}

bool StoreSinker::canReach(const MemoryAccess &store, SegmentId arm) {
  const Footprint *bytes = getPlainFootprint(store);
  SegmentId id = store.getSegment();
  if (!bytes || store.getOp()->getNumResults() != 0 || flow[id].isConcurrent ||
      flow[id].isIrreducible)
    return false;
  // The reader may want what an earlier iteration stored to another element.
  if (flow[id].isInCycle() &&
      bytes->location.base != graph.getObject(bytes->object).extent.base)
    return false;

  return flow[arm].parent == flow.getInnermostCycle(id) &&
         graph.getDominance().isAvailable(id, arm) &&
         graph.getLoops().getMotionScope(arm) ==
             graph.getLoops().getMotionScope(id);
}

/// Takes the last stores to each local before the arm that reads it.
void StoreSinker::followReaders() {
  if (!graph.hasAllocations())
    return;
  ConflictIndex &index = ssa.getConflicts();
  for (ObjectId id : llvm::seq(graph.getAddresses().getNumObjects())) {
    const Object &object = graph.getObject(id);
    if (!object.isLocal() || !object.root || object.isShared ||
        !ssa.getAliasInfo().isIsolated(id))
      continue;
    SegmentId arm = findReadingArm(index.getEntries(id));
    if (arm == kNoSegment || index.mayReadEverything() ||
        index.mayEnd(object, {&graph.getStart(0), &graph.getEnd()}))
      continue;
    for (auto [access, bytes] : llvm::reverse(index.getEntries(id))) {
      if (access->getSegment() >= arm)
        continue;
      // No store may pass a later one that stays, if only by being skipped.
      if (!canReach(*access, arm) ||
          !log.allows(RewriteKind::SunkStore, access->getOp()))
        break;
      destinations[access].block = flow[arm].block;
    }
  }
}

static Operation *getPosition(RewriterBase &rewriter,
                              const Destination &destination) {
  if (destination.edge)
    return getPositionOn(rewriter, *destination.edge);
  if (destination.block)
    return &destination.block->front();
  // A branch that has an empty region has no results to yield.
  Region &second = destination.branch->getRegions().back();
  if (second.empty()) {
    rewriter.createBlock(&second);
    rewriter.clone(destination.branch->getRegion(0).front().back());
  }
  return &second.front().front();
}

bool StoreSinker::run() {
  SmallVector<const MemoryAccess *, 32> stores;
  for (const MemoryAccess &access : graph.getAccesses()) {
    const Footprint *bytes =
        access.isDef() ? getPlainFootprint(access) : nullptr;
    if (!bytes || access.getOp()->getNumResults() != 0)
      continue;
    stores.push_back(&access);
    stored[access.getSegment()] |= getFingerprint(bytes->location);
  }

  if (stores.empty())
    return false;
  followReaders();

  SmallVector<std::pair<Operation *, Destination>> moves;
  for (const MemoryAccess *store : stores) {
    if (auto entry = destinations.find(store); entry != destinations.end())
      moves.push_back({store->getOp(), entry->second});
    else if (std::optional<Destination> destination = followOverwrites(*store);
             destination && log.allows(RewriteKind::SunkStore, store->getOp()))
      moves.push_back({store->getOp(), *destination});
  }
  if (moves.empty())
    return false;
  BatchRewriter rewriter(ssa);
  for (const auto &[op, destination] : llvm::reverse(moves))
    rewriter.moveOpBefore(op, getPosition(rewriter, destination));
  return true;
}

bool memssa::sinkPartlyDeadStores(MemorySSA &ssa, RewriteLog log) {
  return ssa.getGraph().getFlow().size() > 1 && StoreSinker(ssa, log).run();
}
