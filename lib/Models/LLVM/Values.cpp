//===- Values.cpp - Build llvm accesses, values and jumps -----------------===//

#include "LLVMModels.h"
#include "Models/Common/Editing.h"
#include "Models/Common/ValueBuilder.h"

using namespace mlir;
using namespace mlir::LLVM;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

namespace {
template <typename Op>
struct ValueModel : ValueModelBase<ValueModel<Op>, Op> {
  Value createLoad(Operation *op, OpBuilder &builder,
                   const IRMapping &mapping) const {
    auto old = cast<Op>(op);
    return LoadOp::create(builder, op->getLoc(), getAccessedType(op),
                          mapping.lookupOrDefault(Value(old.getAddr())),
                          old.getAlignment().value_or(0),
                          /*isVolatile=*/false, old.getNontemporal());
  }
  Operation *createStore(Operation *op, OpBuilder &builder, Value value,
                         const IRMapping &mapping) const {
    auto old = cast<Op>(op);
    return StoreOp::create(builder, op->getLoc(), value,
                           mapping.lookupOrDefault(Value(old.getAddr())),
                           old.getAlignment().value_or(0),
                           /*isVolatile=*/false, old.getNontemporal());
  }
  /// Without the attribute, the op promises the alignment of its type.
  void limitAlignment(Operation *op, uint32_t bytes) const {
    uint64_t promised = cast<Op>(op).getAlignment().value_or(1);
    cast<Op>(op).setAlignment(std::min<uint64_t>(promised, bytes));
  }
  void setTypeTag(Operation *op, Attribute tag) const {
    cast<Op>(op).setTbaaAttr(cast_or_null<ArrayAttr>(tag));
  }

  /// Bits never become a pointer, which would have no provenance.
  bool canBeConstant(Operation *op, const APInt &bits) const {
    if (auto pointer = dyn_cast<LLVMPointerType>(getAccessedType(op)))
      return bits.isZero() && pointer.getAddressSpace() == 0;
    return static_cast<bool>(getConstantAttr(getAccessedType(op), bits));
  }
  Value createConstant(Operation *op, OpBuilder &builder,
                       const APInt &bits) const {
    Type type = getAccessedType(op);
    if (isa<LLVMPointerType>(type))
      return ZeroOp::create(builder, op->getLoc(), type);
    return ConstantOp::create(builder, op->getLoc(), type,
                              getConstantAttr(type, bits));
  }
  Value createExtraction(Operation *op, OpBuilder &builder, Value source,
                         unsigned position) const {
    return extractScalar<ConstantOp, BitcastOp, LShrOp, TruncOp>(
        op, builder, source, position);
  }
  Value createPlaceholder(Operation *op, OpBuilder &builder) const {
    return PoisonOp::create(builder, op->getLoc(), getAccessedType(op));
  }
};
} // namespace

void llvmir::attachValueModels(MLIRContext *context) {
  attach<ValueModel, LoadOp, StoreOp>(context);
  attachJump<BrOp, BrOp, CondBrOp, SwitchOp>(context);
}
