//===- PointerReplay.cpp - Repeat accesses by pointer ---------------------===//

#include "Replay.h"
#include "memssa/Dialect/MemFX.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

namespace {
struct LLVMFamily : PlainFamily {
  template <typename Op>
  static Value load(Op op, OpBuilder &builder, Type type,
                    const IRMapping &mapping) {
    return LLVM::LoadOp::create(builder, op.getLoc(), type,
                                mapping.lookupOrDefault(Value(op.getAddr())),
                                op.getAlignment().value_or(0),
                                /*isVolatile=*/false, op.getNontemporal());
  }
  template <typename Op>
  static Operation *store(Op op, OpBuilder &builder, Value value,
                          const IRMapping &mapping) {
    return LLVM::StoreOp::create(builder, op.getLoc(), value,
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
};

struct MemFXFamily : AlignedFamily {
  template <typename Op>
  static Value load(Op op, OpBuilder &builder, Type type,
                    const IRMapping &mapping) {
    return memfx::LoadOp::create(
        builder, op.getLoc(), type,
        mapping.lookupOrDefault(Value(op.getPointer())), op.getAlignmentAttr(),
        UnitAttr(), memfx::OrderingAttr());
  }
  template <typename Op>
  static Operation *store(Op op, OpBuilder &builder, Value value,
                          const IRMapping &mapping) {
    return memfx::StoreOp::create(
        builder, op.getLoc(), value,
        mapping.lookupOrDefault(Value(op.getPointer())), op.getAlignmentAttr(),
        UnitAttr(), memfx::OrderingAttr());
  }
};
} // namespace

void models::registerPointerReplayModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, LLVM::LLVMDialect *) {
    using namespace LLVM;
    attachReplay<LLVMFamily, LoadOp, StoreOp>(context);
    attachJump<BrOp, BrOp, CondBrOp, SwitchOp>(context);
  });
  registry.addExtension(+[](MLIRContext *context, memfx::MemFXDialect *) {
    attachReplay<MemFXFamily, memfx::LoadOp, memfx::StoreOp>(context);
  });
}
