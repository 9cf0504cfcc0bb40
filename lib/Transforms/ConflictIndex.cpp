//===- ConflictIndex.cpp - Who else touches these bytes -------------------===//

#include "ConflictIndex.h"

#include "AccessIndex.h"

using namespace mlir;
using namespace mlir::memssa;

/// An access of up to `kMaxNarrowSize` bytes is filed under each granule that
/// it touches, and a wider one under its whole base.
static constexpr int64_t kGranuleSize = 16;
static constexpr int64_t kMaxNarrowSize = 256;

static bool isNarrow(Interval span) { return span.size() <= kMaxNarrowSize; }

static auto getGranules(Interval span) {
  int64_t first = llvm::divideFloorSigned(span.begin, kGranuleSize);
  return llvm::seq(
      first, std::max(first, llvm::divideCeilSigned(span.end, kGranuleSize)));
}

/// Whether `object` may be on the stack but outside the fixed frame, so that a
/// store to it cannot be put off: `a = alloca(n); *a = 1; stackrestore(s);`
static bool mayEndAtStackMark(const Object &object) {
  if (object.kind != Object::Kind::Stack)
    return object.kind == Object::Kind::Merge ||
           object.kind == Object::Kind::Unknown;
  return object.origin &&
         (object.origin->getSegment() != 0 || !object.extent.isDense() ||
          !object.extent.span.isFinite());
}

/// Calls `visit` with all that `access` reaches besides its footprints.
template <typename Visitor>
void ConflictIndex::forEachUnnamed(const MemoryAccess &access,
                                   Visitor visit) const {
  if (access.getBehavior() == Behavior::None && !access.isExit())
    return;
  visit(aliases.getUnnamedWrites(access));
  if (kind == Kind::Writes)
    return;
  visit(aliases.getUnnamedReads(access));
  // A handler in the caller sees a store that has not been put off:
  //   for (;;) { ++*p; mayThrow(); }
  if (access.isExit() ||
      access.may(Behavior::MayUnwind | Behavior::MayNotReturn))
    visit(aliases.getVisible(access));
}

void ConflictIndex::add(Entries &entries, const MemoryAccess &access,
                        const Footprint *footprint) {
  const Entry *last = entries.empty() ? nullptr : &entries.back();
  if (last && last->access == &access && last->footprint == footprint)
    return;
  uint32_t position = entries.size();
  bool continuesRun =
      last && last->footprint && footprint &&
      last->footprint->location.base == footprint->location.base;
  uint32_t runBegin = continuesRun ? last->runBegin : position;
  entries.push_back({&access, footprint, runBegin, position});
  entries[runBegin].runLast = position;
}

ConflictIndex::ConflictIndex(MemorySSA &ssa, SegmentId first, SegmentId last,
                             Kind kind)
    : graph(ssa.getGraph()), aliases(ssa.getAliasInfo()), lastSegment(last),
      kind(kind) {
  for (const MemoryAccess &access : graph.getAccesses(first, last)) {
    if (kind == Kind::All && mayBeStackMark(access))
      stackMarks.push_back(&access);
    forEachUnnamed(access,
                   [&](const Reach &reach) { file(reach, access, nullptr); });
    for (const Footprint &footprint : access.getFootprints()) {
      if (kind == Kind::Writes && footprint.isRead())
        continue;
      file(aliases.getReach(footprint.object, access), access, &footprint);
      file(access, footprint);
    }
  }
}

void ConflictIndex::file(const Reach &reach, const MemoryAccess &access,
                         const Footprint *footprint) {
  if (reach.empty())
    return;
  TagId tag = footprint ? footprint->tag : 0;
  for (auto [zone, byTag] : llvm::enumerate(zones))
    if (reach.zones.contains(static_cast<Zone>(zone)))
      add(byTag[tag], access, footprint);
  if (!reach.capturedIn.empty())
    add(captured[tag], access, footprint);
  if (reach.inGroup != Reach::InGroup::Nothing)
    add(shelves[{Shelf::Group, reach.group,
                 reach.inGroup == Reach::InGroup::All}],
        access, footprint);
}

void ConflictIndex::file(const MemoryAccess &access,
                         const Footprint &footprint) {
  const auto &[base, shape, span] = footprint.location;
  add(shelves[{Shelf::Object, footprint.object, 0}], access, &footprint);
  add(shelves[{Shelf::Base, base, 0}], access, &footprint);
  if (!isNarrow(span))
    add(shelves[{Shelf::WideOnBase, base, 0}], access, &footprint);
  else
    for (int64_t granule : getGranules(span))
      add(shelves[{Shelf::Granule, base, granule}], access, &footprint);
}

