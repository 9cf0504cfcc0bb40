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

void TaskGraph::run(MLIRContext *context,
                    function_ref<void(Task)> execute) const {
  size_t numThreads = std::min<size_t>(context->getNumThreads(), nodes.size());
  if (numThreads < 2) {
    for (Task task : llvm::seq<Task>(nodes.size()))
      execute(task);
    return;
  }

  SmallVector<uint64_t, 0> chainCosts(nodes.size());
  SmallVector<uint32_t, 0> numAwaited(nodes.size());
  std::priority_queue<std::pair<uint64_t, Task>> ready;
  for (Task task : llvm::reverse(llvm::seq<Task>(nodes.size()))) {
    for (Task next : nodes[task].later)
      chainCosts[task] = std::max(chainCosts[task], chainCosts[next]);
    chainCosts[task] += nodes[task].cost;
    numAwaited[task] = nodes[task].numEarlier;
    if (numAwaited[task] == 0)
      ready.emplace(chainCosts[task], task);
  }

  size_t numUntaken = nodes.size();
  std::mutex mutex;
  std::condition_variable hasNews;
  // Runs tasks until none is left to take.
  auto work = [&] {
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
  };

  // The caller works too, since the pool may be busy with other passes.
  llvm::ThreadPoolTaskGroup helpers(context->getThreadPool());
  for (size_t count = 1; count < numThreads; ++count)
    helpers.async(work);
  work();
  helpers.wait();
}
