//===- DeadCellsLayout.cpp - Choose and number the cells ------------------===//

#include "DeadCells.h"

using namespace mlir;
using namespace mlir::memssa;

/// Memory that the caller can see dies only where it is written twice or freed.
/// Most stores to it have no such partner, and leaving them out keeps the state
/// small.
void DeadCells::findRewrittenWords() {
  size_t numObjects = graph.getAddresses().getNumObjects();
  rewrittenWords.resize(numObjects);
  struct Words {
    uint64_t stored = 0, killed = 0;
  };
  SmallVector<Words, 32> seen(numObjects);
  for (const MemoryAccess &access : graph.getAccesses()) {
    if (!access.isDef())
      continue;
    for (const Footprint &write : access.getFootprints()) {
      ObjectId id = write.object;
      bool kills = write.kind != Effect::Kind::MayWrite;
      if (write.isRead() || !(kills || isCandidate(access)))
        continue;
      bool isPlain = write.kind != Effect::Kind::Discard &&
                     write.location.base == graph.getObject(id).extent.base;
      uint64_t words = isPlain ? getWords(write.location.span) : ~uint64_t(0);
      Words own{isCandidate(access) ? words : 0, kills ? words : 0};
      rewrittenWords[id] |=
          (own.stored & seen[id].killed) | (own.killed & seen[id].stored);
      seen[id].stored |= own.stored;
      seen[id].killed |= own.killed;
      if (!aliases.isMerge(id))
        continue;
      // A pointer that a loop advances writes the object that it starts in.
      loops.sweepOutwards(
          write.location, access.getSegment(),
          [&](const CountedLoop &, SegmentId, const MemoryLocation &swept) {
            ObjectId start = graph.getAddresses().getBase(swept.base).object;
            if (start < numObjects)
              rewrittenWords[start] = rewrittenWords[id] = ~uint64_t(0);
            return true;
          });
    }
  }
}

bool DeadCells::mayDie(const Footprint &store) const {
  const Object &object = graph.getObject(store.object);
  if (object.kind == Object::Kind::Immutable)
    return false;
  return aliases.getZone(store.object) <= Zone::Heap || object.isUnread ||
         store.location.span.empty() ||
         (object.kind == Object::Kind::Merge &&
          object.root.getDefiningOp<PointerOpInterface>()) ||
         (store.location.base == object.extent.base
              ? getWords(store.location.span) & rewrittenWords[store.object]
              : rewrittenWords[store.object]);
}

DeadCells::DeadCells(MemorySSA &ssa)
    : ssa(ssa), graph(ssa.getGraph()), aliases(ssa.getAliasInfo()),
      loops(graph), cells(graph) {
  findRewrittenWords();
  SmallVector<const MemoryAccess *> atomics;
  for (const MemoryAccess &access : graph.getAccesses()) {
    if (!isCandidate(access))
      continue;
    if (access.isAtomic())
      atomics.push_back(&access);
    for (const Footprint &footprint : access.getFootprints())
      if (footprint.isStore() && mayDie(footprint))
        trackCandidate(access, footprint);
  }

  if (idle)
    return;

  if (!members.empty()) {
    for (ObjectId id : llvm::seq(graph.getAddresses().getNumObjects())) {
      const Object &object = graph.getObject(id);
      auto group = members.find(aliases.getLeader(id));
      if (group == members.end() || !object.isPrivate())
        continue;
      group->second.push_back(id);
      track({object.extent.base, 0, object.extent.span}, 0);
    }
  }
  cutCells();
  orderCells();
  pool.emplace(cells.size());
  for (const MemoryAccess *access : atomics)
    findAtomicCells(*access);
  if (graph.getFlow().hasCycles())
    findRedefinitions();
}

void DeadCells::track(const MemoryLocation &location, TagId tag) {
  cells.track(location);
  tagged.emplace_back(tag, location);
}

