//===- TagOrder.h - All tags that one tag may alias -----------------------===//
//
// Ranks a set of alias tags such that those which are not disjoint from any
// given tag are a few ranges, and finds these without comparing all pairs.
//
// The ranks follow the tags' paths (see `AliasTags::getPath`), so the tags
// below a type are one range, and those above it one each. Only tags without a
// path, and those that share a scope with the given one, are asked one by one.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_ALIAS_TAGORDER_H
#define MEMSSA_LIB_ANALYSIS_ALIAS_TAGORDER_H

#include "Support/SharedBitSet.h"
#include "memssa/Analysis/ModelCache.h"

namespace mlir::memssa {

class TagOrder {
public:
  /// `tags` may repeat.
  TagOrder(ModelCache &models, ArrayRef<TagId> tags);

  uint32_t size() const { return entries.size(); }
  /// `tag` must be in the set.
  uint32_t getRank(TagId tag) const { return ranks.at(tag); }
  /// The ranks of the tags that may alias `tag`, in order. It need not be in
  /// the set. The result lasts until the next call.
  ArrayRef<BitRange> getAliasing(TagId tag);

private:
  /// From the root down, with steps numbered as they are first met.
  using Path = SmallVector<uint32_t, 4>;
  struct Entry {
    TagId tag;
    std::optional<Path> path;
  };
  using RanksByScope = DenseMap<Attribute, SmallVector<uint32_t, 1>>;

  std::optional<Path> getPath(TagId tag);
  BitRange findRanks(ArrayRef<uint32_t> prefix, bool withLonger) const;
  SmallVector<BitRange> findRelated(const Path &path) const;
  SmallVector<uint32_t> findDisjoint(TagId tag, bool hasPath);

  ModelCache &models;
  bool usesPaths = false;
  /// Those without a path come first.
  SmallVector<Entry, 0> entries;
  uint32_t numWithoutPath = 0;
  DenseMap<TagId, uint32_t> ranks;
  DenseMap<AliasTags::Step, uint32_t> steps;
  RanksByScope inScope, outOfScope;
  DenseMap<TagId, SmallVector<BitRange, 2>> aliasing;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_ALIAS_TAGORDER_H
