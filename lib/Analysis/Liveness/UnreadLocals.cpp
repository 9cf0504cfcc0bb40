//===- UnreadLocals.cpp - Writes to locals that lose their last read ------===//

#include "ByteLiveness.h"
#include "memssa/Analysis/ConflictIndex.h"

using namespace mlir;
using namespace mlir::memssa;

void memssa::findWritesToUnreadLocals(MemorySSA &ssa, DeadOps &gone,
                                      function_ref<bool(Operation *)> mayGo) {
  MemoryGraph &graph = ssa.getGraph();
  ConflictIndex &index = ssa.getConflicts();
  DenseMap<ObjectId, size_t> numReads;
  for (size_t next = 0; next < gone.getOps().size(); ++next) {
    const MemoryAccess *erased = graph.lookup(gone.getOps()[next]);
    if (!erased)
      continue;
    for (const Footprint &read : erased->getFootprints()) {
      if (!read.isRead() || !graph.getObject(read.object).isLocal() ||
          !ssa.getAliasInfo().isIsolated(read.object) ||
          index.mayReadEverything())
        continue;
      ArrayRef<ConflictIndex::Entry> entries = index.getEntries(read.object);
      auto [left, isNew] = numReads.try_emplace(read.object);
      if (isNew)
        left->second = llvm::count_if(entries, [](const auto &entry) {
          return entry.footprint->isRead();
        });
      if (--left->second != 0)
        continue;
      for (auto [access, footprint] : entries)
        if (Operation *op = access->getOp();
            access->isRemovableWrite() && footprint == access->getSoleWrite() &&
            !gone.contains(op) && gone.isUnused(op) && mayGo(op))
          gone.add(op);
    }
  }
}
