//===- WriterIndex.h - Leap over unrelated versions -----------------------===//
//
// Ranks the versions in order, and files each def under all that it may write.
// Every path from a version up to its immediate dominator stays within a range
// of ranks. If no def in that range is filed under the bytes in question, a
// walk can go straight to the dominator, and with jump pointers it passes any
// number of those in O(log n).
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_WRITERINDEX_H
#define MEMSSA_LIB_ANALYSIS_WRITERINDEX_H

#include "memssa/Analysis/ClobberWalker.h"

namespace mlir::memssa {

class WriterIndex {
public:
  explicit WriterIndex(MemorySSA &ssa);

  /// A dominator of `version`, or itself, with no write of the bytes between.
  MemoryAccess *skipUnrelated(MemoryAccess *version,
                              const ClobberWalker::Query &query) const;

private:
  using Rank = uint32_t;

  struct Version {
    MemoryAccess *access;
    /// The immediate dominator, and a further one chosen as in a skew-binary
    /// random-access list.
    Rank parent, jump;
    /// The highest rank on a path up to each of them.
    Rank parentReach, jumpReach;
    uint32_t depth;
  };

  /// The nearest writers at or before a rank, and after it.
  struct Gap {
    void narrow(Rank writer, Rank rank) {
      if (writer <= rank)
        before = std::max(before, writer);
      else
        after = std::min(after, writer);
    }
    Rank before = 0, after = ~Rank(0);
  };

  /// Ranks in order, from which those of one base can be left out in O(1).
  class WriterList {
  public:
    void add(Rank rank, BaseId base = kNoBase);
    void narrow(Gap &gap, Rank rank, BaseId except = kNoBase,
                Rank first = 0) const;

  private:
    static constexpr BaseId kNoBase = ~BaseId(0);
    struct Entry {
      Rank rank;
      BaseId base;
      /// The first and, in that entry, the last of a run with the same base.
      uint32_t runBegin, runLast;
    };
    SmallVector<Entry, 1> entries;
  };

  enum class Shelf : uint8_t { Group, Object, Base, WideOnBase, Granule };
  using Key = std::tuple<Shelf, uint32_t, int64_t>;

  void linkDominators(MemorySSA &ssa);
  Rank findCommonDominator(Rank a, Rank b) const;
  void file(const Reach &reach, Rank rank, const Footprint *footprint);
  void file(const Footprint &footprint, Rank rank);
  Gap findGap(Rank rank, const ClobberWalker::Query &query) const;

  AliasInfo &aliases;
  SmallVector<Version, 0> versions;
  DenseMap<const MemoryAccess *, Rank> ranks;
  /// The last version up to the start of each segment.
  SmallVector<Rank, 0> rankAtStart;
  std::array<WriterList, kNumZones> zoneWriters;
  WriterList capturedWriters;
  DenseMap<Key, WriterList> writers;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_WRITERINDEX_H
