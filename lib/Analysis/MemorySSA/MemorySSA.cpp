//===- MemorySSA.cpp - Versions of memory ---------------------------------===//
//
// Every access, be it part of MemorySSA or not, records the version before it.
// That depends only on the access before it or, at the start of a segment, on
// its forward predecessors and on whether its cycle has a def. So one pass in
// order links a whole graph, with no dominator tree, and an update runs the
// same rule from the edit until nothing changes.
//
//===----------------------------------------------------------------------===//

#include "memssa/Analysis/MemorySSA.h"

#include "memssa/Analysis/ClobberWalker.h"

using namespace mlir;
using namespace mlir::memssa;

struct MemorySSA::OwnedContext {
  explicit OwnedContext(Operation *function)
      : models(function),
        symbols(function->getParentWithTrait<OpTrait::SymbolTable>(),
                function) {}

  ModelCache models;
  SymbolFacts symbols;
};

MemorySSA::MemorySSA(Operation *function)
    : owned(std::make_unique<OwnedContext>(function)),
      region(function->getRegion(0)), models(owned->models),
      symbols(owned->symbols) {}

MemorySSA::MemorySSA(Region &region, ModelCache &models, SymbolFacts &symbols,
                     std::unique_ptr<MemoryGraph::Control> control)
    : region(region), models(models), symbols(symbols),
      control(std::move(control)) {}

MemorySSA::~MemorySSA() = default;

MemoryGraph &MemorySSA::getGraph() {
  if (!graph)
    graph = std::make_unique<MemoryGraph>(region, models, symbols,
                                          std::move(control));
  return *graph;
}

AliasInfo &MemorySSA::getAliasInfo() {
  if (!aliasInfo)
    aliasInfo = std::make_unique<AliasInfo>(getGraph());
  return *aliasInfo;
}

ClobberWalker &MemorySSA::getWalker() {
  link();
  if (!walker)
    walker = std::make_unique<ClobberWalker>(*this);
  return *walker;
}

//===----------------------------------------------------------------------===//
// Queries
//===----------------------------------------------------------------------===//

MemoryAccess *MemorySSA::getAccess(Operation *op) {
  MemoryAccess *access = getGraph().lookup(op);
  return access && access->kind != MemoryAccess::Kind::None ? access : nullptr;
}

static MemoryAccess *getPhiOf(MemoryGraph &graph, SegmentId id) {
  return id != kNoSegment && graph.getStart(id).isPhi() ? &graph.getStart(id)
                                                        : nullptr;
}

MemoryAccess *MemorySSA::getPhi(Block *block) {
  link();
  return getPhiOf(*graph, graph->flow.getEntry(block));
}

MemoryAccess *MemorySSA::getPhiAfter(Operation *op) {
  link();
  SegmentId id = op->getNextNode() ? graph->flow.getSegment(op->getNextNode())
                                   : kNoSegment;
  return id != kNoSegment && graph->flow[id].after == op ? getPhiOf(*graph, id)
                                                         : nullptr;
}

MemoryAccess *MemorySSA::getLastVersion(SegmentId segment) {
  MemoryAccess &last = graph->getAccessBefore(segment + 1);
  return last.isVersion() ? &last : last.defining;
}

MemoryAccess *MemorySSA::getVersionAtEnd(SegmentId segment) {
  link();
  return getLastVersion(segment);
}

SmallVector<MemoryAccess *> MemorySSA::getIncoming(const MemoryAccess &phi) {
  return llvm::map_to_vector<6>(
      graph->flow[phi.segment].predecessors,
      [&](SegmentId from) { return getVersionAtEnd(from); });
}

SmallVector<MemoryAccess *> MemorySSA::getUsers(MemoryAccess &version) {
  link();
  SmallVector<MemoryAccess *> users, worklist{&version};
  DenseSet<SegmentId> visited;
  while (!worklist.empty()) {
    MemoryAccess *from = worklist.pop_back_val();
    MemoryAccess *access = &from->getNext();
    for (; !access->isSegmentStart; access = &access->getNext()) {
      if (access->kind != MemoryAccess::Kind::None)
        users.push_back(access);
      if (access->isDef())
        break;
    }
    if (access->isDef())
      continue;
    for (SegmentId successor : graph->flow[from->segment].successors) {
      MemoryAccess *start = &graph->getStart(successor);
      if (visited.insert(successor).second)
        (start->isPhi() ? users : worklist).push_back(start);
    }
  }
  llvm::sort(users,
             [](MemoryAccess *a, MemoryAccess *b) { return a->isBefore(*b); });
  return users;
}

//===----------------------------------------------------------------------===//
// Linking
//===----------------------------------------------------------------------===//

/// The one version that enters `segment`, or null if it needs a phi.
MemoryAccess *MemorySSA::getEntryVersion(SegmentId segment) {
  const Segment &current = graph->flow[segment];
  if (current.isHeader() && (defsInCycle[segment] || current.isIrreducible))
    return nullptr;
  MemoryAccess *version = nullptr;
  for (SegmentId from : current.predecessors) {
    if (from >= segment)
      continue;
    MemoryAccess *incoming = getLastVersion(from);
    if (version && version != incoming)
      return nullptr;
    version = incoming;
  }
  return version;
}

