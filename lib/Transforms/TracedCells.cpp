//===- TracedCells.cpp - Dead cells that know their causes ----------------===//

#include "TracedCells.h"

#include "memssa/Dialect/DeclaredEffects.h"

using namespace mlir;
using namespace mlir::memssa;

using Node = CauseTree::Node;
using Kind = TracedCells::Step::Kind;

/// The search for the killers of one store looks no further than this.
static constexpr unsigned kMaxForks = 32, kMaxCells = 8;

bool memssa::isUnmodelled(Operation *op) {
  if (!op || op->hasTrait<OpTrait::ReturnLike>() || hasMemFXAttributes(op))
    return false;
  if (op->getNumRegions() != 0)
    return getRegionFlow(op).kind == RegionFlow::Kind::Opaque;
  return !isa<AccessOpInterface, CallSiteOpInterface, PointerOpInterface,
              ScalarOpInterface, BranchOpInterface,
              RegionBranchTerminatorOpInterface>(op);
}

TracedCells::TracedCells(MemorySSA &ssa, Trace trace)
    : DeadCells(ssa), trace(trace), origins(1) {
  if (!isIdle())
    tree.emplace(getSets());
}

//===----------------------------------------------------------------------===//
// Recording
//===----------------------------------------------------------------------===//

Node TracedCells::addStep(Node parent, BitSet marks, Step step) {
  if (marks == BitSet::Empty)
    return parent;
  origins.push_back(
      {step, step.kind == Kind::Exit || origins[parent].reachesExit});
  return tree->addStep(parent, marks);
}

TracedState TracedCells::intersect(TracedState a, TracedState b) {
  BitSet dead = getSets().intersect(a, b);
  if (a.node == b.node || b.node == CauseTree::kRoot)
    return {dead, a.node};
  // A dead cell has a killer either way, unless the way ends in the assumption
  // that a cycle starts from. The longer way is the more likely to hold a
  // reader.
  auto getRank = [&](Node node) {
    return std::pair(trace == Trace::Killers && origins[node].reachesExit,
                     tree->getDepth(node));
  };
  if (getRank(a.node) < getRank(b.node))
    std::swap(a, b);
  BitSet diverted = BitSet::Empty;
  if (trace != Trace::Killers) {
    if (b.dead == dead && a.dead != dead)
      return b;
    diverted = getSets().subtract(a, dead, {0, cells.size()});
    if (diverted == BitSet::Empty)
      return {dead, a.node};
  }
  if (b.node == CauseTree::kRoot)
    return {dead, a.node};
  origins.push_back({{}, origins[a.node].reachesExit});
  return {dead, tree->addFork(a.node, b.node, diverted)};
}

/// Pairwise, so that a cell passes few forks on its way to any case of a
/// switch.
TracedState TracedCells::intersectAll(MutableArrayRef<TracedState> states) {
  if (states.size() < 2)
    return states.empty() ? TracedState(BitSet::Full) : states.front();
  for (size_t gap = 1; gap < states.size(); gap *= 2)
    for (size_t i = 0; i + gap < states.size(); i += 2 * gap)
      states[i] = intersect(states[i], states[i + gap]);
  return states.front();
}

bool TracedCells::isDead(const MemoryAccess &candidate, TracedState state) {
  statesAfter[&candidate] = state;
  return DeadCells::isDead(candidate, state);
}

TracedState TracedCells::applyWrites(const MemoryAccess &access,
                                     TracedState state) {
  if (trace == Trace::Killers)
    state.node =
        addStep(state.node, DeadCells::applyWrites(access, BitSet::Empty),
                {Kind::Access, &access});
  return {DeadCells::applyWrites(access, state), state.node};
}

TracedState TracedCells::applyLoops(SegmentId segment, TracedState state) {
  if (trace == Trace::Killers)
    state.node =
        addStep(state.node, DeadCells::applyLoops(segment, BitSet::Empty),
                {Kind::Loop, &graph.getStart(segment)});
  return {DeadCells::applyLoops(segment, state), state.node};
}

BitSet TracedCells::getDirectReads(const MemoryAccess &access, BitSet revived) {
  BitSet direct = BitSet::Empty;
  for (const Footprint &read : access.getFootprints())
    if (read.isRead())
      direct =
          getSets().unite(direct, revived, cells.getCellsOfObject(read.object));
  return direct;
}

