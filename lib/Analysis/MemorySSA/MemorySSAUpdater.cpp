//===- MemorySSAUpdater.cpp - Keep MemorySSA valid under edits ------------===//

#include "memssa/Analysis/MemorySSAUpdater.h"

#include "PendingEdits.h"

using namespace mlir;
using namespace mlir::memssa;

void MemorySSAUpdater::erase(Operation *op) {
  IRRewriter(op->getContext(), this).eraseOp(op);
}

void MemorySSAUpdater::moveBefore(Operation *op, Operation *position) {
  IRRewriter(op->getContext(), this).moveOpBefore(op, position);
}

void MemorySSAUpdater::endBatch() {
  if (ssa.edits && ssa.edits->isInBatch())
    ssa.getEdits().endBatch();
}

void MemorySSAUpdater::invalidate() {
  ssa.getEdits().requestRebuild(PendingEdits::Rebuild::Everything);
}

void MemorySSAUpdater::notifyOperationInserted(
    Operation *op, OpBuilder::InsertPoint previous) {
  Block *from = previous.getBlock();
  ssa.getEdits().insert(op, from, from && previous.getPoint() == from->end());
}

void MemorySSAUpdater::notifyOperationErased(Operation *op) {
  ssa.getEdits().erase(op);
}

void MemorySSAUpdater::notifyOperationModified(Operation *op) {
  ssa.getEdits().modify(op);
}

void MemorySSAUpdater::notifyBlockInserted(Block *block, Region *previous,
                                           Region::iterator) {
  ssa.getEdits().insertOrErase(block);
  if (previous && previous->getParentOp())
    notifyOperationModified(previous->getParentOp());
}

void MemorySSAUpdater::notifyBlockErased(Block *block) {
  ssa.getEdits().insertOrErase(block);
}
