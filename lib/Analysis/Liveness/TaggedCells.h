//===- TaggedCells.h - The cells that a tagged read can hit ---------------===//
//
// A cell has the tags of all candidates that store to it. Those count, and not
// the tags of their killers:
//   *(int *)p = 1; use(*(int *)q); *(float *)p = 2;
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_LIVENESS_TAGGEDCELLS_H
#define MEMSSA_LIB_ANALYSIS_LIVENESS_TAGGEDCELLS_H

#include "Analysis/Alias/TagOrder.h"
#include "CellTable.h"

namespace mlir::memssa {

class TaggedCells {
public:
  using Store = std::pair<TagId, MemoryLocation>;

  TaggedCells(ArrayRef<Store> stores, ModelCache &models,
              const CellTable &cells, BitSetPool &pool);

  /// The cells with a tag that may alias `tag`.
  BitSet getAliasing(TagId tag);
  /// Whether one of `cells`, which all have `tag`, has another that is not
  /// zero.
  bool hasOtherTag(BitRange cells, TagId tag) const;

private:
  BitSet getUnion(size_t level, uint32_t index);

  BitSetPool &pool;
  TagOrder order;
  /// On level `l`, the cells of each run of `2^l` tags. All but the lowest are
  /// found on first use.
  SmallVector<SmallVector<std::optional<BitSet>, 0>> unions;
  DenseMap<TagId, BitSet> aliasing;
  /// The cells with at least one tag that is not zero, and with at least two.
  BitSet once = BitSet::Empty, twice = BitSet::Empty;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_LIVENESS_TAGGEDCELLS_H
