//===- Users.cpp - Ops that can take another memref -----------------------===//

#include "Buffers.h"
#include "Models/Common/CopyEditing.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

/// For an op that reaches each element by its indices, under any layout.
static std::optional<PointerNeeds> getElementNeeds(Operation *op, OpOperand &,
                                                   Type) {
  PointerNeeds needs;
  if (auto alignment = op->getAttrOfType<IntegerAttr>("alignment"))
    needs.alignment = alignment.getValue().getLimitedValue();
  return needs;
}

static std::optional<PointerNeeds> getCopyNeeds(Operation *op, OpOperand &use,
                                                Type type) {
  // A copy that follows the strides of its other side must go on doing so.
  if (!isMemcpy(op) && mayHideGaps(op->getOperand(1 - use.getOperandNumber())))
    return std::nullopt;
  PointerNeeds needs;
  needs.callsLibrary = mayBeMemcpy(op) && !looksContiguous(type);
  return needs;
}

/// Lanes may run past the end of a row, and into whatever follows it.
static std::optional<PointerNeeds> getLaneNeeds(Operation *op, OpOperand &use,
                                                Type type) {
  auto old = cast<MemRefType>(use.get().getType());
  auto next = cast<MemRefType>(type);
  if (!old.areTrailingDimsContiguous(old.getRank()) ||
      !next.areTrailingDimsContiguous(next.getRank()) ||
      !next.isLastDimUnitStride())
    return std::nullopt;
  return getElementNeeds(op, use, type);
}

/// A transfer is clipped to the view, but lowers well only at unit stride.
static std::optional<PointerNeeds> getTransferNeeds(Operation *, OpOperand &,
                                                    Type type) {
  if (!cast<MemRefType>(type).isLastDimUnitStride())
    return std::nullopt;
  return PointerNeeds();
}

namespace {
template <typename Op>
struct LaneRepointModel
    : RepointOpInterface::ExternalModel<LaneRepointModel<Op>, Op> {
  std::optional<PointerNeeds> getPointerNeeds(Operation *op, OpOperand &use,
                                              Type type) const {
    return getLaneNeeds(op, use, type);
  }
  void repoint(Operation *op, OpOperand &use, Value pointer,
               uint64_t alignment) const {
    use.set(pointer);
    limitLaneAlignment(cast<Op>(op), alignment);
  }
};

} // namespace

void models::registerBufferUserModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, memref::MemRefDialect *) {
    attachRepoint<getElementNeeds, memref::LoadOp, memref::StoreOp>(context);
    attachRepoint<getCopyNeeds, memref::CopyOp>(context);
  });
  registry.addExtension(+[](MLIRContext *context, affine::AffineDialect *) {
    attachRepoint<getElementNeeds, affine::AffineLoadOp, affine::AffineStoreOp>(
        context);
    attachRepoint<getLaneNeeds, affine::AffineVectorLoadOp,
                  affine::AffineVectorStoreOp>(context);
  });
  registry.addExtension(+[](MLIRContext *context, vector::VectorDialect *) {
    attach<LaneRepointModel, vector::LoadOp, vector::MaskedLoadOp,
           vector::MaskedStoreOp, vector::StoreOp>(context);
    attachRepoint<getTransferNeeds, vector::TransferReadOp,
                  vector::TransferWriteOp>(context);
  });
  registry.addExtension(+[](MLIRContext *context, func::FuncDialect *) {
    attachRepoint<getCalleeNeeds, func::CallOp>(context);
  });
}
