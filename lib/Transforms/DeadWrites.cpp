//===- DeadWrites.cpp - Writes that nothing reads -------------------------===//
//
// One backward dataflow decides all writes at once, so there is no walk to
// limit. Code outside cycles is visited once. An outermost cycle is iterated
// from "all dead" down to a fixed point, and then visited once more to decide.
//
//===----------------------------------------------------------------------===//

#include "DeadWrites.h"

#include "DeadCells.h"

using namespace mlir;
using namespace mlir::memssa;

namespace {
class DeadWriteFinder {
public:
  DeadWriteFinder(MemorySSA &ssa, ErasurePlan &plan)
      : graph(ssa.getGraph()), flow(graph.getFlow()), plan(plan), cells(ssa) {}

  SmallVector<PartlyDeadWrite> run();

private:
  enum class Mode : uint8_t { Explore, Decide };

  BitSet getCommonState(ArrayRef<SegmentId> segments);
  BitSet visit(MemoryAccess &access, BitSet state, Mode mode);
  BitSet visit(SegmentId id, Mode mode);
  void solveCycle(SegmentId header);
  bool isPartlyDead(const MemoryAccess &access, BitSet state) const;
  bool judge(MemoryAccess &candidate, BitSet state, Mode mode);

  MemoryGraph &graph;
  const FlowGraph &flow;
  ErasurePlan &plan;
  DeadCells cells;
  SmallVector<BitSet, 0> atStart;
  /// The segments of a solved cycle in which there is something to decide.
  BitVector hasDeadBytes;
  SmallVector<BitSet> scratch;
  SmallVector<const MemoryAccess *> dead;
  SmallVector<PartlyDeadWrite> partlyDead;
};
} // namespace

BitSet DeadWriteFinder::getCommonState(ArrayRef<SegmentId> segments) {
  if (segments.size() == 1)
    return atStart[segments.front()];
  scratch.clear();
  for (SegmentId id : segments)
    scratch.push_back(atStart[id]);
  return cells.getPool().intersectAll(scratch);
}

bool DeadWriteFinder::isPartlyDead(const MemoryAccess &access,
                                   BitSet state) const {
  const Footprint *write = access.getSoleWrite();
  return write && write->contents != Contents::Unknown && !access.isAtomic() &&
         cells.isPartlyDead(*write, state);
}

/// Returns whether the candidate is dead.
bool DeadWriteFinder::judge(MemoryAccess &candidate, BitSet state, Mode mode) {
  bool hasDeadWrites = cells.isDead(candidate, state);
  if (!hasDeadWrites && !isPartlyDead(candidate, state))
    return false;
  bool isDead = hasDeadWrites && plan.isUnused(candidate.getOp());
  if (mode == Mode::Explore) {
    hasDeadBytes.set(candidate.getSegment());
  } else if (isDead) {
    dead.push_back(&candidate);
    plan.add(candidate.getOp());
  } else if (!hasDeadWrites) {
    partlyDead.push_back(
        {&candidate, cells.getLiveParts(*candidate.getSoleWrite(), state)});
  }
  return isDead;
}

BitSet DeadWriteFinder::visit(MemoryAccess &access, BitSet state, Mode mode) {
  Operation *op = access.getOp();
  bool isBranch = access.isDef() && op && op->hasSuccessors();
  if (access.may(Behavior::NeverReturns) && !op->hasSuccessors())
    state = BitSet::Full;
  if (plan.contains(op)) {
    // In a cycle, the read may have shaped the fixed point.
    if (!flow[access.getSegment()].isInCycle())
      plan.discount(op);
    return cells.applyWrites(access, state);
  }

  bool isDead = isCandidate(access) && judge(access, state, mode);
  BitSet before = access.isDef() ? cells.applyWrites(access, state) : state;
  // A callee that unwinds may not have got as far as its writes.
  if (isBranch)
    before = cells.getPool().intersect(
        before,
        getCommonState(flow[access.getSegment()].successors.drop_front()));
  return isDead ? before : cells.applyReads(access, before, state);
}

BitSet DeadWriteFinder::visit(SegmentId id, Mode mode) {
  BitSet state = cells.applyLoops(id, getCommonState(flow[id].successors));
  for (MemoryAccess &access : llvm::reverse(graph.getAccesses(id)))
    if (access.getKind() != MemoryAccess::Kind::None)
      state = visit(access, state, mode);
  if (!flow[id].isInCycle())
    return state;
  // With no exit to make them live, the stores before an endless loop would all
  // go, although a device or a debugger may be waiting for them.
  if (flow[id].isEndless)
    state = cells.applyExit(graph.getStart(id), state);
  return cells.applyDefinitions(id, state);
}

void DeadWriteFinder::solveCycle(SegmentId header) {
  unsigned size = flow[header].cycleEnd - header + 1;
  std::fill_n(&atStart[header], size, BitSet::Full);
  BitVector isStale(size, true);
  // Sweeps alternate, so that facts cross a ladder of cycles in either
  // direction in one of them.
  for (bool isBackward = true; isStale.any(); isBackward = !isBackward) {
    for (int index = isBackward ? isStale.find_last() : isStale.find_first();
         index >= 0; index = isBackward ? isStale.find_prev(index)
                                        : isStale.find_next(index)) {
      isStale.reset(index);
      SegmentId id = header + index;
      BitSet old = atStart[id];
      hasDeadBytes.reset(id);
      atStart[id] = cells.getPool().intersect(old, visit(id, Mode::Explore));
      if (atStart[id] == old)
        continue;
      for (SegmentId from : flow[id].predecessors)
        if (from >= header)
          isStale.set(from - header);
    }
  }
}

SmallVector<PartlyDeadWrite> DeadWriteFinder::run() {
  if (cells.isIdle())
    return {};
  atStart.resize(flow.size());
  hasDeadBytes.resize(flow.size());
  for (SegmentId end = flow.size(); end != 0;) {
    SegmentId header = flow[end - 1].outermost;
    SegmentId begin = header == kNoSegment ? end - 1 : header;
    if (header != kNoSegment)
      solveCycle(header);
    for (; end != begin; --end)
      if (header == kNoSegment || hasDeadBytes[end - 1])
        atStart[end - 1] = visit(end - 1, Mode::Decide);
  }
  if (llvm::any_of(dead, [&](const MemoryAccess *access) {
        return cells.shieldsOthers(*access);
      }))
    plan.expectMore();
  return std::move(partlyDead);
}

SmallVector<PartlyDeadWrite> memssa::findDeadWrites(MemorySSA &ssa,
                                                    ErasurePlan &plan) {
  if (llvm::none_of(ssa.getGraph().getAccesses(), isCandidate))
    return {};
  return DeadWriteFinder(ssa, plan).run();
}