/// Returns whether the version before `access` has changed.
bool MemorySSA::linkAccess(MemoryAccess &access) {
  MemoryAccess *version = nullptr;
  if (!access.isSegmentStart) {
    MemoryAccess &previous = access.getPrevious();
    version = previous.isVersion() ? &previous : previous.defining;
  } else if (access.segment != 0) {
    version = getEntryVersion(access.segment);
    access.kind = version ? MemoryAccess::Kind::None : MemoryAccess::Kind::Phi;
  }
  return std::exchange(access.defining, version) != version;
}

static bool isLater(const MemoryAccess *a, const MemoryAccess *b) {
  return b->isBefore(*a);
}

void MemorySSA::requestLinking(MemoryAccess &access) {
  if (std::exchange(access.needsLinking, true))
    return;
  unlinked.push_back(&access);
  std::push_heap(unlinked.begin(), unlinked.end(), isLater);
}

void MemorySSA::countDef(const MemoryAccess &def, int change) {
  const FlowGraph &flow = graph->flow;
  for (SegmentId header = flow.getInnermostCycle(def.segment);
       header != kNoSegment; header = flow[header].parent) {
    int before =
        std::exchange(defsInCycle[header], defsInCycle[header] + change);
    if (before != 0 && before + change != 0)
      return;
    if (wasEverLinked)
      requestLinking(graph->getStart(header));
  }
}

void MemorySSA::relink() {
  getGraph();
  isLinked = true;
  if (!wasEverLinked) {
    if (graph->flow.hasCycles()) {
      defsInCycle.assign(graph->flow.size(), 0);
      for (MemoryAccess &access : graph->getAccesses())
        if (access.isDef())
          countDef(access, 1);
    }
    for (MemoryAccess &access : graph->getAccesses())
      linkAccess(access);
    wasEverLinked = true;
  }

  SmallVector<MemoryAccess *> erased;
  while (!unlinked.empty()) {
    std::pop_heap(unlinked.begin(), unlinked.end(), isLater);
    MemoryAccess *access = unlinked.pop_back_val();
    if (!access->needsLinking)
      continue;
    do {
      bool wasEdited =
          std::exchange(access->needsLinking, false) && !access->isSegmentStart;
      if (!linkAccess(*access) && !wasEdited)
        break;
      if (access->isErased)
        erased.push_back(access);
      SegmentId segment = access->segment;
      access = &access->getNext();
      if (access->isSegmentStart)
        for (SegmentId successor : graph->flow[segment].successors)
          if (successor > segment)
            requestLinking(graph->getStart(successor));
    } while (!access->isSegmentStart);
  }
  for (MemoryAccess *access : erased)
    graph->list.remove(*access);
}

//===----------------------------------------------------------------------===//
// Edits
//===----------------------------------------------------------------------===//

void MemorySSA::invalidate() {
  walker.reset();
  aliasInfo.reset();
  graph.reset();
  control.reset();
  unlinked.clear();
  isLinked = wasEverLinked = false;
}

void MemorySSA::invalidateAccesses() {
  // The edges of an op with regions depend on its operands.
  std::unique_ptr<MemoryGraph::Control> kept = std::move(control);
  if (graph && !graph->flow.hasRegionOps())
    kept = std::move(graph->control);
  invalidate();
  control = std::move(kept);
}

/// Whether the graph's shape, or that of an access, depends on where `op` is.
static bool isStructural(Operation *op, const FlowGraph &flow) {
  return flow.getSegment(op) == kNoSegment || !op->getNextNode() ||
         (op->getNumRegions() != 0 &&
          getRegionFlow(op).kind != RegionFlow::Kind::Described);
}

void MemorySSA::add(Operation *op) {
  if (!graph || isStructural(op, graph->flow))
    return invalidate();
  size_t numMerges = graph->addresses.getMerges().size();
  std::pair rules(graph->returnsTwice, graph->reopensAliasScopes);
  MemoryAccess *access = graph->insert(op, graph->flow.getSegment(op));
  if (rules != std::pair(graph->returnsTwice, graph->reopensAliasScopes) ||
      (access && access->isAllocation()))
    return invalidate();

  walker.reset();
  if (numMerges != graph->addresses.getMerges().size() ||
      (access && aliasInfo &&
       (access->captures || aliasInfo->followsStoredPointers())))
    aliasInfo.reset();
  if (!access)
    return;
  isLinked = false;
  requestLinking(*access);
  if (access->isDef() && wasEverLinked)
    countDef(*access, 1);
}

void MemorySSA::remove(Operation *op) {
  if (!graph || isStructural(op, graph->flow))
    return invalidate();
  walker.reset();
  for (Value result : op->getResults()) {
    if (graph->addresses.forget(result))
      aliasInfo.reset();
    graph->integers.forget(result);
  }
  removeAccess(op);
}

void MemorySSA::removeAccess(Operation *op) {
  MemoryAccess *access = graph->lookup(op);
  if (!access)
    return;
  // The end of a nested scope has a footprint for each of its objects.
  if ((access->isAllocation() && op->getParentRegion() != &region) ||
      access->may(Behavior::ReturnsTwice))
    return invalidate();
  walker.reset();
  if (aliasInfo && aliasInfo->dependsOn(*access))
    aliasInfo.reset();
  if (access->isDef() && wasEverLinked)
    countDef(*access, -1);
  graph->retire(*access);
  isLinked = false;
  requestLinking(*access);
}
