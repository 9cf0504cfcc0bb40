//===- DeadStoreElimination.cpp - Remove needless writes ------------------===//
//
// Each step plans on an unchanged region and then applies its plan, so that no
// removal rests on a write that the same batch removes. The steps repeat until
// none finds anything:
//
// 1. Dead writes (DeadWrites.h), by one backward dataflow.
// 2. Redundant writes (RedundantWrites.h), by walking MemorySSA upwards.
// 3. Partly dead writes and zeroed allocations (WriteRewrites.h).
// 4. Buffers and loops that are left with no purpose (DeadBuffers.h,
//    IdleLoops.h).
//
//===----------------------------------------------------------------------===//

#include "DeadBuffers.h"
#include "DeadLoops.h"
#include "RedundantWrites.h"
#include "Transforms/Optimizations.h"
#include "WriteRewrites.h"

using namespace mlir;
using namespace mlir::memssa;

static bool eraseRedundantWrites(MemorySSA &ssa, RewriteLog log) {
  ErasurePlan plan(ssa);
  findRedundantWrites(ssa, plan, log);
  return plan.apply();
}

static bool zeroAllocations(MemorySSA &ssa, SymbolTableRequest &symbols,
                            RewriteLog log) {
  bool hasChanged = false;
  for (RewriteOpInterface op : findAllocationsToZero(ssa)) {
    OpBuilder builder(op);
    hasChanged |= log.attempt(RewriteKind::ZeroedAllocation, op, [&] {
      return op.makeZeroed(builder, symbols.get());
    });
  }
  if (hasChanged)
    MemorySSAUpdater(ssa).invalidate();
  return hasChanged;
}

bool memssa::eliminateDeadStores(MemorySSA &ssa, SymbolTableRequest &symbols,
                                 RewriteLog log) {
  for (bool hasChanged = false;; hasChanged = true) {
    ErasurePlan dead(ssa);
    SmallVector<PartlyDeadWrite> partlyDead = findDeadWrites(ssa, dead, log);
    hasChanged |= dead.apply();
    if (dead.mayEnableMore() || eraseRedundantWrites(ssa, log) ||
        shrinkPartlyDeadWrites(ssa, partlyDead, log) ||
        zeroAllocations(ssa, symbols, log))
      continue;

    ErasurePlan buffers(ssa);
    findDeadBuffers(ssa, buffers, log);
    hasChanged |= buffers.apply();
    if (!buffers.mayEnableMore() && !(hasChanged && removeDeadLoops(ssa, log)))
      return hasChanged;
  }
}
