//===- TaskGraph.cpp - Tasks that wait for others -------------------------===//

#include "TaskGraph.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/ThreadPool.h"

#include <condition_variable>
#include <mutex>
#include <queue>

using namespace mlir;
using namespace mlir::memssa;

TaskGraph::Task TaskGraph::add(uint64_t cost) {
  nodes.push_back({cost, 0, {}});
  return nodes.size() - 1;
}

void TaskGraph::order(Task a, Task b) {
  auto [first, second] = std::minmax(a, b);
  SmallVectorImpl<Task> &later = nodes[first].later;
  if (first == second || (!later.empty() && later.back() == second))
    return;
  later.push_back(second);
  ++nodes[second].numEarlier;
}

/// The state of one parallel run.
class TaskGraph::Schedule {
public:
  explicit Schedule(ArrayRef<Node> nodes)
      : nodes(nodes), chainCosts(nodes.size()), numAwaited(nodes.size()),
        numUntaken(nodes.size()) {
    for (Task task : llvm::reverse(llvm::seq<Task>(nodes.size()))) {
      for (Task next : nodes[task].later)
        chainCosts[task] = std::max(chainCosts[task], chainCosts[next]);
      chainCosts[task] += nodes[task].cost;
      numAwaited[task] = nodes[task].numEarlier;
      if (numAwaited[task] == 0)
        ready.emplace(chainCosts[task], task);
    }
  }

  /// Runs tasks until none is left to take.
  void work(function_ref<void(Task)> execute) {
    std::unique_lock lock(mutex);
    for (;;) {
      hasNews.wait(lock, [&] { return !ready.empty() || numUntaken == 0; });
      if (ready.empty())
        return hasNews.notify_all();
      Task task = ready.top().second;
      ready.pop();
      if (--numUntaken == 0 || !ready.empty())
        hasNews.notify_one();

      lock.unlock();
      execute(task);
      lock.lock();
      for (Task next : nodes[task].later)
        if (--numAwaited[next] == 0)
          ready.emplace(chainCosts[next], next);
    }
  }

private:
  ArrayRef<Node> nodes;
  SmallVector<uint64_t, 0> chainCosts;
  SmallVector<uint32_t, 0> numAwaited;
  size_t numUntaken;
  std::priority_queue<std::pair<uint64_t, Task>> ready;
  std::mutex mutex;
  std::condition_variable hasNews;
};

void TaskGraph::run(MLIRContext *context,
                    function_ref<void(Task)> execute) const {
  size_t numThreads = std::min<size_t>(context->getNumThreads(), nodes.size());
  if (numThreads < 2) {
    for (Task task : llvm::seq<Task>(nodes.size()))
      execute(task);
    return;
  }
  // The caller works too, since the pool may be busy with other passes.
  Schedule schedule(nodes);
  llvm::ThreadPoolTaskGroup helpers(context->getThreadPool());
  for (size_t count = 1; count < numThreads; ++count)
    helpers.async([&] { schedule.work(execute); });
  schedule.work(execute);
  helpers.wait();
}
