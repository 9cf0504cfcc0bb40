//===- Forwarding.cpp - Forwarding in the structured dialects -------------===//

#include "ValueBuilder.h"
#include "memssa/Dialect/MemFX.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

TypedAttr models::getConstantAttr(Type type, const APInt &bits) {
  Type scalar = getElementTypeOrSelf(type);
  auto vector = dyn_cast<VectorType>(type);
  if (scalar != type && (!vector || vector.isScalable()))
    return {};
  if (bits.isZero() && scalar.isSignlessIntOrIndex())
    return Builder(type.getContext()).getZeroAttr(type);
  if (!isWholeBytes(scalar))
    return {};
  unsigned width = scalar.getIntOrFloatBitWidth();
  if (bits.getBitWidth() != width * (vector ? vector.getNumElements() : 1) ||
      !bits.isSplat(width))
    return {};

  APInt lane = bits.trunc(width);
  TypedAttr value;
  if (auto real = dyn_cast<FloatType>(scalar))
    value = FloatAttr::get(real, APFloat(real.getFloatSemantics(), lane));
  else
    value = IntegerAttr::get(scalar, lane);
  return vector ? cast<TypedAttr>(DenseElementsAttr::get(vector, value))
                : value;
}

namespace {
template <typename Op>
struct PoisonValueBuilder : ArithValueBuilder<PoisonValueBuilder<Op>, Op> {
  Value createPlaceholder(Operation *op, OpBuilder &builder) const {
    return ub::PoisonOp::create(builder, op->getLoc(), this->getType(op));
  }
};

template <CarryKind Kind, typename Op>
struct CarryModel : CarryOpInterface::ExternalModel<CarryModel<Kind, Op>, Op> {
  CarryKind getCarryKind(Operation *) const { return Kind; }
  void appendInitialValues(Operation *op, ValueRange values) const {
    if constexpr (std::is_same_v<Op, affine::AffineForOp>)
      // Its accessor hides the range that keeps the segment sizes right.
      MutableOperandRange(
          op, op->getNumOperands() - cast<Op>(op).getInits().size(),
          cast<Op>(op).getInits().size(),
          {{2U,
            {StringAttr::get(op->getContext(), Op::getOperandSegmentSizeAttr()),
             *op->getInherentAttr(Op::getOperandSegmentSizeAttr())}}})
          .append(values);
    else
      op->insertOperands(op->getNumOperands(), values);
  }
};

struct MemRefInitializer
    : InitializerOpInterface::ExternalModel<MemRefInitializer,
                                            memref::GlobalOp> {
  Attribute getKnownInitializer(Operation *op) const {
    auto global = cast<memref::GlobalOp>(op);
    return global.getType().getLayout().isIdentity()
               ? global.getInitialValueAttr()
               : Attribute();
  }
};

struct MemFXInitializer
    : InitializerOpInterface::ExternalModel<MemFXInitializer, memfx::GlobalOp> {
  Attribute getKnownInitializer(Operation *op) const {
    return cast<memfx::GlobalOp>(op).getInitAttr();
  }
};
} // namespace

template <typename... Ops>
static void attachValueBuilder(MLIRContext *context) {
  context->loadDialect<arith::ArithDialect, ub::UBDialect>();
  (Ops::template attachInterface<PoisonValueBuilder<Ops>>(*context), ...);
}

template <CarryKind Kind, typename... Ops>
static void attachCarry(MLIRContext *context) {
  (Ops::template attachInterface<CarryModel<Kind, Ops>>(*context), ...);
}

void models::registerForwardingModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, affine::AffineDialect *) {
    attachValueBuilder<affine::AffineLoadOp, affine::AffineVectorLoadOp>(
        context);
    attachCarry<CarryKind::Loop, affine::AffineForOp>(context);
    attachCarry<CarryKind::Branch, affine::AffineIfOp>(context);
  });
  registry.addExtension(+[](MLIRContext *context, memfx::MemFXDialect *) {
    attachValueBuilder<memfx::LoadOp>(context);
    memfx::GlobalOp::attachInterface<MemFXInitializer>(*context);
  });
  registry.addExtension(+[](MLIRContext *context, memref::MemRefDialect *) {
    attachValueBuilder<memref::LoadOp>(context);
    attachCarry<CarryKind::Branch, memref::AllocaScopeOp>(context);
    memref::GlobalOp::attachInterface<MemRefInitializer>(*context);
  });
  registry.addExtension(+[](MLIRContext *context, scf::SCFDialect *) {
    attachCarry<CarryKind::Loop, scf::ForOp>(context);
    attachCarry<CarryKind::While, scf::WhileOp>(context);
    attachCarry<CarryKind::Branch, scf::ExecuteRegionOp, scf::IfOp,
                scf::IndexSwitchOp>(context);
  });
  registry.addExtension(+[](MLIRContext *context, vector::VectorDialect *) {
    attachValueBuilder<vector::LoadOp, vector::TransferReadOp>(context);
  });
}
