//===- LargeStackPool.cpp - Threads for deeply nested IR ------------------===//

#include "LargeStackPool.h"

#include "NestingLimit.h"
#include "llvm/Support/ErrorHandling.h"

using namespace mlir::memssa;

/// The pool of the calling thread, if any.
static thread_local LargeStackPool *currentPool = nullptr;

LargeStackPool::LargeStackPool(unsigned numThreads, bool catchesFatalErrors)
    : maxThreads(llvm::hardware_concurrency(numThreads).compute_thread_count()),
      catchesFatalErrors(catchesFatalErrors) {
  static std::once_flag once;
  if (catchesFatalErrors)
    std::call_once(once, [] {
      llvm::install_fatal_error_handler(handleFatalError);
      llvm::install_bad_alloc_error_handler(handleFatalError);
    });
}

LargeStackPool::~LargeStackPool() {
  for (llvm::thread &thread : threads)
    thread.join();
}

std::optional<std::string>
LargeStackPool::run(llvm::unique_function<void()> job) {
  Lock lock(mutex);
  threads.emplace_back(std::optional<unsigned>(kStackSize),
                       [this, job = std::move(job)]() mutable {
                         currentPool = this;
                         job();
                         wait();
                         Lock lock(mutex);
                         isJobDone = true;
                         changed.notify_all();
                       });
  changed.wait(lock, [&] { return isJobDone || fatalError; });
  return fatalError;
}

void LargeStackPool::asyncEnqueue(llvm::unique_function<void()> body,
                                  Group *group) {
  Lock lock(mutex);
  queue.push_back({std::move(body), group});
  ++numUnfinished[group];
  if (queue.size() > numIdle && threads.size() < maxThreads)
    threads.emplace_back(std::optional<unsigned>(kStackSize),
                         [this] { work(); });
  changed.notify_all();
}

/// A thread that waits runs the tasks itself, or all threads might be waiting.
void LargeStackPool::waitFor(Group *group) {
  Lock lock(mutex);
  while (numUnfinished.contains(group)) {
    auto task =
        llvm::find_if(queue, [&](Task &task) { return task.group == group; });
    if (task != queue.end())
      runTask(task, lock);
    else
      changed.wait(lock);
  }
}

void LargeStackPool::work() {
  currentPool = this;
  Lock lock(mutex);
  while (true) {
    ++numIdle;
    changed.wait(lock, [&] { return isJobDone || !queue.empty(); });
    --numIdle;
    if (isJobDone)
      return;
    runTask(queue.begin(), lock);
  }
}

void LargeStackPool::runTask(const std::deque<Task>::iterator &task,
                             Lock &lock) {
  auto [body, group] = std::move(*task);
  queue.erase(task);
  lock.unlock();
  std::exchange(body, nullptr)();
  lock.lock();
  if (--numUnfinished[group] == 0) {
    numUnfinished.erase(group);
    changed.notify_all();
  }
}

/// LLVM ends the process if this returns, and MLIR cannot be unwound.
void LargeStackPool::handleFatalError(void *, const char *reason, bool) {
  LargeStackPool *pool = currentPool;
  if (!pool || !pool->catchesFatalErrors) {
    llvm::errs() << "LLVM ERROR: " << reason << '\n';
    return;
  }
  Lock lock(pool->mutex);
  pool->fatalError = reason;
  pool->changed.notify_all();
  pool->changed.wait(lock, [] { return false; });
}
