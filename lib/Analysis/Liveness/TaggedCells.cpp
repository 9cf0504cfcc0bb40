//===- TaggedCells.cpp - The cells that a tagged read can hit -------------===//

#include "TaggedCells.h"

#include "Support/WorkCounters.h"

using namespace mlir;
using namespace mlir::memssa;

TaggedCells::TaggedCells(ArrayRef<Store> stores, ModelCache &models,
                         const CellTable &cells, BitSetPool &pool)
    : pool(pool),
      order(models, llvm::to_vector<16>(llvm::make_first_range(stores))) {
  unions.emplace_back(order.size(), BitSet::Empty);
  std::optional<uint32_t> untagged;
  for (const auto &[tag, location] : stores) {
    uint32_t rank = order.getRank(tag);
    BitSet &set = *unions.front()[rank];
    cells.forEachTouched(
        location, [&](BitRange range) { set = pool.insert(set, range); });
    if (!tag)
      untagged = rank;
  }
  for (auto [rank, set] : llvm::enumerate(unions.front())) {
    if (rank == untagged)
      continue;
    twice = pool.unite(twice, pool.intersect(*set, once));
    once = pool.unite(once, *set);
  }
  while (unions.back().size() > 1)
    unions.emplace_back(unions.back().size() / 2);
}

BitSet TaggedCells::getUnion(size_t level, uint32_t index) {
  countWork(Work::Tags);
  std::optional<BitSet> &set = unions[level][index];
  if (!set) {
    BitSet first = getUnion(level - 1, 2 * index);
    set = pool.unite(first, getUnion(level - 1, 2 * index + 1));
  }
  return *set;
}

BitSet TaggedCells::getAliasing(TagId tag) {
  auto [entry, isNew] = aliasing.try_emplace(tag, BitSet::Empty);
  if (!isNew)
    return entry->second;
  for (auto [begin, end] : order.getAliasing(tag)) {
    while (begin < end) {
      unsigned level = std::min<unsigned>(llvm::countr_zero(begin),
                                          llvm::Log2_32(end - begin));
      entry->second =
          pool.unite(entry->second, getUnion(level, begin >> level));
      begin += 1U << level;
    }
  }
  return entry->second;
}

bool TaggedCells::hasOtherTag(BitRange cells, TagId tag) const {
  return pool.containsAny(tag ? twice : once, cells);
}
