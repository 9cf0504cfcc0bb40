//===- WriterIndex.h - Skip over unrelated versions -----------------------===//
//
// Ranks the versions in order. Every path from a version up to its immediate
// dominator stays within a range of ranks. If no def in that range may write
// the bytes in question, a walk can go straight to the dominator, and with jump
// pointers it passes any number of those in O(log n).
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_MEMORYSSA_WRITERINDEX_H
#define MEMSSA_LIB_ANALYSIS_MEMORYSSA_WRITERINDEX_H

#include "Support/AncestorTree.h"
#include "memssa/Analysis/ClobberWalker.h"
#include "memssa/Analysis/ConflictIndex.h"

namespace mlir::memssa {

class WriterIndex {
public:
  WriterIndex(MemorySSA &ssa, WriteLabeller getLabel);

  /// A dominator of `version`, or itself, with no write of the bytes between
  /// that the index knows of. It may have been erased since.
  MemoryAccess *skipUnrelated(MemoryAccess *version,
                              const ClobberWalker::Query &query);
  /// True only if some path from the dominator of `phi` to it may write the
  /// bytes, which makes it their clobber.
  bool mergesWrite(const MemoryAccess &phi, const ClobberWalker::Query &query);

private:
  using Rank = uint32_t;

  struct Version {
    MemoryAccess *access;
    /// Its parent is the nearest dominator, which an irreducible cycle may
    /// hide.
    bool isParentNearest;
  };

  /// The last writer at or before a rank, and the next one in its cycle or else
  /// the rank after that cycle. None lies between them.
  struct Gap {
    Rank before = 0, after = 0;
  };

  void linkDominators(MemorySSA &ssa);

  Rank findDominatorOfEntries(MemorySSA &ssa, SegmentId first,
                              SegmentId last) const;
  Rank getLastRank(SegmentId header) const;
  Gap findGap(Rank rank, const ClobberWalker::Query &query);
  void linkOnwards();
  bool leadsTo(SegmentId from, SegmentId to);

  MemoryGraph &graph;
  const FlowGraph &flow;
  ConflictIndex writers;
  SmallVector<Version, 0> versions;
  /// Its summaries are the highest rank on a path up to the parent.
  AncestorTree<Rank> dominators;
  DenseMap<const MemoryAccess *, Rank> ranks;
  /// The last version up to the start of each segment.
  SmallVector<Rank, 0> rankAtStart;
  /// One later segment that each leads to, numbered from the end. It is built
  /// on first use.
  std::optional<AncestorTree<>> onwards;
  /// The legs of one walk mostly lie in one gap.
  std::tuple<MemoryLocation, Interval, TagId, uint32_t> lastBytes;
  Gap lastGap;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_MEMORYSSA_WRITERINDEX_H
