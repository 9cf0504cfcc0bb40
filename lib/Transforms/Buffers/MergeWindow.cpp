//===- MergeWindow.cpp - From a producer to a copy ------------------------===//

#include "MergeWindow.h"

using namespace mlir;
using namespace mlir::memssa;

/// The live range that `copy` reads, if it is the first or the last copy of
/// what that range ends with. Trying each of them would take quadratic time.
std::optional<LiveRange> MergeWindowFinder::findRange(const Copy &copy) {
  if (!batch.isWhole(copy.source))
    return ranges.findRangeOfPart(*copy.source.bytes, *copy.access);
  if (ObjectId object = copy.source.bytes->object;
      splitObjects.insert(object).second) {
    for (LiveRange range : ranges.split(object)) {
      SmallVector<const MemoryAccess *> copies;
      for (const auto &[access, footprint] : llvm::reverse(range)) {
        if (footprint->isStore())
          break;
        if (std::optional<Copy> other = Copy::get(*access);
            copy.load ? footprint->isRead()
                      : other && batch.isWhole(other->source))
          copies.push_back(access);
      }
      if (!copies.empty())
        for (const MemoryAccess *end : {copies.front(), copies.back()})
          rangesOfCopies[end] = range;
    }
  }
  auto range = rangesOfCopies.find(&copy.getReader());
  return range != rangesOfCopies.end() ? std::optional(range->second)
                                       : std::nullopt;
}

bool MergeWindowFinder::collectUsers(LiveRange range, const Copy &copy,
                                     MergeWindow &window) {
  for (const auto &[access, footprint] : range) {
    if (access == copy.access || footprint->kind == Effect::Kind::Discard)
      continue;
    // What leaves a view may reach the bytes around the copied part.
    if (!footprint->view && !batch.isWhole(copy.source))
      return false;
    if (access->isDiscard() || !isInSameIteration(*access, copy) ||
        flow[access->getSegment()].isIrreducible)
      return false;
    if (copy.access->isBefore(*access) &&
        !(footprint->isRead() && batch.getDominance().properlyDominates(
                                     copy.access->getOp(), access->getOp())))
      return false;
    if (window.users.empty() || window.users.back() != access)
      window.users.push_back(access);
  }
  return !window.users.empty() && window.users.front()->isBefore(*copy.access);
}

Operation *MergeWindowFinder::findAnchor(const Copy &copy,
                                         const MergeWindow &window) {
  const FlowDominance &dominance = graph.getDominance();
  SegmentId last = copy.access->getSegment(), id = last;
  auto climbAbove = [&](SegmentId other) {
    id = dominance.findCommonDominator(id, other);
    while (!dominance.encloses(id, other) || !dominance.encloses(id, last))
      id = dominance.getImmediateDominator(id);
  };
  for (const MemoryAccess *user : window.users)
    climbAbove(user->getSegment());
  // What a loop defines is not yet the destination's address while that loop
  // runs.
  for (SegmentId cycle;
       (cycle = flow.getInnermostCycle(id)) != flow.getInnermostCycle(last);
       id = dominance.getImmediateDominator(cycle))
    if (cycle == kNoSegment || flow[cycle].isIrreducible ||
        flow.isInCycle(last, cycle) || flow[cycle].block->isEntryBlock())
      return nullptr;
  const MemoryAccess &first = *window.users.front();
  return first.getSegment() == id ? first.getOp() : getLastOp(flow[id]);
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
  std::optional<LiveRange> range = findRange(copy);
  if (!range || !collectUsers(*range, copy, window) ||
      !ranges.startsAfresh(*range, copy.getReader(),
                           batch.isWhole(copy.source) ? nullptr
                                                      : copy.source.bytes))
    return std::nullopt;
  window.anchor = findAnchor(copy, window);
  if (!window.anchor)
    return std::nullopt;

  // An anchor without an access ends its segment.
  SegmentId first = flow.getSegment(window.anchor);
  const MemoryAccess *begin = graph.lookup(window.anchor);
  window.accesses = {begin ? begin : &graph.getStart(first + 1), copy.access};
  // The two sides hold the same until the temporary is updated.
  if (std::optional<Copy> in = Copy::get(*window.users.front());
      in && in->op == window.anchor &&
      batch.isSameView(in->source.pointer, copy.target.pointer) &&
      batch.isSameView(in->target.pointer, copy.source.pointer)) {
    window.copyIn = in->access;
    window.accesses.begin = getNextAccess(*in->access);
  }
  MustExecute &mustExecute = graph.getMustExecute();
  window.mayBranchAway = first != last && mustExecute.mayBypass(first, last);
  window.mayStop = mustExecute.mayStop(window.accesses) ||
                   (first != last && mustExecute.mayLoop(first, last));
  return window;
}
