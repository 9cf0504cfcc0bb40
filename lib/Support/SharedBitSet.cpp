//===- SharedBitSet.cpp - Bit sets that share structure -------------------===//

#include "SharedBitSet.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/STLExtras.h"

using namespace mlir::memssa;

/// Smaller subtrees are quicker to combine than to look up.
static constexpr uint32_t kMinMemoWidth = 4096;

BitSetPool::BitSetPool(uint32_t size) {
  while (universe.end < size)
    universe.end *= kFanOut;
  if (universe.end > kMinMemoWidth)
    memos.resize(llvm::PowerOf2Ceil(size) / kFanOut);
}

BitSetPool::Node BitSetPool::getChildren(BitSet set) {
  if (!isUniform(set))
    return *llvm::bit_cast<const Node *>(set);
  Node node;
  node.fill(set);
  return node;
}

template <BitSetPool::Operator Op>
BitSet BitSetPool::applyToTree(BitSet a, BitSet b, BitRange range,
                               uint32_t width) {
  constexpr BitSet saturated =
      Op == Operator::Or ? BitSet::Full : BitSet::Empty;
  constexpr BitSet neutral = Op == Operator::And ? BitSet::Full : BitSet::Empty;
  if (a == saturated || b == neutral || (a == b && Op != Operator::AndNot))
    return a;
  bool isWhole = range.end - range.begin == width;
  if (isWhole && (isUniform(b) || a == b))
    return saturated;
  if (isWhole && isUniform(a) && Op != Operator::AndNot)
    return b;

  Memo *memo = nullptr;
  if (isWhole && width >= kMinMemoWidth && !memos.empty()) {
    memo = &memos[llvm::hash_combine(a, b) & (memos.size() - 1)];
    if (memo->a == a && memo->b == b && memo->op == Op)
      return memo->result;
  }

  ++numVisited;
  const Node left = getChildren(a), right = getChildren(b);
  Node node = left;
  uint32_t childWidth = width / kFanOut;
  for (uint32_t i = range.begin >> llvm::countr_zero(childWidth);
       i * childWidth < range.end; ++i) {
    uint32_t start = i * childWidth;
    BitRange part{std::max(range.begin, start) - start,
                  std::min(range.end - start, childWidth)};
    node[i] = childWidth == kLeafBits
                  ? applyToLeaf<Op>(left[i], right[i], part)
                  : applyToTree<Op>(left[i], right[i], part, childWidth);
  }

  BitSet result;
  if (node == left)
    result = a;
  else if (node == right)
    result = b;
  else if (isUniform(node[0]) && llvm::all_equal(node))
    result = node[0];
  else
    result = llvm::bit_cast<BitSet>(new (allocator) Node(node));
  if (memo)
    *memo = {a, b, result, Op};
  return result;
}

template BitSet BitSetPool::applyToTree<BitSetPool::Operator::Or>(BitSet,
                                                                  BitSet,
                                                                  BitRange,
                                                                  uint32_t);
template BitSet BitSetPool::applyToTree<BitSetPool::Operator::And>(BitSet,
                                                                   BitSet,
                                                                   BitRange,
                                                                   uint32_t);
template BitSet BitSetPool::applyToTree<BitSetPool::Operator::AndNot>(BitSet,
                                                                      BitSet,
                                                                      BitRange,
                                                                      uint32_t);

BitSet BitSetPool::intersectAll(llvm::MutableArrayRef<BitSet> sets) {
  // Pairwise, because a running result drifts ever further from the operands.
  for (size_t gap = 1; gap < sets.size(); gap *= 2)
    for (size_t i = 0; i + gap < sets.size(); i += 2 * gap)
      sets[i] = intersect(sets[i], sets[i + gap]);
  return sets.empty() ? BitSet::Full : sets.front();
}

uint32_t BitSetPool::findInTree(BitSet set, BitRange range, BitSet absent,
                                uint32_t width) {
  if (set == absent || range.empty())
    return range.end;
  if (isUniform(set))
    return range.begin;
  if (width == kLeafBits)
    return findInLeaf(set, range, absent);
  const Node &node = *llvm::bit_cast<const Node *>(set);
  uint32_t childWidth = width / kFanOut;
  for (uint32_t i = range.begin >> llvm::countr_zero(childWidth);
       i * childWidth < range.end; ++i) {
    uint32_t start = i * childWidth;
    BitRange part{std::max(range.begin, start) - start,
                  std::min(range.end - start, childWidth)};
    uint32_t found = findInTree(node[i], part, absent, childWidth);
    if (found != part.end)
      return start + found;
  }
  return range.end;
}
