//===- TaskGraphTest.cpp - Tests of TaskGraph -----------------------------===//

#include "Support/TaskGraph.h"

#include "mlir/IR/Threading.h"
#include "gtest/gtest.h"

#include <atomic>
#include <future>
#include <random>

using namespace mlir;
using namespace mlir::memssa;

namespace {
class TaskGraphTest : public testing::Test {
protected:
  TaskGraphTest() { context.setThreadPool(pool); }

  void checkRandomGraph(unsigned seed);

  llvm::DefaultThreadPool pool{llvm::hardware_concurrency(4)};
  MLIRContext context{MLIRContext::Threading::DISABLED};
};
} // namespace

void TaskGraphTest::checkRandomGraph(unsigned seed) {
  std::mt19937 random(seed);
  unsigned size = random() % 200;
  TaskGraph graph;
  std::vector<std::vector<unsigned>> awaited(size);
  for (unsigned task = 0; task < size; ++task)
    graph.add(random() % 100);
  for (unsigned count = 0; count < seed % 4 * size; ++count) {
    unsigned a = random() % size, b = random() % size;
    graph.order(a, b);
    if (a != b)
      awaited[std::max(a, b)].push_back(std::min(a, b));
  }

  std::vector<std::atomic<int>> numRuns(size);
  graph.run(&context, [&](TaskGraph::Task task) {
    for (unsigned earlier : awaited[task])
      EXPECT_EQ(numRuns[earlier], 1);
    ++numRuns[task];
  });
  for (const std::atomic<int> &count : numRuns)
    EXPECT_EQ(count, 1);
}

TEST_F(TaskGraphTest, RunsEachTaskOnceAfterThoseThatItAwaits) {
  for (unsigned seed = 0; seed < 100; ++seed)
    checkRandomGraph(seed);
}

TEST_F(TaskGraphTest, RunsInsideABusyPool) {
  parallelFor(&context, 0, 32, [&](size_t seed) { checkRandomGraph(seed); });
}

TEST_F(TaskGraphTest, RunsIndependentTasksTogether) {
  TaskGraph graph;
  for (int count = 0; count < 3; ++count)
    graph.add(1);
  graph.order(0, 1);
  graph.order(0, 2);
  // Each of the last two ends only once the other has begun.
  std::promise<void> hasBegun[2];
  graph.run(&context, [&](TaskGraph::Task task) {
    if (task == 0)
      return;
    hasBegun[task - 1].set_value();
    EXPECT_EQ(hasBegun[2 - task].get_future().wait_for(std::chrono::minutes(1)),
              std::future_status::ready);
  });
}
