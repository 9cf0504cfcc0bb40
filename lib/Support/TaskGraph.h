//===- TaskGraph.h - Tasks that wait for others ---------------------------===//
//
// Runs tasks on a context's thread pool, each as soon as those that it depends
// on are done. The task with the costliest chain of others behind it goes
// first, so that no thread is left with a long chain at the end.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_SUPPORT_TASKGRAPH_H
#define MEMSSA_LIB_SUPPORT_TASKGRAPH_H

#include "mlir/IR/MLIRContext.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>

namespace mlir::memssa {

class TaskGraph {
public:
  using Task = uint32_t;

  /// Tasks are numbered from zero.
  Task add(uint64_t cost);
  /// Makes the later of two tasks wait for the earlier.
  void order(Task a, Task b);

  /// Without threads, this takes the tasks by their numbers.
  void run(MLIRContext *context, function_ref<void(Task)> execute) const;

private:
  struct Node {
    uint64_t cost;
    uint32_t numEarlier = 0;
    SmallVector<Task, 4> later;
  };

  SmallVector<Node, 0> nodes;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_SUPPORT_TASKGRAPH_H
