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

AccessIndex::AccessIndex(MemorySSA &ssa, SegmentId first, SegmentId last)
    : ssa(ssa), first(first), last(last) {
  for (const MemoryAccess &access : ssa.getGraph().getAccesses(first, last))
    if (access.getOp())
      add(access);
}

void AccessIndex::add(const MemoryAccess &access) {
  for (const Footprint &footprint : access.getFootprints())
    byObject[footprint.object].push_back({&access, &footprint});
  if (access.mayStop() ||
      access.may(Behavior::Synchronizes | Behavior::Converges))
    stops.push_back({&access, nullptr});
  if (access.may(Behavior::Synchronizes))
    synchronizations.push_back({&access, nullptr});
  if (mayBeStackMark(access))
    stackMarks.push_back({&access, nullptr});
}

ArrayRef<Entry> AccessIndex::getEntries(ObjectId object) const {
  auto entries = byObject.find(object);
  return entries != byObject.end() ? entries->second : ArrayRef<Entry>();
}

ArrayRef<Entry> AccessIndex::getEntries(ObjectId object, Window window) const {
  return slice(getEntries(object), window);
}

bool AccessIndex::mayStop(Window window) const {
  return !slice(stops, window).empty();
}

bool AccessIndex::maySynchronize(Window window) const {
  return !slice(synchronizations, window).empty();
}

bool AccessIndex::mayMarkStack(Window window) const {
  return !slice(stackMarks, window).empty();
}

const MemoryAccess *AccessIndex::findLast(Footprint bytes, Window window,
                                          bool byName) {
  if (!window.begin->isBefore(*window.end))
    return nullptr;
  if (!conflicts)
    conflicts.emplace(ssa, first, last,
                      ConflictIndex::Writes | ConflictIndex::Reads);
  bytes.tag = 0;
  auto hasNoOp = [](const MemoryAccess &access) { return !access.getOp(); };
  return conflicts->findNearest({bytes, *window.end, byName, !byName, hasNoOp},
                                *window.end,
                                static_cast<const MemoryAccess &>(
                                    *std::prev(window.begin->getIterator())));
}

const Entry *AccessIndex::findLastNamed(const Footprint &bytes, Window window) {
  const MemoryAccess *found = findLast(bytes, window, /*byName=*/true);
  return found ? getEntries(bytes.object, {found, window.end}).begin()
               : nullptr;
}

bool AccessIndex::mayTouchByAlias(const Footprint &bytes, Window window) {
  return findLast(bytes, window, /*byName=*/false);
}
