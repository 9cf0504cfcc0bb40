//===- Values.cpp - Build llvm accesses, values and jumps -----------------===//

#include "LLVMModels.h"
#include "Models/Common/Jump.h"
#include "Models/Common/ValueBuilder.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::LLVM;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

namespace {
struct LLVMFamily : PlainFamily {
  template <typename Op>
  static Value load(Op op, OpBuilder &builder, Type type,
                    const IRMapping &mapping) {
    return LoadOp::create(builder, op.getLoc(), type,
                          mapping.lookupOrDefault(Value(op.getAddr())),
                          op.getAlignment().value_or(0),
                          /*isVolatile=*/false, op.getNontemporal());
  }
  template <typename Op>
  static Operation *store(Op op, OpBuilder &builder, Value value,
                          const IRMapping &mapping) {
    return StoreOp::create(builder, op.getLoc(), value,
                           mapping.lookupOrDefault(Value(op.getAddr())),
                           op.getAlignment().value_or(0),
                           /*isVolatile=*/false, op.getNontemporal());
  }
  /// Without the attribute, the op promises the alignment of its type.
  template <typename Op>
  static void limitAlignment(Op op, uint32_t bytes) {
    op.setAlignment(std::min<uint64_t>(op.getAlignment().value_or(1), bytes));
  }
  template <typename Op>
  static void setTypeTag(Op op, Attribute tag) {
    op.setTbaaAttr(cast_or_null<ArrayAttr>(tag));
  }

  /// Bits never become a pointer, which would have no provenance.
  static bool canBeConstant(Type type, const APInt &bits) {
    auto pointer = dyn_cast<LLVMPointerType>(type);
    return pointer ? bits.isZero() && pointer.getAddressSpace() == 0
                   : PlainFamily::canBeConstant(type, bits);
  }
  static Value createConstant(OpBuilder &builder, Location loc, Type type,
                              const APInt &bits) {
    if (isa<LLVMPointerType>(type))
      return ZeroOp::create(builder, loc, type);
    return ConstantOp::create(builder, loc, type, getConstantAttr(type, bits));
  }
  static constexpr auto extract =
      extractScalar<ConstantOp, BitcastOp, LShrOp, TruncOp>;
  static Value createPlaceholder(OpBuilder &builder, Location loc, Type type) {
    return PoisonOp::create(builder, loc, type);
  }
  static void loadDialects(MLIRContext *) {}
};
} // namespace

void llvmir::attachValueModels(MLIRContext *context) {
  attachValues<LLVMFamily, LoadOp, StoreOp>(context);
  attachJump<BrOp, BrOp, CondBrOp, SwitchOp>(context);
}
