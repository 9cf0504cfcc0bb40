//===- AccessIndex.cpp - What a stretch of code touches -------------------===//

#include "AccessIndex.h"

using namespace mlir;
using namespace mlir::memssa;

using Entry = AccessIndex::Entry;

static ArrayRef<Entry> slice(ArrayRef<Entry> entries, Window window) {
  auto find = [&](const MemoryAccess *access) {
    return llvm::partition_point(entries, [&](const Entry &entry) {
      return entry.access->isBefore(*access);
    });
  };
  const Entry *begin = find(window.begin);
  return {begin, std::max(begin, find(window.end))};
}

bool memssa::mayBeStackMark(const MemoryAccess &access) {
  auto isRawPointer = [](Type type) {
    return mayBePointer(type) && !isa<BaseMemRefType>(type);
  };
  return access.getBehavior() == Behavior::Observable &&
         access.getFootprints().empty() &&
         (llvm::any_of(access.getOp()->getOperandTypes(), isRawPointer) ||
          llvm::any_of(access.getOp()->getResultTypes(), isRawPointer));
}

AccessIndex::AccessIndex(MemorySSA &ssa) : aliases(ssa.getAliasInfo()) {
  MemoryGraph &graph = ssa.getGraph();
  byObject.resize(graph.getAddresses().getNumObjects());
  for (const MemoryAccess &access : graph.getAccesses())
    if (access.getOp())
      add(access);
}

void AccessIndex::add(const MemoryAccess &access) {
  for (const Footprint &footprint : access.getFootprints()) {
    ObjectId object = footprint.object;
    byObject[object].push_back({&access, &footprint});
    if (!aliases.getReach(object, access).empty())
      byZone[static_cast<unsigned>(aliases.getZone(object))].push_back(
          {&access, &footprint});
  }
  if (access.readsEverything() || access.writesEverything() ||
      access.may(Behavior::Converges))
    touchingPrivate.push_back({&access, nullptr});
  else if (access.may(Behavior::ReadsShared | Behavior::WritesShared))
    touchingShared.push_back({&access, nullptr});
  if (access.may(Behavior::MayUnwind | Behavior::MayNotReturn |
                 Behavior::MayLoop | Behavior::NeverReturns |
                 Behavior::Synchronizes | Behavior::Converges))
    stops.push_back({&access, nullptr});
  if (mayBeStackMark(access))
    stackMarks.push_back({&access, nullptr});
}

ArrayRef<Entry> AccessIndex::getEntries(ObjectId object) const {
  return object < byObject.size() ? byObject[object] : ArrayRef<Entry>();
}

ArrayRef<Entry> AccessIndex::getEntries(ObjectId object, Window window) const {
  return slice(getEntries(object), window);
}

bool AccessIndex::mayStop(Window window) const {
  return !slice(stops, window).empty();
}

bool AccessIndex::mayMarkStack(Window window) const {
  return !slice(stackMarks, window).empty();
}

AccessIndex::Hull AccessIndex::Hull::join(const Hull &other) const {
  auto enclose = [](Interval a, Interval b) {
    return Interval{std::min(a.begin, b.begin), std::max(a.end, b.end)};
  };
  return {enclose(bounds, other.bounds),
          base == other.base ? base : std::nullopt, enclose(span, other.span)};
}

bool AccessIndex::Hull::mayOverlap(const Footprint &bytes) const {
  return bounds.overlaps(bytes.bounds) &&
         (base != bytes.location.base || span.overlaps(bytes.location.span));
}

bool AccessIndex::mayAlias(const Entry &entry, const Footprint &bytes,
                           Window window) const {
  Footprint untagged = bytes;
  untagged.tag = 0;
  return aliases.mayAlias(*entry.footprint, *entry.access, untagged,
                          *window.end);
}

const Entry *AccessIndex::findLastNamed(const Footprint &bytes, Window window) {
  ArrayRef<Entry> all = getEntries(bytes.object), part = slice(all, window);
  if (part.empty())
    return nullptr;
  auto tree = hulls.find(bytes.object);
  if (tree == hulls.end()) {
    auto getHull = [](const Entry &entry) {
      const MemoryLocation &location = entry.footprint->location;
      return Hull{entry.footprint->bounds, location.base, location.span};
    };
    tree = hulls.try_emplace(bytes.object, llvm::map_to_vector<0>(all, getHull))
               .first;
  }
  std::optional<size_t> found = tree->second.findLast(
      part.begin() - all.begin(), part.end() - all.begin(),
      [&](const Hull &hull) { return hull.mayOverlap(bytes); },
      [&](size_t index) { return mayAlias(all[index], bytes, window); });
  return found ? &all[*found] : nullptr;
}

bool AccessIndex::mayTouchByAlias(const Footprint &bytes, Window window) const {
  ObjectId object = bytes.object;
  auto reaches = [&](const Entry &entry) {
    return aliases.contains(aliases.getUnnamedReads(*entry.access), object) ||
           aliases.contains(aliases.getUnnamedWrites(*entry.access), object);
  };
  // If any of these reaches the object, the last does.
  ArrayRef<Entry> shared = slice(touchingShared, window);
  if ((!shared.empty() && reaches(shared.back())) ||
      llvm::any_of(slice(touchingPrivate, window), reaches))
    return true;

  Reach reach = aliases.getReach(object, *window.end);
  reach.zones |= reach.capturedIn;
  if (reach.inGroup != Reach::InGroup::Nothing)
    reach.zones |=
        {Zone::Foreign, Zone::Arguments, aliases.getGroup(object).zone};
  auto overlaps = [&](const Entry &entry) {
    return entry.footprint->object != object && mayAlias(entry, bytes, window);
  };
  return llvm::any_of(llvm::seq(kNumZones), [&](unsigned zone) {
    return reach.zones.contains(static_cast<Zone>(zone)) &&
           llvm::any_of(slice(byZone[zone], window), overlaps);
  });
}