void DeadCells::trackCandidate(const MemoryAccess &access,
                               const Footprint &store) {
  const Object &object = graph.getObject(store.object);
  idle = false;
  track(store.location, store.tag);
  if (store.contents != Contents::Value && store.contents != Contents::Unknown)
    bulkBases.insert(store.location.base);

  auto addCover = [&](const MemoryLocation &cover) {
    track(cover, store.tag);
    covers[&store].push_back(cover);
  };
  bool isVariable = store.location.base != object.extent.base;
  if (isVariable)
    addCover({object.extent.base, 0, store.bounds});
  if (store.view) {
    // A constant index needs no cover, unless the view has a dynamic shape.
    MemoryLocation view = graph.getAddresses().getView(store.view).location;
    if (!(view == store.location) &&
        (isVariable || !graph.getShapes().getRuns(view)))
      addCover(view);
  }
  if (isVariable || aliases.isMerge(store.object))
    loops.sweepOutwards(
        store.location, access.getSegment(),
        [&](const CountedLoop &loop, SegmentId, const MemoryLocation &swept) {
          if (loop.isExact)
            addCover(swept);
          return loop.isExact;
        });
  if (aliases.isMerge(store.object)) {
    if (aliases.getZone(store.object) != Zone::Foreign)
      members.try_emplace(aliases.getLeader(store.object));
    trackChoices(store);
  }
}

/// A store through a select is dead if it is dead through each operand.
void DeadCells::trackChoices(const Footprint &store) {
  AddressTable &addresses = graph.getAddresses();
  auto root = dyn_cast<OpResult>(graph.getObject(store.object).root);
  auto model = root ? dyn_cast<PointerOpInterface>(root.getOwner()) : nullptr;
  if (!model || !store.location.isDense() || !store.location.span.isFinite())
    return;
  PointerOrigin origin;
  model.describePointer(root, graph.getModels().getLayout(), origin);
  Form offset(store.location.span.begin,
              addresses.getBase(store.location.base).terms);
  SmallVector<MemoryLocation, 2> arms;
  for (OpOperand *source : origin.sources) {
    std::optional<Address> start =
        addresses.advance(addresses.resolve(source->get()), offset);
    if (!start)
      return;
    arms.push_back(
        {start->base,
         0,
         {start->offset, start->offset + store.location.span.size()}});
  }
  for (const MemoryLocation &arm : arms)
    track(arm, store.tag);
  if (!arms.empty())
    choices[&store] = std::move(arms);
}

/// A loop overwrites what its store sweeps only if the store runs in every
/// iteration: `for (i) if (c[i]) a[i] = 0` overwrites nothing.
void DeadCells::addLoopWrites(const MemoryAccess &access,
                              const Footprint &write) {
  loops.sweepOutwards(
      write.location, access.getSegment(),
      [&](const CountedLoop &loop, SegmentId segment,
          const MemoryLocation &swept) {
        if (!loop.isCertain || !loop.runsInEachIteration(segment) ||
            graph.getDefiningSegment(swept) > loop.entry)
          return false;
        if (segment == access.getSegment())
          firstWrites.try_emplace(write.location, &access,
                                  graph.getFlow()[loop.header].cycleEnd);
        if (!cells.isTracked(swept.base))
          return true;
        cells.cut(swept);
        auto &writes = loopWrites[loop.entry];
        if (writes.empty() || writes.back().loop != &loop)
          writes.push_back({&loop, {}, std::nullopt});
        writes.back().locations.push_back(swept);
        return true;
      });
}

