//===- LiveRanges.cpp - The separate uses of one buffer -------------------===//

#include "LiveRanges.h"
#include "Analysis/ControlFlow/FlowDominance.h"

using namespace mlir;
using namespace mlir::memssa;

using Entry = AccessIndex::Entry;

std::optional<LiveRanges::Kill> LiveRanges::getKill(const Entry &entry) {
  const MemoryAccess &access = *entry.access;
  const Footprint &footprint = *entry.footprint;
  if (access.getOp()->hasSuccessors() ||
      flow[access.getSegment()].isIrreducible ||
      llvm::any_of(access.getFootprints(), [&](const Footprint &other) {
        return &other != &footprint && other.object == footprint.object;
      }))
    return std::nullopt;
  const MemoryLocation &whole = graph.getObject(footprint.object).extent;
  auto isWhole = [&](const MemoryLocation &bytes) {
    return bytes.base == whole.base && graph.getShapes().covers(bytes, whole);
  };
  bool isWrite = footprint.kind == Effect::Kind::Write;
  if (isWrite ? isWhole(footprint.location)
              : leavesUndefined(access, footprint))
    return Kill{access.getOp(), access.getSegment(), 0};
  if (!isWrite)
    return std::nullopt;

  std::optional<Kill> kill;
  loops.sweepOutwards(
      footprint.location, access.getSegment(),
      [&](const CountedLoop &loop, SegmentId segment,
          const MemoryLocation &swept) {
        if (!loop.isCertain || !loop.runsInEachIteration(segment) ||
            graph.getDefiningSegment(swept) > loop.entry)
          return false;
        if (isWhole(swept))
          kill = Kill{&*std::prev(flow[loop.entry].getOps().end()), loop.entry,
                      flow[loop.header].cycleEnd + 1};
        return !kill;
      });
  return kill;
}

bool LiveRanges::precedes(const Kill &kill, const MemoryAccess &access) {
  SegmentId segment = access.getSegment();
  if (segment < kill.done)
    return false;
  if (segment == kill.segment)
    return kill.op->isBeforeInBlock(access.getOp());
  return graph.getDominance().dominates(kill.segment, segment) &&
         kill.op->getParentRegion()->isAncestor(
             access.getOp()->getParentRegion());
}

/// The kills, last first, such that a kill from there on precedes each later
/// read. No earlier write reaches those reads.
SmallVector<std::pair<size_t, LiveRanges::Kill>>
LiveRanges::findCuts(LiveRange all) {
  SmallVector<std::pair<size_t, Kill>> cuts;
  SmallVector<const MemoryAccess *> exposed;
  for (size_t index : llvm::reverse(llvm::seq(all.size()))) {
    if (all[index].footprint->isRead()) {
      exposed.push_back(all[index].access);
      continue;
    }
    std::optional<Kill> kill =
        exposed.empty() ? std::nullopt : getKill(all[index]);
    // An earlier write in the same loop may come after the killing one.
    if (!kill ||
        (index != 0 && all[index - 1].access->getSegment() > kill->segment))
      continue;
    while (!exposed.empty() && precedes(*kill, *exposed.back()))
      exposed.pop_back();
    if (exposed.empty())
      cuts.emplace_back(index, *kill);
  }
  return cuts;
}

void LiveRanges::split(ObjectId object) {
  LiveRange all = batch.getIndex().getEntries(object);
  size_t begin = 0, next = 0;
  std::optional<SegmentId> lastRead, lastKill;
  SmallVector<std::pair<size_t, Kill>> cuts = findCuts(all);
  for (const auto &[index, kill] : llvm::reverse(cuts)) {
    for (; next < index; ++next)
      if (all[next].footprint->isRead())
        lastRead = all[next].access->getSegment();
    // A later write must not reach an earlier read around a cycle:
    //   t = 0; for (i) { use(t); t = i; out[i] = t; }
    const Segment &segment = flow[kill.segment];
    if (segment.isInCycle() && lastRead >= segment.outermost &&
        !(lastKill && isInSameIteration(*lastKill, kill.segment))) {
      lastKill.reset();
      continue;
    }
    add(all.slice(begin, index - begin));
    begin = index;
    lastKill = kill.segment;
  }
  add(all.drop_front(begin));
}

void LiveRanges::add(LiveRange range) {
  const MemoryAccess *first = nullptr, *last = nullptr;
  for (const auto &[access, footprint] : llvm::reverse(range)) {
    if (footprint->isStore())
      break;
    std::optional<Copy> copy = Copy::get(*access);
    if (!copy || !batch.isWhole(copy->source))
      continue;
    first = access;
    last = last ? last : access;
  }
  for (const MemoryAccess *copy : {first, last})
    if (copy)
      rangesOfCopies[copy] = range;
}

std::optional<LiveRange> LiveRanges::find(const Copy &copy) {
  if (splitObjects.insert(copy.source.bytes->object).second)
    split(copy.source.bytes->object);
  auto range = rangesOfCopies.find(copy.access);
  if (range == rangesOfCopies.end())
    return std::nullopt;
  return range->second;
}

/// Another buffer has neither the zeros of an allocation nor what an earlier
/// iteration left:
///   t = 0; for (i) { t += a[i]; out[i] = t; }
bool LiveRanges::startsAfresh(LiveRange range, const Copy &copy) {
  std::optional<Kill> kill;
  for (const Entry &entry : range) {
    const MemoryAccess &access = *entry.access;
    if (&access == copy.access)
      break;
    if (!entry.footprint->isRead()) {
      std::optional<Kill> next = kill ? std::nullopt : getKill(entry);
      if (next && precedes(*next, *copy.access) &&
          isInSameIteration(next->segment, copy.access->getSegment()))
        kill = next;
    } else if (!kill || !precedes(*kill, access)) {
      const MemoryAccess *clobber = batch.getClobber(access, *entry.footprint);
      const Footprint *write = clobber->getSoleWrite();
      if (!write || clobber->isBefore(*range.front().access) ||
          clobber->getOp()->hasSuccessors() ||
          !batch.covers(*write, *entry.footprint))
        return false;
    }
  }
  return kill.has_value();
}
