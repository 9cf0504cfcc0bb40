//===- WriterIndex.cpp - Leap over unrelated versions ---------------------===//

#include "WriterIndex.h"

using namespace mlir;
using namespace mlir::memssa;

/// A write of up to `kMaxNarrowSize` bytes is filed under each granule that it
/// touches, and a wider one under its whole base.
static constexpr int64_t kGranuleSize = 4;
static constexpr int64_t kMaxNarrowSize = 64;

static bool isNarrow(Interval span) { return span.size() <= kMaxNarrowSize; }

static auto getGranules(Interval span) {
  return llvm::seq(llvm::divideFloorSigned(span.begin, kGranuleSize),
                   llvm::divideCeilSigned(span.end, kGranuleSize));
}

void WriterIndex::WriterList::add(Rank rank, BaseId base) {
  uint32_t position = entries.size();
  bool continuesRun = !entries.empty() && entries.back().base == base;
  uint32_t runBegin = continuesRun ? entries.back().runBegin : position;
  entries.push_back({rank, base, runBegin, position});
  entries[runBegin].runLast = position;
}

void WriterIndex::WriterList::narrow(Gap &gap, Rank rank, BaseId except,
                                     Rank first) const {
  auto isLeftOut = [&](size_t i) {
    return except != kNoBase && entries[i].base == except;
  };
  auto countUpTo = [&](Rank last) -> size_t {
    return llvm::partition_point(
               entries, [&](const Entry &e) { return e.rank <= last; }) -
           entries.begin();
  };
  size_t end = countUpTo(rank);
  size_t next = first > rank ? countUpTo(first - 1) : end;
  if (end != 0 && isLeftOut(end - 1))
    end = entries[end - 1].runBegin;
  if (end != 0 && entries[end - 1].rank >= first)
    gap.narrow(entries[end - 1].rank, rank);
  if (next != entries.size() && isLeftOut(next))
    next = entries[entries[next].runBegin].runLast + 1;
  if (next != entries.size())
    gap.narrow(entries[next].rank, rank);
}

WriterIndex::WriterIndex(MemorySSA &ssa) : aliases(ssa.getAliasInfo()) {
  MemoryGraph &graph = ssa.getGraph();
  for (MemoryAccess &access : graph.getAccesses()) {
    Rank rank = versions.size();
    if (access.isVersion()) {
      ranks[&access] = rank;
      versions.push_back({&access, 0, 0, rank, rank, 0});
    }
    if (&access == &graph.getStart(access.getSegment()))
      rankAtStart.push_back(versions.size() - 1);
    if (!access.isDef())
      continue;
    file(aliases.getUnnamedWrites(access), rank, nullptr);
    for (const Footprint &footprint : access.getFootprints()) {
      if (footprint.isRead())
        continue;
      file(aliases.getReach(footprint.object, access), rank, &footprint);
      file(footprint, rank);
    }
  }
  rankAtStart.push_back(versions.size() - 1);
  linkDominators(ssa);
}

void WriterIndex::file(const Reach &reach, Rank rank,
                       const Footprint *footprint) {
  auto addTo = [&](WriterList &list) {
    footprint ? list.add(rank, footprint->location.base) : list.add(rank);
  };
  for (auto [zone, list] : llvm::enumerate(zoneWriters))
    if (reach.zones.contains(static_cast<Zone>(zone)))
      addTo(list);
  if (!reach.capturedIn.empty())
    addTo(capturedWriters);
  if (reach.inGroup != Reach::InGroup::Nothing)
    addTo(writers[{Shelf::Group, reach.group,
                   reach.inGroup == Reach::InGroup::All}]);
}

void WriterIndex::file(const Footprint &footprint, Rank rank) {
  const auto &[base, shape, span] = footprint.location;
  writers[{Shelf::Object, footprint.object, 0}].add(rank, base);
  writers[{Shelf::Base, base, 0}].add(rank);
  if (!isNarrow(span))
    writers[{Shelf::WideOnBase, base, 0}].add(rank);
  else if (!span.empty())
    for (int64_t granule : getGranules(span))
      writers[{Shelf::Granule, base, granule}].add(rank);
}

