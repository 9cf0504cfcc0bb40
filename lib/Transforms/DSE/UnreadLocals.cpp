//===- UnreadLocals.cpp - Locals that lose their last read ----------------===//

#include "UnreadLocals.h"

#include "Analysis/Liveness/DeadCells.h"

using namespace mlir;
using namespace mlir::memssa;

namespace {
struct Local {
  size_t numReads = 0;
  SmallVector<const MemoryAccess *, 2> writes;
};
} // namespace

void memssa::planUnreadLocals(MemorySSA &ssa, ErasurePlan &plan,
                              RewriteLog log) {
  MemoryGraph &graph = ssa.getGraph();
  DenseMap<ObjectId, Local> locals;
  for (const MemoryAccess &access : graph.getAccesses()) {
    if (access.readsEverything())
      return;
    for (const Footprint &bytes : access.getFootprints()) {
      if (!graph.getObject(bytes.object).isLocal() ||
          !ssa.getAliasInfo().isIsolated(bytes.object))
        continue;
      if (bytes.isRead())
        ++locals[bytes.object].numReads;
      else if (isCandidate(access) && &bytes == access.getSoleWrite())
        locals[bytes.object].writes.push_back(&access);
    }
  }

  for (size_t next = 0; next < plan.getOps().size(); ++next) {
    const MemoryAccess *erased = graph.lookup(plan.getOps()[next]);
    if (!erased)
      continue;
    for (const Footprint &bytes : erased->getFootprints()) {
      auto local = bytes.isRead() ? locals.find(bytes.object) : locals.end();
      if (local == locals.end() || --local->second.numReads != 0)
        continue;
      for (const MemoryAccess *write : local->second.writes) {
        Operation *op = write->getOp();
        if (plan.contains(op) || !plan.isUnused(op) ||
            !log.asks(RewriteKind::DeadWrite, op))
          continue;
        log.note(RewriteKind::DeadWrite, op, {},
                 "its local has lost its last read");
        plan.add(op);
      }
    }
  }
}