/// Narrows a gap by one list of entries after another.
class ConflictIndex::Search {
public:
  Search(const ConflictIndex &index, const Footprint &bytes,
         const MemoryAccess &point,
         function_ref<bool(const MemoryAccess &)> isOwn)
      : index(index), bytes(bytes), point(point), isOwn(isOwn) {}

  /// With `otherBases`, passes over the base of the bytes in O(1) per run.
  void narrow(ArrayRef<Entry> entries, bool otherBases) {
    auto isLeftOut = [&](const Entry &entry) {
      return otherBases && entry.footprint &&
             entry.footprint->location.base == bytes.location.base;
    };
    size_t start = llvm::partition_point(entries,
                                         [&](const Entry &entry) {
                                           return entry.access->isBefore(point);
                                         }) -
                   entries.begin();
    for (size_t i = start; i < entries.size(); ++i) {
      if (gap.after && !entries[i].access->isBefore(*gap.after))
        break;
      if (isLeftOut(entries[i]))
        i = entries[entries[i].runBegin].runLast;
      else if (conflicts(entries[i]))
        gap.after = entries[i].access;
    }
    for (size_t i = start; i-- != 0;) {
      if (gap.before && !gap.before->isBefore(*entries[i].access))
        break;
      if (isLeftOut(entries[i]))
        i = entries[i].runBegin;
      else if (conflicts(entries[i]))
        gap.before = entries[i].access;
    }
  }

  void narrow(const EntriesByTag &byTag) {
    for (const auto &[tag, entries] : byTag)
      if (!index.graph.getModels().areDisjoint(tag, bytes.tag))
        narrow(entries, /*otherBases=*/true);
  }

  void narrow(Key key) {
    if (auto shelf = index.shelves.find(key); shelf != index.shelves.end())
      narrow(shelf->second, /*otherBases=*/std::get<Shelf>(key) < Shelf::Base);
  }

  /// For accesses that all conflict. It must come first.
  void startWith(ArrayRef<const MemoryAccess *> accesses) {
    const auto *next =
        llvm::partition_point(accesses, [&](const MemoryAccess *access) {
          return access->isBefore(point);
        });
    if (next != accesses.begin())
      gap.before = next[-1];
    if (next != accesses.end())
      gap.after = *next;
  }

  Gap gap;

private:
  bool conflicts(const Entry &entry) const {
    const MemoryAccess &access = *entry.access;
    if (&access == &point)
      return false;
    if (entry.footprint)
      return index.aliases.mayAlias(*entry.footprint, access, bytes,
                                    index.graph.getEnd()) &&
             !(isOwn && isOwn(access));
    bool isReached = false;
    index.forEachUnnamed(access, [&](const Reach &reach) {
      isReached |= index.aliases.contains(reach, bytes.object);
    });
    return isReached;
  }

  const ConflictIndex &index;
  const Footprint &bytes;
  const MemoryAccess &point;
  function_ref<bool(const MemoryAccess &)> isOwn;
};

ConflictIndex::Gap
ConflictIndex::findGap(const Footprint &bytes, const MemoryAccess &point,
                       function_ref<bool(const MemoryAccess &)> isOwn) const {
  Search search(*this, bytes, point, isOwn);
  ObjectId object = bytes.object;
  Zone zone = aliases.getZone(object);
  const AliasInfo::Group &group = aliases.getGroup(object);
  if (mayEndAtStackMark(graph.getObject(object)))
    search.startWith(stackMarks);
  search.narrow(zones[static_cast<unsigned>(zone)]);
  if (group.capturePoint && zone <= Zone::NoAliasArguments &&
      group.capturePoint->getSegment() <= lastSegment)
    search.narrow(captured);
  if (group.hasMerges)
    search.narrow({Shelf::Group, aliases.getLeader(object), true});
  if (aliases.isMerge(object))
    search.narrow({Shelf::Group, aliases.getLeader(object), false});
  search.narrow({Shelf::Object, object, 0});

  const auto &[base, shape, span] = bytes.location;
  search.narrow({isNarrow(span) ? Shelf::WideOnBase : Shelf::Base, base, 0});
  if (isNarrow(span))
    for (int64_t granule : getGranules(span))
      search.narrow({Shelf::Granule, base, granule});
  return search.gap;
}