WriterIndex::Rank WriterIndex::findCommonDominator(Rank a, Rank b) const {
  // A dominator has a lower rank, so the higher of the two is not the answer.
  while (a != b) {
    if (a < b)
      std::swap(a, b);
    a = versions[a].jump >= b ? versions[a].jump : versions[a].parent;
    if (a != b && versions[a].depth == versions[b].depth)
      while (versions[a].jump != versions[b].jump)
        std::tie(a, b) = std::pair(versions[a].jump, versions[b].jump);
  }
  return a;
}

void WriterIndex::linkDominators(MemorySSA &ssa) {
  const FlowGraph &flow = ssa.getGraph().getFlow();
  auto getLastRank = [&](SegmentId header) {
    SegmentId next = flow[header].cycleEnd + 1;
    return rankAtStart[next] - ssa.getGraph().getStart(next).isPhi();
  };
  for (Version &version : llvm::drop_begin(versions)) {
    SegmentId id = version.access->getSegment();
    const Segment &segment = flow[id];
    if (version.access->isDef()) {
      version.parent = ranks.lookup(ssa.getDefiningAccess(*version.access));
    } else if (segment.isIrreducible) {
      // Paths may come in anywhere, so only live-on-entry is sure to dominate.
      version.parentReach = getLastRank(segment.outermost);
    } else {
      std::optional<Rank> common;
      for (SegmentId from : segment.predecessors) {
        Rank incoming = ranks.lookup(ssa.getVersionAtEnd(from));
        if (from < id)
          common = findCommonDominator(common.value_or(incoming), incoming);
      }
      version.parent = common.value_or(0);
      if (segment.isHeader())
        version.parentReach = getLastRank(id);
    }

    const Version &parent = versions[version.parent];
    const Version &far = versions[parent.jump];
    bool doubles =
        parent.depth - far.depth == far.depth - versions[far.jump].depth;
    version.depth = parent.depth + 1;
    version.jump = doubles ? far.jump : version.parent;
    version.jumpReach =
        doubles
            ? std::max({version.parentReach, parent.jumpReach, far.jumpReach})
            : version.parentReach;
  }
}

WriterIndex::Gap WriterIndex::findGap(Rank rank,
                                      const ClobberWalker::Query &query) const {
  ObjectId object = query.bytes.object;
  BaseId base = query.bytes.location.base;
  Interval span = query.bytes.location.span;
  Gap gap;
  auto narrow = [&](Key key, auto... filter) {
    if (auto list = writers.find(key); list != writers.end())
      list->second.narrow(gap, rank, filter...);
  };

  // Counting the definition as a writer stops the walk at its loops' headers.
  for (SegmentId id : query.getDefinitions())
    gap.narrow(rankAtStart[id], rank);
  Zone zone = aliases.getZone(object);
  zoneWriters[static_cast<unsigned>(zone)].narrow(gap, rank, base);
  const AliasInfo::Group &group = aliases.getGroup(object);
  if (group.capturePoint && zone <= Zone::NoAliasArguments)
    capturedWriters.narrow(gap, rank, base,
                           rankAtStart[group.capturePoint->getSegment()]);
  if (group.hasMerges)
    narrow({Shelf::Group, aliases.getLeader(object), true}, base);
  if (aliases.isMerge(object))
    narrow({Shelf::Group, aliases.getLeader(object), false}, base);
  narrow({Shelf::Object, object, 0}, base);
  narrow({isNarrow(span) ? Shelf::WideOnBase : Shelf::Base, base, 0});
  if (isNarrow(span) && !span.empty())
    for (int64_t granule : getGranules(span))
      narrow({Shelf::Granule, base, granule});
  return gap;
}

MemoryAccess *
WriterIndex::skipUnrelated(MemoryAccess *version,
                           const ClobberWalker::Query &query) const {
  Rank rank = ranks.lookup(version);
  Gap gap = findGap(rank, query);
  while (rank != 0) {
    const Version &current = versions[rank];
    if (current.jump >= gap.before && current.jumpReach < gap.after)
      rank = current.jump;
    else if (current.parent >= gap.before && current.parentReach < gap.after)
      rank = current.parent;
    else
      break;
  }
  return versions[rank].access;
}
