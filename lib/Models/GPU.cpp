//===- GPU.cpp - Models of the gpu dialect --------------------------------===//
//
// Barriers, waits and `launch_func` declare no effects, so they already capture
// their operands and may do anything.
//
//===----------------------------------------------------------------------===//

#include "Models/MemRef/Buffers.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;
using namespace mlir::gpu;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

/// Whether `op` waits for no other work, and is done when it completes.
template <typename Op>
static bool isSynchronous(Op op) {
  return !op.getAsyncToken() && op.getAsyncDependencies().empty();
}

/// Whether a fill or copy is done in place, element by element. Its lowering
/// ignores strides.
template <typename Op>
static bool isPlainTransfer(Op op) {
  return isSynchronous(op) &&
         llvm::all_of(op->getOperands(), [](Value operand) {
           return !isa<MemRefType>(operand.getType()) || isDense(operand);
         });
}

static void describeMemcpy(MemcpyOp op, Layout &layout, Effects &effects) {
  if (!isPlainTransfer(op))
    return effects.setUnknown();
  addViewCopy(op.getSrcMutable(), op.getDstMutable(), layout, effects);
}

static void describeMemset(MemsetOp op, Layout &layout, Effects &effects) {
  if (!isPlainTransfer(op))
    return effects.setUnknown();
  addViewWrite(op.getDstMutable(), op.getValue(), layout, effects);
}

static void describeAlloc(AllocOp op, Layout &layout, Effects &effects) {
  if (!isSynchronous(op))
    return effects.setUnknown();
  addAllocation(op.getMemref(), Allocation::Storage::Heap, layout, effects);
}

static void describeDealloc(DeallocOp op, Layout &, Effects &effects) {
  if (!isSynchronous(op))
    return effects.setUnknown();
  addDeallocation(op.getMemrefMutable(), effects);
}

static void describeModule(GPUModuleOp, RegionFlow &flow) {
  flow.isOffloaded = true;
}

static void describeLaunch(LaunchOp op, RegionFlow &flow) {
  flow.isOffloaded = true;
  if (isSynchronous(op))
    setConcurrent(op, flow);
}

/// Even with an empty body, a launch waits for its dependencies.
static void describeLaunchOrder(LaunchOp op, Layout &, Effects &effects) {
  if (!isSynchronous(op))
    effects.setUnknown();
}

void models::attachGPUModels(MLIRContext *context) {
  attachAccess<describeMemcpy, MemcpyOp>(context);
  attachAccess<describeMemset, MemsetOp>(context);
  attachAccess<describeAlloc, AllocOp>(context);
  attachAccess<describeDealloc, DeallocOp>(context);
  attachAccess<describeObservable, PrintfOp>(context);
  attachAccess<describeLaunchOrder, LaunchOp>(context);
  attachFlow<describeLaunch, LaunchOp>(context);
  attachFlow<describeModule, GPUModuleOp>(context);
  attachLoweredFunctionModel(context, GPUFuncOp::getOperationName());
}
