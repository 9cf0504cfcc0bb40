//===- LoopNest.cpp - Where code can move ---------------------------------===//

#include "LoopNest.h"

#include "memssa/Interfaces/LoopEditing.h"
#include "memssa/Models/Models.h"

using namespace mlir;
using namespace mlir::memssa;

bool memssa::endsWithJump(const Segment &segment) {
  return !segment.regionOp && !segment.block->empty() &&
         isa<JumpOpInterface>(segment.block->back());
}

bool memssa::keepsItsCode(const FlowGraph &flow, SegmentId header) {
  Block *block = flow[header].block;
  return (block->isEntryBlock() && disablesCodeMotion(block->getParentOp())) ||
         llvm::any_of(flow[header].predecessors, [&](SegmentId from) {
           return from >= header && !flow[from].block->empty() &&
                  disablesCodeMotion(&flow[from].block->back());
         });
}

LoopNest::LoopNest(MemoryGraph &graph)
    : graph(graph), flow(graph.getFlow()), facts(flow.size()), table(graph) {
  loops.reserve(flow.size());
  for (SegmentId id = 0; id < flow.size(); ++id) {
    loops.add(flow[id].parent);
    facts[id].canHavePreheader = flow[id].isHeader() && canHavePreheader(id);
    if (flow[id].isHeader() && keepsItsCode(flow, id))
      facts[id].firstMovable = id + 1;
    else if (flow[id].parent != kNoSegment)
      facts[id].firstMovable = facts[flow[id].parent].firstMovable;
  }
  findFences();
}

Operation *LoopNest::getLoopOp(SegmentId header) const {
  Block *block = flow[header].block;
  return block->isEntryBlock() ? block->getParentOp() : nullptr;
}

bool LoopNest::canHavePreheader(SegmentId header) const {
  if (flow[header].isIrreducible || flow[header].after)
    return false;
  Operation *op = getLoopOp(header);
  return llvm::all_of(getEntering(flow, header), [&](SegmentId from) {
    return op ? flow[from].regionOp == op : endsWithJump(flow[from]);
  });
}

static bool canBeGuarded(Operation *op) {
  auto loop = dyn_cast_or_null<GuardOpInterface>(op);
  return loop && loop.canBeGuarded();
}

/// Whether the header is a region that only tests whether to run the next.
bool LoopNest::testsFirst(SegmentId header) const {
  Operation *op = getLoopOp(header);
  return op && op->getNumRegions() > 1 && canBeGuarded(op);
}

bool LoopNest::mayBeSkipped(SegmentId header) const {
  const Segment &before = flow[flow[header].predecessors.front()];
  return before.regionOp &&
         (before.successors.size() != 1 || testsFirst(header)) &&
         !isGuarded(before.regionOp);
}

void LoopNest::findFences() {
  // The first predecessor is in the same region, unless a region begins or has
  // just ended.
  DenseMap<Operation *, SegmentId> fenceAround;
  for (SegmentId id = 0; id < flow.size(); ++id) {
    const Segment &segment = flow[id];
    if (segment.after) {
      facts[id].fence = fenceAround.lookup(segment.after);
    } else if (!segment.block->isEntryBlock()) {
      facts[id].fence = facts[segment.predecessors.front()].fence;
    } else if (id != 0) {
      Operation *op = segment.block->getParentOp();
      bool isFence = op->hasTrait<OpTrait::AffineScope>() ||
                     op->hasTrait<OpTrait::IsIsolatedFromAbove>() ||
                     (segment.isConcurrent &&
                      getRegionFlow(op).kind == RegionFlow::Kind::Concurrent);
      facts[id].fence = isFence ? id : fenceAround.lookup(op);
    }
    if (segment.regionOp)
      fenceAround[segment.regionOp] = facts[id].fence;
  }
}

/// Finds, for each segment of a cycle, the first that control cannot get past
/// from its start.
void LoopNest::findLeaps(SegmentId outermost) {
  for (SegmentId id = outermost; id <= flow[outermost].cycleEnd; ++id) {
    const Segment &segment = flow[id];
    // The segment at which its edges out of a loop are first taken.
    SegmentId leavesAt = id;
    if (Operation *op = segment.isHeader() ? getLoopOp(id) : nullptr) {
      facts[id].isFinite = getRegionFlow(op).isFinite;
      // Its first test counts as an edge that skips it, as other loop ops have.
      if (testsFirst(id)) {
        leavesAt = segment.cycleEnd;
        if (mayBeSkipped(id))
          facts[segment.predecessors.front()].leap = kNoSegment;
      }
    } else if (segment.isHeader()) {
      const CountedLoop *loop = table.getLoop(id);
      facts[id].isFinite = loop && loop->isExact;
      if (facts[id].isFinite && loop->variables.front().count.isConstant() &&
          loop->variables.front().count.constant > 0)
        leavesAt = segment.cycleEnd;
    }

    // A load must not trap ahead of `if (!p) exit(1);` or of an endless loop.
    if (facts[id].stop || segment.successors.empty())
      facts[id].leap = kNoSegment;
    bool runsBody = isGuarded(segment.regionOp);
    for (SegmentId to : segment.successors) {
      if (runsBody && flow[to].after == segment.regionOp)
        continue;
      if (to <= id)
        to = facts[to].isFinite ? flow[to].cycleEnd + 1 : kNoSegment;
      SegmentId &leap = facts[to > leavesAt ? leavesAt : id].leap;
      leap = std::max(leap, to);
    }
  }
}

/// A segment is certain from an earlier one if none in between leaps over it.
void LoopNest::findCertainty(SegmentId outermost) {
  auto members = llvm::seq_inclusive(outermost, flow[outermost].cycleEnd);
  for (SegmentId id : members) {
    auto accesses = graph.getAccesses(id);
    if (auto stop =
            llvm::find_if(accesses, std::mem_fn(&MemoryAccess::mayStop));
        stop != accesses.end())
      facts[id].stop = stop->getOp();
  }

  findLeaps(outermost);
  SmallVector<SegmentId> leaping;
  for (SegmentId id : members) {
    while (!leaping.empty() && facts[leaping.back()].leap <= id)
      leaping.pop_back();
    facts[id].certainFrom = leaping.empty() ? 0 : leaping.back() + 1;
    leaping.push_back(id);
  }
}

bool LoopNest::isCertainIn(Operation *op, SegmentId id, SegmentId header) {
  if (SegmentId outermost = flow[id].outermost;
      !std::exchange(facts[outermost].knowsCertainty, true))
    findCertainty(outermost);
  return facts[id].certainFrom <= header &&
         (!facts[id].stop || op->isBeforeInBlock(facts[id].stop)) &&
         (!mayBeSkipped(header) || canBeGuarded(getLoopOp(header)));
}

SegmentId
LoopNest::findOutermost(SegmentId id,
                        function_ref<bool(SegmentId)> isWanted) const {
  auto isUsable = [&](SegmentId header) {
    return header > getFence(id) && header >= facts[id].firstMovable &&
           facts[header].canHavePreheader && isWanted(header);
  };
  SegmentId innermost = flow.getInnermostCycle(id);
  if (innermost == kNoSegment || !isUsable(innermost))
    return kNoSegment;
  return loops.climb(innermost, isUsable);
}
