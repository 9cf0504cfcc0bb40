//===- MustExecute.cpp - What is certain to run ---------------------------===//

#include "MustExecute.h"

#include "Support/WorkCounters.h"

using namespace mlir;
using namespace mlir::memssa;

/// For each segment from `first` on, the furthest that an edge takes control
/// from it. A back edge counts as leading to just after its cycle.
SmallVector<SegmentId> MustExecute::findFurthestTargets(SegmentId first,
                                                        SegmentId last) {
  SmallVector<SegmentId> furthest(last - first + 1);
  auto addEdge = [&](SegmentId from, SegmentId to) {
    if (from >= first)
      furthest[from - first] = std::max(furthest[from - first], to);
  };
  for (SegmentId id = first; id <= last; ++id) {
    const Segment &segment = flow[id];
    // A loop that is known to run takes the exit of its header only after its
    // body.
    SegmentId leavesAt = id;
    if (segment.isHeader() && loops.testsFirst(id)) {
      leavesAt = segment.cycleEnd;
      // Its first test counts as an edge that skips it, as other loop ops have.
      if (loops.mayBeSkipped(id))
        addEdge(segment.predecessors.front(), segment.cycleEnd + 1);
    } else if (segment.isHeader() && !loops.getLoopOp(id)) {
      const CountedLoop *loop = loops.getLoop(id);
      if (loop && loop->isExact && loop->variables.front().count.isConstant() &&
          loop->variables.front().count.constant > 0)
        leavesAt = segment.cycleEnd;
    }
    if (segment.successors.empty())
      addEdge(id, kNoSegment);
    bool runsBody = isGuarded(segment.regionOp);
    for (SegmentId to : segment.successors) {
      if (runsBody && flow[to].after == segment.regionOp)
        continue;
      if (to <= id)
        to = segment.isIrreducible ? kNoSegment : flow[to].cycleEnd + 1;
      addEdge(to > leavesAt ? leavesAt : id, to);
    }
  }
  return furthest;
}

/// Most queries are within one cycle, and need no look at the rest.
const MustExecute::Facts &MustExecute::getFacts(SegmentId from, SegmentId to) {
  assert(from <= to && "expected the segments in order");
  facts.resize(flow.size());
  if (facts[to].first <= from)
    return facts[to];
  bool isInCycle = flow[to].outermost <= from;
  SegmentId first = isInCycle ? flow[to].outermost : 0;
  SegmentId last = isInCycle ? flow[first].cycleEnd : flow.size() - 1;
  countWork(Work::Edges, last - first + 1);
  SmallVector<SegmentId> furthest = findFurthestTargets(first, last), open;
  SegmentId afterLoop = 0;
  for (SegmentId id = first; id <= last; ++id) {
    while (!open.empty() && furthest[open.back() - first] <= id)
      open.pop_back();
    facts[id] = {open.empty() ? 0 : open.back() + 1, afterLoop, first};
    open.push_back(id);
    for (SegmentId header : flow[id].successors)
      if (header <= id && !loops.isFinite(header))
        afterLoop = id + 1;
  }
  return facts[to];
}

ArrayRef<const MemoryAccess *> MustExecute::getStops() {
  if (!stops) {
    stops.emplace();
    for (const MemoryAccess &access : graph.getAccesses())
      if (access.getBehavior() != Behavior::None && access.mayStop())
        stops->push_back(&access);
  }
  return *stops;
}

/// A load must not trap ahead of `if (!p) exit(1);` or of an endless loop.
bool MustExecute::isCertainIn(Operation *op, SegmentId id, SegmentId header) {
  if (mayBypass(header, id) || mayLoop(header, id) ||
      (loops.mayBeSkipped(header) && !canBeGuarded(loops.getLoopOp(header))))
    return false;
  ArrayRef<const MemoryAccess *> between =
      Window{&graph.getStart(header), &graph.getStart(id + 1)}.slice(
          getStops());
  return between.empty() ||
         (between.front()->getSegment() == id &&
          flow.getOrder().isBeforeInBlock(op, between.front()->getOp()));
}
