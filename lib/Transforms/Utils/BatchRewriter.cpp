//===- BatchRewriter.cpp - Edit the IR and its analysis together ----------===//

#include "BatchRewriter.h"

using namespace mlir;
using namespace mlir::memssa;

bool BatchRewriter::erase(DeadOps &ops) {
  // A call that can only return a pointer no longer captures it.
  SmallVector<Operation *> recheck;
  for (Operation *op : ops.getUnusedSurvivors())
    if (const MemoryAccess *access = ssa.getGraph().lookup(op);
        access && access->isCapture() && !access->may(Behavior::WritesShared))
      recheck.push_back(op);
  for (Operation *op : recheck)
    modifyOpInPlace(op, [] {});
  for (Operation *op : ops.getOps())
    eraseOp(op);
  if (!recheck.empty() || !ssa.hasExactAliasInfo())
    ops.expectMore();
  return !ops.getOps().empty();
}

void BatchRewriter::erase(ArrayRef<Operation *> ops, ValueRange dropped) {
  endBatch();
  DeadOps dead(ssa);
  for (Value value : dropped)
    dead.addIfUnused(value);
  for (Operation *op : ops)
    dead.add(op);
  erase(dead);
}
