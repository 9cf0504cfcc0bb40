//===- UnreadGroupBuffers.cpp - Buffers that no thread reads --------------===//
//
// A barrier counts as reading a buffer that a group of threads shares. But all
// threads run the region that the buffer belongs to, so if that has no read of
// it, none of them reads it.
//
//===----------------------------------------------------------------------===//

#include "Steps.h"

#include "memssa/Analysis/ConflictIndex.h"

using namespace mlir;
using namespace mlir::memssa;

bool memssa::eraseUnreadGroupWrites(MemorySSA &ssa, RewriteLog log) {
  MemoryGraph &graph = ssa.getGraph();
  if (graph.getGroupBuffers().empty())
    return false;
  // A thread may read through any pointer that it has given away or merged:
  //   s[me] = 1; barrier; use(select(c, s, t)[me + 1]);
  DenseSet<ObjectId> captured;
  for (const MemoryGraph::Capture &capture : graph.getCaptures())
    captured.insert(capture.object);

  DeadOps plan(ssa);
  for (ObjectId id : graph.getGroupBuffers()) {
    ArrayRef<ConflictIndex::Entry> entries = ssa.getConflicts().getEntries(id);
    if (captured.contains(id) || ssa.getAliasInfo().getGroup(id).hasMerges ||
        llvm::any_of(entries, [](const ConflictIndex::Entry &entry) {
          // A summary leaves out a read of what the callee has written:
          //   f(s) { *s = 1; release; acquire; use(*s); }
          return entry.footprint->isRead() ||
                 entry.access->may(Behavior::Synchronizes);
        }))
      continue;
    for (auto [access, footprint] : entries) {
      Operation *op = access->getOp();
      if (!access->isRemovableWrite() || footprint != access->getSoleWrite() ||
          !op->use_empty() || !log.asks(RewriteKind::DeadWrite, op))
        continue;
      log.note(RewriteKind::DeadWrite, op, {}, "no thread reads its buffer");
      plan.add(op);
    }
  }
  return erase(ssa, plan);
}
