//===- MemorySSAUpdater.cpp - Keep MemorySSA valid ------------------------===//

#include "memssa/Analysis/MemorySSAUpdater.h"

using namespace mlir;
using namespace mlir::memssa;

void MemorySSAUpdater::erase(Operation *op) {
  ssa.remove(op);
  op->erase();
}

void MemorySSAUpdater::moveBefore(Operation *op, Operation *position) {
  IRRewriter(op->getContext(), this).moveOpBefore(op, position);
}

void MemorySSAUpdater::notifyOperationInserted(
    Operation *op, OpBuilder::InsertPoint previous) {
  if (previous.isSet() && ssa.graph) {
    // It has already moved, so `removeAccess` cannot tell where it was.
    if (ssa.graph->getFlow().getEntry(previous.getBlock()) == kNoSegment ||
        previous.getPoint() == previous.getBlock()->end())
      return invalidate();
    ssa.removeAccess(op);
  }
  ssa.add(op);
}

void MemorySSAUpdater::notifyOperationModified(Operation *op) {
  // Addresses that were derived from its results may be out of date.
  if (op->getNumResults() != 0)
    return invalidate();
  ssa.remove(op);
  ssa.add(op);
}
