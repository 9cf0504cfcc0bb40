//===- AccessIndex.h - What a stretch of code touches ---------------------===//
//
// MemorySSA finds the last write of some bytes. To move a write, one must also
// know of the reads that it would pass, and of where control may stop. Alias
// tags are ignored, as a moved write changes the type of memory.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_ALIAS_ACCESSINDEX_H
#define MEMSSA_LIB_ANALYSIS_ALIAS_ACCESSINDEX_H

#include "memssa/Analysis/ConflictIndex.h"

namespace mlir::memssa {

/// The accesses from `begin` up to but not including `end`, in the order of the
/// graph.
struct Window {
  const MemoryAccess *begin;
  const MemoryAccess *end;
};

/// It lasts until the next update.
class AccessIndex {
public:
  struct Entry {
    const MemoryAccess *access;
    const Footprint *footprint;
  };

  /// Covers the segments from `first` to `last`, in which windows must lie.
  AccessIndex(MemorySSA &ssa, SegmentId first, SegmentId last);

  /// The footprints that name `object`, in order.
  ArrayRef<Entry> getEntries(ObjectId object) const;
  ArrayRef<Entry> getEntries(ObjectId object, Window window) const;

  /// An entry of the last access in `window` that names the object of `bytes`
  /// and may overlap them, or null.
  const Entry *findLastNamed(const Footprint &bytes, Window window);
  /// Whether `window` may touch `bytes` without naming their object.
  bool mayTouchByAlias(const Footprint &bytes, Window window);

  /// Whether control may get no further than an op in `window`, or another
  /// thread may learn that it got there.
  bool mayStop(Window window) const;
  /// Whether `window` may hand memory to another thread.
  bool maySynchronize(Window window) const;
  /// Whether `window` may set or restore a mark that ends stack objects.
  bool mayMarkStack(Window window) const;

private:
  using Entries = SmallVector<Entry, 0>;

  void add(const MemoryAccess &access);
  const MemoryAccess *findLast(Footprint bytes, Window window, bool byName);

  MemorySSA &ssa;
  SegmentId first, last;
  /// It is built on first use.
  std::optional<ConflictIndex> conflicts;
  DenseMap<ObjectId, SmallVector<Entry, 2>> byObject;
  Entries stops, synchronizations, stackMarks;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_ALIAS_ACCESSINDEX_H
