//===- OrderListTest.cpp - OrderList tests --------------------------------===//

#include "memssa/Support/OrderList.h"

#include "gtest/gtest.h"

#include <algorithm>
#include <deque>
#include <random>
#include <vector>

using namespace mlir::memssa;

namespace {

class OrderListTest : public testing::Test {
protected:
  OrderList::iterator insert(OrderList::iterator position) {
    list.insert(position, storage.emplace_back());
    return storage.back().getIterator();
  }

  bool labelsIncrease() {
    auto isOutOfOrder = [](OrderNode &a, OrderNode &b) {
      return !a.isBefore(b);
    };
    return std::adjacent_find(list.begin(), list.end(), isOutOfOrder) ==
           list.end();
  }

  /// Calls `step` 2^17 times. Logarithmic work per step grows by a small
  /// factor between 2^12 and 2^17 steps; linear work would grow 32 times.
  template <typename Step>
  void expectLogarithmicWork(Step step) {
    auto workPerStep = [&](unsigned numSteps) {
      while (storage.size() < numSteps)
        step();
      EXPECT_TRUE(labelsIncrease());
      return static_cast<double>(list.getNumRelabelled()) / numSteps;
    };
    double small = workPerStep(1 << 12), large = workPerStep(1 << 17);
    EXPECT_GT(small, 0);
    EXPECT_LT(large, 2 * small);
    EXPECT_LT(large, 2 * 17);
  }

  std::deque<OrderNode> storage;
  OrderList list;
};

TEST_F(OrderListTest, MatchesAVectorUnderRandomEdits) {
  std::mt19937 random(1);
  std::vector<OrderNode *> reference;
  size_t spot = 0;
  for (int step = 0; step < 20000; ++step) {
    // Stay near one spot for long enough to use up its labels.
    spot = random() % 200 ? spot + random() % 2 : random();
    spot %= reference.size() + 1;
    auto position = reference.begin() + static_cast<ptrdiff_t>(spot);
    if (position == reference.end()) {
      reference.push_back(&*insert(list.end()));
    } else if (random() % 3 == 0) {
      list.remove(**position);
      reference.erase(position);
    } else {
      reference.insert(position, &*insert((*position)->getIterator()));
    }
    for (size_t i = 1; i < reference.size(); ++i)
      if (!reference[i - 1]->isBefore(*reference[i]))
        FAIL() << "step " << step << ", index " << i;
  }
  EXPECT_GT(list.getNumRelabelled(), 0U);
}

TEST_F(OrderListTest, InsertingAtTheEndsRelabelsNothing) {
  for (int step = 0; step < 100000; ++step) {
    insert(list.begin());
    insert(list.end());
  }
  EXPECT_TRUE(labelsIncrease());
  EXPECT_EQ(list.getNumRelabelled(), 0U);
}

TEST_F(OrderListTest, InsertingBeforeOneElementIsLogarithmic) {
  auto anchor = insert(list.end());
  expectLogarithmicWork([&] { insert(anchor); });
}

TEST_F(OrderListTest, InsertingAfterOneElementIsLogarithmic) {
  auto anchor = insert(list.end());
  expectLogarithmicWork([&] { insert(std::next(anchor)); });
}

TEST_F(OrderListTest, InsertingAtTheMedianIsLogarithmic) {
  auto median = insert(list.end());
  expectLogarithmicWork([&] {
    auto inserted = insert(median);
    if (storage.size() % 2)
      median = inserted;
  });
}

} // namespace
