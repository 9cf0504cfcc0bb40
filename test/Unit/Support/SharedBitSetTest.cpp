//===- SharedBitSetTest.cpp - Tests of BitSetPool -------------------------===//

#include "Support/SharedBitSet.h"

#include "llvm/ADT/BitVector.h"
#include "gtest/gtest.h"

#include <random>

using namespace mlir::memssa;

namespace {
struct Pair {
  BitSet set;
  llvm::BitVector reference;
};
} // namespace

static void checkAgainstBitVector(uint32_t size) {
  std::mt19937 random(size);
  BitSetPool pool(size);
  std::vector<Pair> sets{{BitSet::Empty, llvm::BitVector(size)},
                         {BitSet::Full, llvm::BitVector(size, true)}};
  auto pickRange = [&] {
    uint32_t begin = random() % size, room = size - begin;
    uint32_t longest = random() % 2 ? room : std::min(room, 9U);
    return random() % 8 ? BitRange{begin, begin + static_cast<uint32_t>(
                                                      random() % (longest + 1))}
                        : BitRange{0, size};
  };
  for (int step = 0; step < 3000; ++step) {
    Pair a = sets[random() % sets.size()];
    const Pair &b = sets[random() % (step % 2 ? 2 : sets.size())];
    BitRange range = pickRange();
    llvm::BitVector inside(size), before = a.reference;
    inside.set(range.begin, range.end);
    BitSet old = a.set;
    switch (random() % 3) {
    case 0:
      a.set = pool.unite(a.set, b.set, range);
      a.reference |= inside &= b.reference;
      break;
    case 1:
      a.set = pool.intersect(a.set, b.set, range);
      a.reference.reset(inside.reset(b.reference));
      break;
    default:
      a.set = pool.subtract(a.set, b.set, range);
      a.reference.reset(inside &= b.reference);
    }
    ASSERT_EQ(a.set == old, a.reference == before) << "step " << step;
    for (int probe = 0; probe < 8; ++probe) {
      BitRange part = pickRange();
      bool member = probe % 2;
      int first = a.reference.find_first_in(part.begin, part.end, member);
      ASSERT_EQ(pool.find(a.set, part, member), first < 0 ? part.end : first);
    }
    sets.push_back(std::move(a));
  }
}

TEST(SharedBitSet, AgreesWithBitVector) {
  for (uint32_t size : {1, 64, 65, 512, 513, 5000, 40000})
    checkAgainstBitVector(size);
}

/// The states of a wide switch: each differs from a common one in one bit.
static uint64_t getWorkToIntersect(uint32_t size) {
  BitSetPool pool(2 * size);
  std::vector<BitSet> arms;
  for (uint32_t i = 0; i < size; ++i)
    arms.push_back(pool.erase(BitSet::Full, {2 * i, 2 * i + 1}));
  BitSet common = pool.intersectAll(arms);
  EXPECT_FALSE(pool.containsAny(common, {size, size + 1}));
  EXPECT_TRUE(pool.containsAll(common, {size + 1, size + 2}));
  return pool.getNumVisited();
}

TEST(SharedBitSet, IntersectsManySetsInNearLinearWork) {
  EXPECT_LT(getWorkToIntersect(100000), 15 * getWorkToIntersect(10000));
}
