//===- Bufferization.cpp - Models of the bufferization dialect ------------===//
//
// `to_tensor` needs no model: it reads its buffer and, like any op without one,
// captures it. The result of `to_buffer` is unknown memory. Both are thus
// shared, which every op on tensors may access: see `usesTensors`.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

#include "Models/MemRef/Buffers.h"

using namespace mlir;
using namespace mlir::bufferization;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

/// It declares an allocation, but its result may be its source.
static void describeClone(CloneOp op, Layout &layout, Effects &effects) {
  effects.read(getViewPlace(op.getInputMutable(), layout));
  effects.captured.push_back(&op.getInputMutable());
  effects.behavior = Behavior::Observable;
}

/// It reads no element, but whether it frees is decided when it runs.
static void describeDealloc(DeallocOp op, Layout &layout, Effects &effects) {
  describeObservable(op, layout, effects);
  for (OpOperand &memref : op.getMemrefsMutable())
    effects.mayWrite({memref, Extent::anywhere()});
}

static void describeMaterialize(MaterializeInDestinationOp op, Layout &layout,
                                Effects &effects) {
  effects.behavior = Behavior::Observable;
  if (!isa<BaseMemRefType>(op.getDest().getType()))
    return;
  addViewWrite(op.getDestMutable(), nullptr, layout, effects);
  // Bufferization may then make a tensor of the buffer.
  if (op.getRestrict())
    effects.captured.push_back(&op.getDestMutable());
}

void models::attachBufferizationModels(MLIRContext *context) {
  attachAccess<describeClone, CloneOp>(context);
  attachAccess<describeDealloc, DeallocOp>(context);
  attachAccess<describeMaterialize, MaterializeInDestinationOp>(context);
  attachAccess<describeObservable, AllocTensorOp>(context);
}
