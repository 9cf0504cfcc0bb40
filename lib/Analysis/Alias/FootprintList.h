//===- FootprintList.h - The nearest footprint that matters ---------------===//
//
// Footprints in the order of their accesses, with a search for the nearest one
// that may overlap some bytes. It starts out as a scan. Once scans have cost as
// much as sorting, the list builds a tree in which alike footprints lie
// together: by tag, by object or base, and by offset. Each node summarises its
// footprints and lists them in order, so a search passes all of a node that
// cannot overlap at once, and finds the nearest of any other by bisection.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_ALIAS_FOOTPRINTLIST_H
#define MEMSSA_LIB_ANALYSIS_ALIAS_FOOTPRINTLIST_H

#include "memssa/Analysis/MemoryGraph.h"

namespace mlir::memssa {

class FootprintList {
public:
  /// How the footprints that a search wants relate to its bytes. It passes over
  /// the others.
  enum class Relation : uint8_t { SameBase, OtherBase, OtherObject };

  struct Entry {
    const MemoryAccess *access;
    /// Null for what the access reaches without naming it.
    const Footprint *footprint;
    /// Any point, by which a search can filter.
    const MemoryAccess *time;
    /// See `WriteLabeller`.
    uint32_t label;
  };

  struct Search {
    const Footprint &bytes;
    /// Decides on the entries that the list cannot rule out.
    function_ref<bool(const Entry &)> matches;
    /// It finds the nearest match between these two, and makes that the
    /// `limit`. If that comes before `from`, it goes backwards.
    const MemoryAccess *from, *limit;
    /// The times that it wants, with both ends.
    const MemoryAccess *earliest, *latest;
    uint32_t ignoredLabel;
  };

  explicit FootprintList(Relation relation);
  FootprintList(FootprintList &&) noexcept;
  ~FootprintList();

  /// Entries must come in order, and before any search.
  void add(Entry entry);
  void narrow(Search &search, MemoryGraph &graph);

private:
  class Tree;

  /// What tells the entries that `relation` wants from the others.
  uint32_t getOwner(const Footprint *footprint) const;
  bool matches(const Entry &entry, const Search &search) const;

  SmallVector<Entry, 4> entries;
  std::unique_ptr<Tree> tree;
  size_t numMisses = 0;
  Relation relation;
  bool hasOneOwner = true;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_ALIAS_FOOTPRINTLIST_H
