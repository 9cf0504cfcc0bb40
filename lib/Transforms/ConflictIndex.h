//===- ConflictIndex.h - Who else touches these bytes ---------------------===//
//
// Finds the nearest accesses, in the order of the graph, that may read or write
// some bytes or let the caller see them. Each access is filed under all that it
// may reach, so a search looks at few that turn out not to matter.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_CONFLICTINDEX_H
#define MEMSSA_LIB_TRANSFORMS_CONFLICTINDEX_H

#include "memssa/Analysis/MemorySSA.h"

namespace mlir::memssa {

class ConflictIndex {
public:
  enum class Kind : uint8_t { Writes, All };

  /// Covers the accesses of the segments from `first` to `last`.
  ConflictIndex(MemorySSA &ssa, SegmentId first, SegmentId last,
                Kind kind = Kind::All);

  /// Each end is null if there is no conflict on that side.
  struct Gap {
    bool contains(SegmentId first, SegmentId last) const {
      return (!before || before->getSegment() < first) &&
             (!after || after->getSegment() > last);
    }
    /// Whether it is also the gap around `point`, which comes after its own.
    bool reaches(const MemoryAccess &point) const {
      return !after || point.isBefore(*after);
    }

    const MemoryAccess *before = nullptr, *after = nullptr;
  };

  /// The nearest conflicts around `point`, other than `point` and the accesses
  /// that are `isOwn`. The values on which `bytes` depend must not change.
  Gap findGap(const Footprint &bytes, const MemoryAccess &point,
              function_ref<bool(const MemoryAccess &)> isOwn = nullptr) const;

private:
  struct Entry {
    const MemoryAccess *access;
    /// Null for what the access reaches without naming it.
    const Footprint *footprint;
    /// The first and, in that entry, the last of a run with the same base.
    uint32_t runBegin, runLast;
  };
  using Entries = SmallVector<Entry, 1>;
  enum class Shelf : uint8_t { Group, Object, Base, WideOnBase, Granule };
  using Key = std::tuple<Shelf, uint32_t, int64_t>;
  using EntriesByTag = llvm::SmallDenseMap<TagId, Entries, 2>;
  class Search;

  static void add(Entries &entries, const MemoryAccess &access,
                  const Footprint *footprint);
  template <typename Visitor>
  void forEachUnnamed(const MemoryAccess &access, Visitor visit) const;
  void file(const Reach &reach, const MemoryAccess &access,
            const Footprint *footprint);
  void file(const MemoryAccess &access, const Footprint &footprint);

  MemoryGraph &graph;
  AliasInfo &aliases;
  SegmentId lastSegment;
  Kind kind;
  std::array<EntriesByTag, kNumZones> zones;
  EntriesByTag captured;
  SmallVector<const MemoryAccess *, 0> stackMarks;
  DenseMap<Key, Entries> shelves;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_CONFLICTINDEX_H