/// Writes must cover whole cells to kill them. Reads need cuts only where a
/// write can be narrowed to what they read.
void DeadCells::cutCells() {
  for (const MemoryAccess &access : graph.getAccesses()) {
    if (!access.isDef() && bulkBases.empty())
      continue;
    for (const Footprint &footprint : access.getFootprints()) {
      BaseId constantBase = graph.getObject(footprint.object).extent.base;
      bool isVariable = footprint.location.base != constantBase;
      if (footprint.kind == Effect::Kind::Write) {
        if (!isCandidate(access) || !mayDie(footprint))
          cells.cut(footprint.location);
        if ((isVariable || aliases.isMerge(footprint.object)) &&
            !access.getOp()->hasSuccessors())
          addLoopWrites(access, footprint);
      } else if (footprint.isRead() && !bulkBases.empty()) {
        if (bulkBases.contains(footprint.location.base))
          cells.cut(footprint.location);
        if (isVariable && bulkBases.contains(constantBase))
          cells.cut({constantBase, 0, footprint.bounds});
      }
    }
  }
}

void DeadCells::orderCells() {
  cells.number([&](ObjectId a, ObjectId b) {
    Zone zone = aliases.getZone(a), otherZone = aliases.getZone(b);
    if (zone != otherZone || zone > Zone::NoAliasArguments)
      return std::pair(zone, a) < std::pair(otherZone, b);
    // Captured earliest comes last, next to the shared zones.
    const MemoryAccess *point = aliases.getGroup(a).capturePoint;
    const MemoryAccess *otherPoint = aliases.getGroup(b).capturePoint;
    if (point != otherPoint)
      return !point || (otherPoint && otherPoint->isBefore(*point));
    return std::tuple(aliases.getLeader(a), aliases.isMerge(a), a) <
           std::tuple(aliases.getLeader(b), aliases.isMerge(b), b);
  });

  auto extend = [](BitRange &range, BitRange part) {
    range = {range.empty() ? part.begin : range.begin, part.end};
  };
  for (const ObjectId &object : cells.getObjects()) {
    Zone zone = aliases.getZone(object);
    auto index = static_cast<unsigned>(zone);
    BitRange own = cells.getCellsOfObject(object);
    extend(zoneCells[index], own);
    if (zone != Zone::Stack || aliases.getGroup(object).capturePoint)
      extend(reachableCells, own);
    ArrayRef<ObjectId> &objects = zoneObjects[index];
    objects = {objects.empty() ? &object : objects.begin(), &object + 1};
    if (zone > Zone::NoAliasArguments || !aliases.getGroup(object).hasMerges)
      continue;
    GroupCells &group = groupCells[aliases.getLeader(object)];
    extend(group.all, own);
    if (aliases.isMerge(object))
      extend(group.merges, own);
  }
}

/// A plain store must not take the place of an atomic one, or a thread that
/// loads atomically could see a torn value.
void DeadCells::findAtomicCells(const MemoryAccess &access) {
  for (const Footprint &store : access.getFootprints())
    forEachCell(store, [&](BitRange range) {
      plainCells = pool->erase(plainCells, range);
    });
}

/// Above the definition of a value, a cell that depends on it stands for the
/// bytes of an earlier iteration, about which nothing is known:
///   do a[i] = x; while (++i < n); a[i] = y;
void DeadCells::findRedefinitions() {
  const FlowGraph &flow = graph.getFlow();
  auto add = [&](const MemoryLocation &location, BitRange range) {
    if (SegmentId id = graph.getDefiningSegment(location); flow[id].isInCycle())
      redefinitions[id].push_back(range);
  };
  for (BaseId base : cells.getBases()) {
    // Nothing can reach the earlier instances of an isolated object.
    ObjectId object = graph.getAddresses().getBase(base).object;
    if (!aliases.isIsolated(object) ||
        graph.getObject(object).extent.base != base)
      add({base, 0, {}}, cells.getCellsOfBase(base));
    // A kill of the whole object makes the cells of its variable bases dead
    // again, above their own definitions but below that of the root.
    BaseId constantBase = graph.getObject(object).extent.base;
    if (!aliases.isIsolated(object) && base != constantBase)
      add({constantBase, 0, {}}, cells.getCellsOfBase(base));
  }
  for (const MemoryLocation &location : cells.getSymbolic())
    add(location, cells.getSymbolicCell(location));
}
