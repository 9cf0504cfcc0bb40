//===- ClobberWalker.h - The last write to some bytes ---------------------===//
//
// The *clobber* of some bytes at some point is the nearest version that
// dominates the point and after which nothing may write them. It is a def that
// may write them, a phi whose paths have different answers, or live-on-entry.
//
// There is no limit on a walk. Answers are cached, and once walks have cost as
// much as it takes to index the writers, the walker does so and from then on
// skips unrelated defs and phis in O(log n).
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_ANALYSIS_CLOBBERWALKER_H
#define MEMSSA_ANALYSIS_CLOBBERWALKER_H

#include "memssa/Analysis/ConflictIndex.h"

namespace mlir::memssa {

class WriterIndex;

class ClobberWalker {
public:
  /// Some bytes, named in terms of the values at the start of a walk.
  struct Query {
    Footprint bytes;
    /// The last segment that defines one of those values.
    SegmentId definedIn;
    /// The same for the root and the base alone. Above `definedIn`, these still
    /// set the bytes apart from those of other writes.
    SegmentId rootDefinedIn, baseDefinedIn;
    /// A walk may or may not stop at the defs that this lets it ignore.
    uint32_t ignoredLabel = 0;

    std::array<SegmentId, 3> getDefinitions() const {
      return {definedIn, rootDefinedIn, baseDefinedIn};
    }
  };

  /// Prefer `MemorySSA::getWalker`. That walker follows edits, whereas an edit
  /// outdates any other. `getLabel` must outlive it.
  explicit ClobberWalker(MemorySSA &ssa, WriteLabeller getLabel = nullptr);
  ~ClobberWalker();

  Query getQuery(const Footprint &bytes, Tags tags = Tags::Trust) const;

  /// The clobber of all that a def or use accesses. That is its defining access
  /// if it does not name all of those bytes.
  MemoryAccess *getClobber(const MemoryAccess &access);
  /// The clobber just after `version`.
  MemoryAccess *getClobber(MemoryAccess *version, const Query &query);

  /// The clobber of `bytes` just before `access`.
  MemoryAccess *getClobber(const MemoryAccess &access, const Footprint &bytes,
                           Tags tags);

  /// One leg of a walk: the nearest version from `version` upwards that is a
  /// def that may write the bytes, a phi that may lead to one, live-on-entry,
  /// or before `stop`.
  MemoryAccess *findWriter(MemoryAccess *version, const Query &query,
                           const MemoryAccess *stop = nullptr);
  /// Whether the bytes may be other bytes on the far side of `phi`.
  bool isRenamedAt(const MemoryAccess &phi, const Query &query) const;

  bool mayWrite(const MemoryAccess &def, const Footprint &bytes,
                Tags tags = Tags::Trust) const;

  /// How many versions the walks have looked at so far.
  uint64_t getNumSteps() const { return numSteps; }

private:
  friend class MemorySSA;
  friend class PendingEdits;

  void catchUp() const {
    ssa.link();
    ssa.getAliasInfo();
  }
  /// Notes that `def` is new, is gone, or writes other bytes than it did.
  void noteEdit(const MemoryAccess &def);
  void dropIndex();
  bool isIndexed(const Footprint &bytes);

  MemorySSA &ssa;
  MemoryGraph &graph;
  AliasInfo &aliases;
  WriteLabeller getLabel;
  std::unique_ptr<WriterIndex> index;
  /// The defs that have changed since the index was built.
  SmallVector<const MemoryAccess *, 0> edited;
  /// It holds accesses that have left the list, and whose labels are not
  /// renewed.
  bool indexesErased = false;
  using CacheKey =
      std::tuple<MemoryAccess *, MemoryLocation, Interval, TagId, SegmentId>;
  DenseMap<CacheKey, MemoryAccess *> clobbers;
  uint64_t numSteps = 0, numWasted = 0;
};

} // namespace mlir::memssa

#endif // MEMSSA_ANALYSIS_CLOBBERWALKER_H
