//===- Forwarding.cpp - Forwarding in the llvm dialect --------------------===//

#include "LLVMModels.h"
#include "Models/Common/ValueBuilder.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::LLVM;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

namespace {
/// Bits never become a pointer, which would have no provenance.
struct LoadValueBuilder
    : ValueBuilderOpInterface::ExternalModel<LoadValueBuilder, LoadOp> {
  static Type getType(Operation *op) { return op->getResult(0).getType(); }

  bool canBeConstant(Operation *op, const APInt &bits) const {
    auto pointer = dyn_cast<LLVMPointerType>(getType(op));
    return pointer ? bits.isZero() && pointer.getAddressSpace() == 0
                   : static_cast<bool>(getConstantAttr(getType(op), bits));
  }
  Value createConstant(Operation *op, OpBuilder &builder,
                       const APInt &bits) const {
    Type type = getType(op);
    if (isa<LLVMPointerType>(type))
      return ZeroOp::create(builder, op->getLoc(), type);
    return ConstantOp::create(builder, op->getLoc(), type,
                              getConstantAttr(type, bits));
  }
  bool canExtractFrom(Operation *op, Type source) const {
    return isWholeBytes(source) && isWholeBytes(getType(op));
  }
  Value createExtraction(Operation *op, OpBuilder &builder, Value source,
                         unsigned position) const {
    return extractScalar<ConstantOp, BitcastOp, LShrOp, TruncOp>(
        builder, op->getLoc(), source, position, getType(op));
  }
  Value createPlaceholder(Operation *op, OpBuilder &builder) const {
    return PoisonOp::create(builder, op->getLoc(), getType(op));
  }
};
} // namespace

void llvmir::attachForwardingModels(MLIRContext *context) {
  LoadOp::attachInterface<LoadValueBuilder>(*context);
}
