//===- MergeWindow.cpp - The life of a temporary --------------------------===//

#include "MergeWindow.h"

using namespace mlir;
using namespace mlir::memssa;

bool MergeWindowFinder::isInSameIteration(const MemoryAccess &access,
                                          const Copy &copy) const {
  SegmentId cycle = flow.getInnermostCycle(copy.access->getSegment());
  return cycle == kNoSegment || flow.isInCycle(access.getSegment(), cycle);
}

bool MergeWindowFinder::collectUsers(const Copy &copy, MergeWindow &window) {
  for (const auto &[access, footprint] :
       batch.getIndex().getEntries(copy.source.bytes->object)) {
    if (access == copy.access || footprint->kind == Effect::Kind::Discard)
      continue;
    if (access->isDiscard() || !isInSameIteration(*access, copy) ||
        flow[access->getSegment()].isIrreducible)
      return false;
    if (copy.access->isBefore(*access) &&
        !(footprint->isRead() && batch.dominance.properlyDominates(
                                     copy.access->getOp(), access->getOp())))
      return false;
    if (window.users.empty() || window.users.back() != access)
      window.users.push_back(access);
  }
  return !window.users.empty() && window.users.front()->isBefore(*copy.access);
}

MergeWindowFinder::Kill
MergeWindowFinder::getKill(const Copy &copy, const AccessIndex::Entry &entry) {
  const MemoryAccess &access = *entry.access;
  const Footprint &footprint = *entry.footprint;
  const MemoryLocation &whole = graph.getObject(footprint.object).extent;
  if (!isInSameIteration(access, copy) || access.getOp()->hasSuccessors())
    return {};
  if (leavesUndefined(access, footprint))
    return {access.getOp(), 0};
  if (footprint.kind != Effect::Kind::Write)
    return {};
  if (batch.covers(footprint, *copy.source.bytes))
    return {access.getOp(), 0};

  Kill kill;
  loops.sweepOutwards(
      footprint.location, access.getSegment(),
      [&](const CountedLoop &loop, SegmentId segment,
          const MemoryLocation &swept) {
        if (!loop.isCertain || !loop.runsInEachIteration(segment) ||
            graph.getDefiningSegment(swept) > loop.entry ||
            !isInSameIteration(graph.getStart(loop.entry), copy))
          return false;
        if (swept.base != whole.base || !graph.getShapes().covers(swept, whole))
          return true;
        kill = {&*std::prev(flow[loop.entry].getOps().end()),
                flow[loop.header].cycleEnd + 1};
        return false;
      });
  return kill;
}

/// The host has neither the zeros of an allocation nor what an earlier
/// iteration left:
///   t = 0; for (i) { t += a[i]; out[i] = t; }
bool MergeWindowFinder::startsAfresh(const Copy &copy) {
  Kill kill;
  auto isKilledAt = [&](const Kill &candidate, const MemoryAccess &access) {
    return candidate.op && access.getSegment() >= candidate.done &&
           batch.dominance.properlyDominates(candidate.op, access.getOp());
  };
  for (const AccessIndex::Entry &entry :
       batch.getIndex().getEntries(copy.source.bytes->object)) {
    const MemoryAccess &access = *entry.access;
    if (&access == copy.access)
      break;
    if (!entry.footprint->isRead()) {
      if (Kill next = kill.op ? kill : getKill(copy, entry);
          isKilledAt(next, *copy.access))
        kill = next;
    } else if (!isKilledAt(kill, access)) {
      const MemoryAccess *clobber = batch.getClobber(access, *entry.footprint);
      const Footprint *write = clobber->getSoleWrite();
      if (!write || clobber->getOp()->hasSuccessors() ||
          !batch.covers(*write, *entry.footprint))
        return false;
    }
  }
  return kill.op;
}

Operation *MergeWindowFinder::findAnchor(const Copy &copy,
                                         const MergeWindow &window) {
  DominanceInfo &dominance = batch.dominance;
  Block *block = copy.access->getOp()->getBlock();
  for (const MemoryAccess *user : window.users)
    block =
        dominance.findNearestCommonDominator(block, user->getOp()->getBlock());
  // The first user is in this block if any is.
  Operation *anchor =
      block->findAncestorOpInBlock(*window.users.front()->getOp());
  if (!anchor)
    anchor = &block->back();

  // What a loop defines is not yet the host's address while that loop runs.
  for (;;) {
    SegmentId cycle = flow.getInnermostCycle(flow.getSegment(anchor));
    if (cycle == flow.getInnermostCycle(copy.access->getSegment()))
      return anchor;
    if (cycle == kNoSegment || flow[cycle].isIrreducible ||
        flow.isInCycle(copy.access->getSegment(), cycle) ||
        flow[cycle].block->isEntryBlock())
      return nullptr;
    anchor =
        &dominance.getNode(flow[cycle].block)->getIDom()->getBlock()->back();
  }
}

bool MergeWindowFinder::isFinite(SegmentId header) {
  Block *block = flow[header].block;
  if (block->isEntryBlock() && getRegionFlow(block->getParentOp()).isFinite)
    return true;
  const CountedLoop *loop = loops.getLoop(header);
  return loop && loop->isExact;
}

const SummaryTree<MergeWindowFinder::Exits> &MergeWindowFinder::getExits() {
  if (exits)
    return *exits;
  SmallVector<Exits, 0> list;
  for (SegmentId id : llvm::seq(flow.size())) {
    SegmentId furthest = flow[id].successors.empty() ? kNoSegment : id;
    for (SegmentId to : flow[id].successors)
      furthest =
          std::max(furthest, to > id                  ? to
                             : flow[id].isIrreducible ? kNoSegment
                                                      : flow[to].cycleEnd + 1);
    list.push_back({furthest, flow[id].isHeader() && !isFinite(id)});
  }
  return exits.emplace(std::move(list));
}

std::optional<MergeWindow> MergeWindowFinder::find(const Copy &copy) {
  SegmentId last = copy.access->getSegment();
  const MemoryAccess &origin =
      *graph.getObject(copy.source.bytes->object).origin;
  // Other threads may be using a temporary from outside.
  if (flow[last].isIrreducible ||
      (flow[last].isConcurrent && !isInSameIteration(origin, copy)))
    return std::nullopt;
  MergeWindow window;
  if (!collectUsers(copy, window) || !startsAfresh(copy))
    return std::nullopt;
  window.anchor = findAnchor(copy, window);
  if (!window.anchor)
    return std::nullopt;

  // An anchor without an access ends its segment.
  SegmentId first = flow.getSegment(window.anchor);
  const MemoryAccess *begin = graph.lookup(window.anchor);
  window.accesses = {begin ? begin : &graph.getStart(first + 1), copy.access};
  window.mayStop = batch.getIndex().mayStop(window.accesses);
  if (first == last)
    return window;
  auto leaves = [&](const Exits &from) { return from.furthest > last; };
  window.mayBranchAway = getExits().findLast(first, last, leaves).has_value();
  window.mayStop |= getExits()
                        .findLast(first + 1, last, std::mem_fn(&Exits::mayLoop))
                        .has_value();
  return window;
}
