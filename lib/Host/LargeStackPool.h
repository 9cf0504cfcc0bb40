//===- LargeStackPool.h - Threads for deeply nested IR --------------------===//
//
// LLVM's pool takes its stack size from a default of the whole process, which a
// library must leave alone. This one serves a single job, so that no thread is
// left to go missing when the host forks.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_HOST_LARGESTACKPOOL_H
#define MEMSSA_LIB_HOST_LARGESTACKPOOL_H

#include "llvm/Support/ThreadPool.h"

namespace mlir::memssa {

class LargeStackPool final : public llvm::ThreadPoolInterface {
public:
  /// Zero threads stands for one per core. They start as they are needed.
  LargeStackPool(unsigned numThreads, bool catchesFatalErrors);
  ~LargeStackPool() override;

  /// Runs `job` on one of the threads, where it may add tasks and wait for
  /// them. Returns early with the message of a fatal error that was caught. Its
  /// thread then waits for ever, so the pool must not be destroyed.
  std::optional<std::string> run(llvm::unique_function<void()> job);

  void wait() override { waitFor(nullptr); }
  void wait(llvm::ThreadPoolTaskGroup &group) override { waitFor(&group); }
  unsigned getMaxConcurrency() const override { return maxThreads; }

private:
  using Group = llvm::ThreadPoolTaskGroup;
  using Lock = std::unique_lock<std::mutex>;
  struct Task {
    llvm::unique_function<void()> body;
    Group *group;
  };

  void asyncEnqueue(llvm::unique_function<void()> body, Group *group) override;
  void waitFor(Group *group);
  void work();
  void runTask(const std::deque<Task>::iterator &task, Lock &lock);
  static void handleFatalError(void *, const char *reason, bool);

  const unsigned maxThreads;
  const bool catchesFatalErrors;
  /// Guards all that follows.
  std::mutex mutex;
  std::condition_variable changed;
  std::deque<Task> queue;
  /// The tasks of each group that are queued or running.
  llvm::DenseMap<Group *, unsigned> numUnfinished;
  std::vector<llvm::thread> threads;
  unsigned numIdle = 0;
  bool isJobDone = false;
  std::optional<std::string> fatalError;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_HOST_LARGESTACKPOOL_H
