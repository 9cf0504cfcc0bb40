//===- SharedBitSet.h - Bit sets that share structure ---------------------===//
//
// Immutable sets of small integers for dataflow states, where thousands of
// large sets differ in a few bits. A set is one word. In a universe of up to 64
// elements the word holds the bits. Otherwise it points to an eight-way tree,
// in which an empty or full subtree takes no space and equal subtrees are
// shared. Changing a range costs O(log n), and combining two sets costs time
// in proportion to the nodes that they do not share.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_SUPPORT_SHAREDBITSET_H
#define MEMSSA_LIB_SUPPORT_SHAREDBITSET_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/Allocator.h"

#include <array>
#include <cstdint>
#include <vector>

namespace mlir::memssa {

/// The integers from `begin` up to but not including `end`.
struct BitRange {
  bool empty() const { return begin >= end; }

  uint32_t begin = 0;
  uint32_t end = 0;
};

/// Equal handles are equal sets. An operation that changes nothing returns the
/// handle of its first operand, which is how to detect a fixed point.
enum class BitSet : uint64_t { Empty = 0, Full = ~uint64_t(0) };

/// Owns the sets over one universe.
class BitSetPool {
public:
  explicit BitSetPool(uint32_t size);

  /// These three leave `a` as it is outside `range`.
  BitSet unite(BitSet a, BitSet b, BitRange range) {
    return apply<Operator::Or>(a, b, range);
  }
  BitSet intersect(BitSet a, BitSet b, BitRange range) {
    return apply<Operator::And>(a, b, range);
  }
  BitSet subtract(BitSet a, BitSet b, BitRange range) {
    return apply<Operator::AndNot>(a, b, range);
  }

  BitSet unite(BitSet a, BitSet b) { return unite(a, b, universe); }
  BitSet intersect(BitSet a, BitSet b) {
    return a == b ? a : intersect(a, b, universe);
  }
  BitSet subtract(BitSet a, BitSet b) { return subtract(a, b, universe); }
  BitSet insert(BitSet a, BitRange range) {
    return unite(a, BitSet::Full, range);
  }
  BitSet erase(BitSet a, BitRange range) {
    return subtract(a, BitSet::Full, range);
  }

  /// The intersection of all `sets`, which it overwrites.
  BitSet intersectAll(llvm::MutableArrayRef<BitSet> sets);

  /// The first integer of `range` whose membership is `member`, or its end.
  uint32_t find(BitSet set, BitRange range, bool member) const {
    BitSet absent = member ? BitSet::Empty : BitSet::Full;
    if (set == absent || range.empty())
      return range.end;
    if (!isInOneLeaf(range))
      return findInTree(set, range, absent, universe.end);
    return findInLeaf(getLeaf(set, range.begin), range, absent);
  }
  bool containsAll(BitSet set, BitRange range) const {
    return find(set, range, /*member=*/false) == range.end;
  }
  bool containsAny(BitSet set, BitRange range) const {
    return find(set, range, /*member=*/true) != range.end;
  }

  /// How many tree nodes the operations have visited so far.
  uint64_t getNumVisited() const { return numVisited; }

private:
  enum class Operator : uint8_t { Or, And, AndNot };
  static constexpr unsigned kLeafBits = 64;
  static constexpr unsigned kFanOut = 8;
  using Node = std::array<BitSet, kFanOut>;

  /// A remembered result. Applying one mask over and over must not visit the
  /// parts of a set that have not changed in between.
  struct Memo {
    BitSet a = BitSet::Empty, b = BitSet::Empty, result = BitSet::Empty;
    Operator op = Operator::Or;
  };

  static bool isUniform(BitSet set) {
    return set == BitSet::Empty || set == BitSet::Full;
  }
  static bool isInOneLeaf(BitRange range) {
    return (range.begin ^ (range.end - 1)) < kLeafBits;
  }
  /// The leaf that holds `bit`.
  BitSet getLeaf(BitSet set, uint32_t bit) const {
    for (uint32_t width = universe.end;
         width != kLeafBits && !isUniform(set);) {
      width /= kFanOut;
      set = (*llvm::bit_cast<const Node *>(
          set))[(bit >> llvm::countr_zero(width)) % kFanOut];
    }
    return set;
  }

  // In these two, `range` lies in the leaf, and may count from anywhere.
  static uint32_t findInLeaf(BitSet leaf, BitRange range, BitSet absent) {
    uint64_t bits = static_cast<uint64_t>(leaf) ^ static_cast<uint64_t>(absent);
    bits >>= range.begin % kLeafBits;
    return bits ? std::min<uint32_t>(range.end,
                                     range.begin + llvm::countr_zero(bits))
                : range.end;
  }
  template <Operator Op>
  static BitSet applyToLeaf(BitSet a, BitSet b, BitRange range) {
    uint64_t mask = (~uint64_t(0) >> (kLeafBits - (range.end - range.begin)))
                    << range.begin % kLeafBits;
    auto x = static_cast<uint64_t>(a), y = static_cast<uint64_t>(b);
    if constexpr (Op == Operator::Or)
      return BitSet(x | (y & mask));
    return BitSet(x & ~((Op == Operator::And ? ~y : y) & mask));
  }

  template <Operator Op>
  BitSet apply(BitSet a, BitSet b, BitRange range) {
    if (range.empty())
      return a;
    if (universe.end == kLeafBits)
      return applyToLeaf<Op>(a, b, range);
    // Most operations change nothing, and need not copy a path.
    if (isInOneLeaf(range)) {
      BitSet leaf = getLeaf(a, range.begin);
      if (applyToLeaf<Op>(leaf, getLeaf(b, range.begin), range) == leaf)
        return a;
    }
    return applyToTree<Op>(a, b, range, universe.end);
  }

  /// `range` is relative to the subtree, which has `width` bits.
  template <Operator Op>
  BitSet applyToTree(BitSet a, BitSet b, BitRange range, uint32_t width);
  static uint32_t findInTree(BitSet set, BitRange range, BitSet absent,
                             uint32_t width);
  static Node getChildren(BitSet set);

  BitRange universe{0, kLeafBits};
  llvm::BumpPtrAllocator allocator;
  std::vector<Memo> memos;
  uint64_t numVisited = 0;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_SUPPORT_SHAREDBITSET_H
