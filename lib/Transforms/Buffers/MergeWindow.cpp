//===- MergeWindow.cpp - From a producer to a copy ------------------------===//

#include "MergeWindow.h"

using namespace mlir;
using namespace mlir::memssa;

bool MergeWindowFinder::collectUsers(LiveRange range, const Copy &copy,
                                     MergeWindow &window) {
  for (const auto &[access, footprint] : range) {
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
    list.push_back({furthest, flow[id].isHeader() && !loops.isFinite(id)});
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
  std::optional<LiveRange> range = ranges.find(copy);
  if (!range || !collectUsers(*range, copy, window) ||
      !ranges.startsAfresh(*range, copy))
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
