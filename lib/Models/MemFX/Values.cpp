//===- Values.cpp - Build memfx accesses and their values -----------------===//

#include "Models/Common/Attach.h"
#include "Models/Common/ValueBuilder.h"
#include "memssa/Dialect/MemFX.h"

using namespace mlir;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

namespace {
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

void models::registerMemFXValueModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, memfx::MemFXDialect *) {
    attachValues<MemFXFamily, memfx::LoadOp, memfx::StoreOp>(context);
  });
}
