//===- Carry.cpp - Pass more values through regions -----------------------===//

#include "Attach.h"
#include "memssa/Interfaces/Forwarding.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

namespace {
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

} // namespace

template <CarryKind Kind, typename... Ops>
static void attachCarry(MLIRContext *context) {
  (Ops::template attachInterface<CarryModel<Kind, Ops>>(*context), ...);
}

void models::registerCarryModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, affine::AffineDialect *) {
    attachCarry<CarryKind::Loop, affine::AffineForOp>(context);
    attachCarry<CarryKind::Branch, affine::AffineIfOp>(context);
  });
  registry.addExtension(+[](MLIRContext *context, memref::MemRefDialect *) {
    attachCarry<CarryKind::Branch, memref::AllocaScopeOp>(context);
  });
  registry.addExtension(+[](MLIRContext *context, scf::SCFDialect *) {
    attachCarry<CarryKind::Loop, scf::ForOp>(context);
    attachCarry<CarryKind::While, scf::WhileOp>(context);
    attachCarry<CarryKind::Branch, scf::ExecuteRegionOp, scf::IfOp,
                scf::IndexSwitchOp>(context);
  });
}
