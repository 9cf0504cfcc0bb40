//===- CycleOrderTest.cpp - Tests of computeCycleOrder --------------------===//

#include "Support/CycleOrder.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/Sequence.h"
#include "gtest/gtest.h"

#include <random>

using namespace mlir::memssa;

using Graph = std::vector<std::vector<uint32_t>>;
using Order = llvm::SmallVector<CyclePosition, 16>;
static constexpr uint32_t kNone = CyclePosition::kNone;

static Order getOrder(const Graph &graph) {
  return computeCycleOrder(
      graph.size(), [&](uint32_t node) { return llvm::ArrayRef(graph[node]); });
}

/// The nodes that `start` reaches by at least one edge, through `isAllowed`
/// ones.
static llvm::BitVector
getReached(const Graph &graph, uint32_t start,
           llvm::function_ref<bool(uint32_t)> isAllowed) {
  llvm::BitVector reached(graph.size());
  for (std::vector<uint32_t> worklist{start}; !worklist.empty();) {
    uint32_t node = worklist.back();
    worklist.pop_back();
    for (uint32_t next : graph[node]) {
      if (isAllowed(next) && !reached[next]) {
        reached.set(next);
        worklist.push_back(next);
      }
    }
  }
  return reached;
}

/// A cycle is strongly connected, and says so if it has a second entry.
static void checkCycle(const Graph &graph, const Order &order,
                       uint32_t header) {
  const CyclePosition &cycle = order[header];
  auto isInside = [&](uint32_t node) {
    return cycle.position <= order[node].position &&
           order[node].position <= cycle.last;
  };
  for (uint32_t node : llvm::seq<uint32_t>(graph.size())) {
    if (isInside(node)) {
      EXPECT_TRUE(getReached(graph, node, isInside)[header]);
      continue;
    }
    for (uint32_t next : graph[node])
      EXPECT_TRUE(order[node].position == kNone || next == header ||
                  !isInside(next) || cycle.isIrreducible ||
                  cycle.parent != kNone);
  }
}

TEST(CycleOrder, OrdersRandomGraphs) {
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    Graph graph(2 + random() % 14);
    for (std::vector<uint32_t> &successors : graph)
      for (uint32_t count = random() % 4; count != 0; --count)
        successors.push_back(1 + random() % (graph.size() - 1));
    Order order = getOrder(graph);
    llvm::BitVector reached =
        getReached(graph, 0, [](uint32_t) { return true; });
    reached.set(0);

    llvm::BitVector taken(reached.count());
    for (uint32_t node : llvm::seq<uint32_t>(graph.size())) {
      uint32_t position = order[node].position;
      ASSERT_EQ(position != kNone, reached[node]);
      if (position == kNone)
        continue;
      ASSERT_TRUE(position < taken.size() && !taken[position]);
      taken.set(position);
      for (uint32_t next : graph[node])
        ASSERT_TRUE(order[next].position > position ||
                    (order[next].last != kNone && order[next].last >= position))
            << "round " << round;
      if (order[node].last != kNone)
        checkCycle(graph, order, node);
    }
  }
}

TEST(CycleOrder, HandlesADeepLadder) {
  constexpr uint32_t size = 200000;
  Graph graph(size);
  for (uint32_t rung = 1; rung < size; ++rung) {
    graph[0].push_back(size - rung);
    graph[rung] = {std::max(rung - 1, 1U), std::min(rung + 1, size - 1)};
  }
  Order order = getOrder(graph);
  EXPECT_EQ(order[1].last, size - 1);
  EXPECT_TRUE(order[1].isIrreducible);
  EXPECT_EQ(order[size - 1].parent, size - 2);
}
