//===- CauseTreeTest.cpp - Compare with a walk node by node ---------------===//

#include "Analysis/Liveness/CauseTree.h"

#include <gtest/gtest.h>
#include <random>

using namespace mlir::memssa;
using Node = CauseTree::Node;

TEST(CauseTreeTest, LeapsAndSharedSearchesChangeNoAnswer) {
  struct Plain {
    Node parent, other;
    BitRange marks;
  };
  std::mt19937 random(1);
  for (uint32_t numCells : {5U, 64U, 700U}) {
    BitSetPool pool(numCells);
    CauseTree tree(pool, numCells);
    std::vector<Plain> nodes{{0, 0, {0, numCells}}};
    for (Node node = 1; node < 1000; ++node) {
      auto pickRecent = [&]() -> Node {
        return node - 1 - (random() % std::min(node, 3U));
      };
      Node other = random() % 2 ? pickRecent() : CauseTree::kRoot;
      uint32_t begin = random() % numCells;
      uint32_t size = random() % (other ? numCells : 3);
      Plain &plain = nodes.emplace_back(Plain{
          pickRecent(), other, {begin, std::min(begin + size, numCells)}});
      ASSERT_EQ(tree.addFork(plain.parent, other,
                             pool.insert(BitSet::Empty, plain.marks)),
                node);
    }

    for (uint32_t query = 0; query < 5000; ++query) {
      Node start = random() % nodes.size(), expected = start;
      uint32_t cell = query % numCells;
      for (;;) {
        const auto &[parent, other, marks] = nodes[expected];
        bool isMarked = marks.begin <= cell && cell < marks.end;
        if (isMarked && other == CauseTree::kRoot)
          break;
        expected = isMarked ? other : parent;
      }
      ASSERT_EQ(tree.findStep(start, cell), expected);
    }
  }
}