TracedState TracedCells::applyReads(const MemoryAccess &access,
                                    TracedState state, BitSet after) {
  if (trace == Trace::Killers) {
    if (access.isExit() || (access.may(Behavior::NeverReturns) &&
                            !access.getOp()->hasSuccessors()))
      state.node = addStep(state.node, BitSet::Full, {Kind::Exit, &access});
    return {DeadCells::applyReads(access, state, after), state.node};
  }

  bool isReturn = access.isExit() && !access.may(Behavior::NeverReturns);
  if (!isReturn && (trace == Trace::Exits ||
                    (trace != Trace::AllOps && isUnmodelled(access.getOp()))))
    return state;
  BitSet revived =
      getComplement(DeadCells::applyReads(access, BitSet::Full, after));
  if (!isReturn && trace == Trace::DirectReads) {
    revived = getDirectReads(access, revived);
    state.dead = getSets().subtract(state, revived, {0, cells.size()});
  } else {
    state.dead = DeadCells::applyReads(access, state, after);
  }
  return {state, addStep(state.node, revived,
                         {isReturn ? Kind::Exit : Kind::Access, &access})};
}

TracedState TracedCells::applyDefinitions(SegmentId segment,
                                          TracedState state) {
  if (trace == Trace::Exits || trace == Trace::DirectReads)
    return state;
  if (trace != Trace::Killers)
    state.node = addStep(
        state.node,
        getComplement(DeadCells::applyDefinitions(segment, BitSet::Full)),
        {Kind::Definition, &graph.getStart(segment)});
  return {DeadCells::applyDefinitions(segment, state), state.node};
}

TracedState TracedCells::applyExit(const MemoryAccess &start,
                                   TracedState state) {
  if (trace != Trace::Killers)
    state.node = addStep(
        state.node, getComplement(DeadCells::applyExit(start, BitSet::Full)),
        {Kind::Endless, &start});
  return {DeadCells::applyExit(start, state), state.node};
}

//===----------------------------------------------------------------------===//
// Looking back
//===----------------------------------------------------------------------===//

/// All locations that `DeadCells::isDead` asks about, narrow ones first.
SmallVector<MemoryLocation> TracedCells::getLocations(const Footprint &store) {
  SmallVector<MemoryLocation> locations{store.location};
  llvm::append_range(locations, llvm::reverse(covers.lookup(&store)));
  llvm::append_range(locations, choices.lookup(&store));
  if (auto group = members.find(aliases.getLeader(store.object));
      group != members.end() && aliases.isMerge(store.object))
    for (ObjectId id : ArrayRef(group->second).take_front(kMaxCells))
      locations.push_back(graph.getObject(id).extent);
  // A symbolic location is dead in its own cell, or in all that it may touch.
  for (size_t index = 0; index < locations.size(); ++index)
    if (MemoryLocation location = locations[index];
        !graph.getShapes().getRuns(location) && !location.isDense())
      locations.push_back({location.base, 0, location.span});
  return locations;
}

SmallVector<BitRange> TracedCells::getRanges(const MemoryLocation &location) {
  SmallVector<BitRange> ranges;
  cells.forEachCovered(location, [&](BitRange range) {
    if (!range.empty())
      ranges.push_back(range);
  });
  return ranges;
}

SmallVector<TracedCells::Step>
TracedCells::findReaders(const MemoryAccess &candidate,
                         const Footprint &store) {
  TracedState state = statesAfter.lookup(&candidate);
  SmallVector<Step> readers;
  for (const MemoryLocation &location : getLocations(store)) {
    for (BitRange range : getRanges(location)) {
      uint32_t cell = getSets().find(state, range, /*member=*/false);
      if (cell == range.end)
        continue;
      readers.push_back(origins[tree->findStep(state.node, cell)].step);
      break;
    }
  }
  return readers;
}

void TracedCells::findKillers(const MemoryAccess &candidate,
                              const Footprint &store,
                              function_ref<void(Step, ObjectId)> visit) {
  TracedState state = statesAfter.lookup(&candidate);
  for (const MemoryLocation &location : getLocations(store)) {
    SmallVector<BitRange> ranges = getRanges(location);
    if (ranges.empty() || !llvm::all_of(ranges, [&](BitRange range) {
          return getSets().containsAll(state, range);
        }))
      continue;
    ObjectId object = graph.getAddresses().getBase(location.base).object;
    unsigned numCells = 0;
    for (BitRange range : ranges) {
      while (!range.empty() && numCells++ < kMaxCells) {
        // The next cell of interest is one that some of these do not kill.
        uint32_t next = range.end;
        tree->findSteps(state.node, range.begin, kMaxForks, [&](Node node) {
          visit(origins[node].step, object);
          next = getSets().find(tree->getMarks(node), {range.begin, next},
                                /*member=*/false);
        });
        range.begin = next;
      }
    }
    // One location of the store's own object is proof enough.
    if (object == store.object)
      return;
  }
}
