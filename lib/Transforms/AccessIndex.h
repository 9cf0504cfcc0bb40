//===- AccessIndex.h - What a stretch of code touches ---------------------===//
//
// MemorySSA finds the last write of some bytes. To move a write, one must also
// know of the reads that it would pass. This files the accesses by object and
// by zone, so that a query looks only at those that may matter to its bytes.
// Alias tags are ignored, as a moved write changes the type of memory.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_ACCESSINDEX_H
#define MEMSSA_LIB_TRANSFORMS_ACCESSINDEX_H

#include "SummaryTree.h"
#include "memssa/Analysis/MemorySSA.h"

namespace mlir::memssa {

/// The accesses from `begin` up to but not including `end`, in the order of the
/// graph.
struct Window {
  const MemoryAccess *begin;
  const MemoryAccess *end;
};

/// No model describes `stacksave` or `stackrestore` as more than an op that
/// must stay and gives or takes a pointer.
bool mayBeStackMark(const MemoryAccess &access);

/// It lasts until the next update.
class AccessIndex {
public:
  struct Entry {
    const MemoryAccess *access;
    const Footprint *footprint;
  };

  explicit AccessIndex(MemorySSA &ssa);

  /// The footprints that name `object`, in order.
  ArrayRef<Entry> getEntries(ObjectId object) const;
  ArrayRef<Entry> getEntries(ObjectId object, Window window) const;

  /// The last footprint in `window` that names the object of `bytes` and may
  /// overlap them, or null.
  const Entry *findLastNamed(const Footprint &bytes, Window window);
  /// Whether `window` may touch `bytes` without naming their object.
  bool mayTouchByAlias(const Footprint &bytes, Window window) const;

  /// Whether control may get no further than an op in `window`, or another
  /// thread may learn that it got there.
  bool mayStop(Window window) const;
  /// Whether `window` may set or restore a mark that ends stack objects.
  bool mayMarkStack(Window window) const;

private:
  /// Where some footprints of one object lie.
  struct Hull {
    Hull join(const Hull &other) const;
    bool mayOverlap(const Footprint &bytes) const;

    Interval bounds;
    /// Their common base, if they have one, and their span on it.
    std::optional<BaseId> base;
    Interval span;
  };
  using Entries = SmallVector<Entry, 0>;

  void add(const MemoryAccess &access);
  bool mayAlias(const Entry &entry, const Footprint &bytes,
                Window window) const;

  AliasInfo &aliases;
  SmallVector<Entries, 0> byObject;
  DenseMap<ObjectId, SummaryTree<Hull>> hulls;
  /// The footprints that a pointer to another object may overlap.
  std::array<Entries, kNumZones> byZone;
  /// Accesses without their footprints: those that touch shared memory by no
  /// name, and those that touch private memory too.
  Entries touchingShared, touchingPrivate;
  Entries stops, stackMarks;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_ACCESSINDEX_H
