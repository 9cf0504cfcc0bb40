//===- Editing.h - Models of the hooks that transforms call ---------------===//

#ifndef MEMSSA_COMMON_EDITING_H
#define MEMSSA_COMMON_EDITING_H

#include "Attach.h"
#include "memssa/Interfaces/CopyEditing.h"
#include "memssa/Interfaces/Forwarding.h"
#include "memssa/Interfaces/LoopEditing.h"

namespace mlir::memssa::models {

/// For an op whose initial values, if it has any, are its last operands.
template <CarryKind Kind, typename Op>
struct CarryModel : CarryOpInterface::ExternalModel<CarryModel<Kind, Op>, Op> {
  CarryKind getCarryKind(Operation *) const { return Kind; }
  void appendInitialValues(Operation *op, ValueRange values) const {
    op->insertOperands(op->getNumOperands(), values);
  }
};

template <typename Op>
using BranchCarryModel = CarryModel<CarryKind::Branch, Op>;

template <typename Op>
using TrueOperands = decltype(std::declval<Op>().getTrueDestOperands());

template <typename Branch, typename Op>
struct JumpModel : JumpOpInterface::ExternalModel<JumpModel<Branch, Op>, Op> {
  void createJump(Operation *op, OpBuilder &builder, Block *target,
                  ValueRange arguments) const {
    Branch::create(builder, op->getLoc(), arguments, target);
  }
  std::optional<OperandRange> getPassedOperands(Operation *op,
                                                unsigned successor) const {
    if constexpr (llvm::is_detected<TrueOperands, Op>::value)
      return successor == 0 ? cast<Op>(op).getTrueDestOperands()
                            : cast<Op>(op).getFalseDestOperands();
    return std::nullopt;
  }
};

template <typename Branch, typename... Ops>
void attachJump(MLIRContext *context) {
  (Ops::template attachInterface<JumpModel<Branch, Ops>>(*context), ...);
}

/// `Needs` is the op's `RepointOpInterface::getPointerNeeds`.
template <auto Needs, typename Op>
struct RepointModel
    : RepointOpInterface::ExternalModel<RepointModel<Needs, Op>, Op> {
  std::optional<PointerNeeds> getPointerNeeds(Operation *op, OpOperand &use,
                                              Type type) const {
    return Needs(cast<Op>(op), use, type);
  }
};

template <auto Needs, typename... Ops>
void attachRepoint(MLIRContext *context) {
  (Ops::template attachInterface<RepointModel<Needs, Ops>>(*context), ...);
}

/// For an op that moves a pointer and keeps its type.
template <typename Op>
struct OffsetModel : RepointOpInterface::ExternalModel<OffsetModel<Op>, Op> {
  bool isView(Operation *) const { return true; }
};

/// For an allocation with an `alignment` that is `Default` if it is absent.
/// Zero stands for the target's choice.
template <typename Op, uint64_t Default>
struct AlignModel
    : RepointOpInterface::ExternalModel<AlignModel<Op, Default>, Op> {
  std::optional<uint64_t> getObjectAlignment(Operation *op) const {
    uint64_t alignment = cast<Op>(op).getAlignment().value_or(Default);
    return llvm::isPowerOf2_64(alignment) ? std::optional(alignment)
                                          : std::nullopt;
  }
  void raiseAlignment(Operation *op, uint64_t alignment) const {
    cast<Op>(op).setAlignment(alignment);
  }
};

/// What a call needs of an argument.
inline std::optional<PointerNeeds> getCalleeNeeds(Operation *, OpOperand &use,
                                                  Type type) {
  if (type != use.get().getType())
    return std::nullopt;
  PointerNeeds needs;
  needs.seesObject = true;
  return needs;
}

void attachAffineGuard(MLIRContext *context);
void attachSCFGuards(MLIRContext *context);

} // namespace mlir::memssa::models

#endif // MEMSSA_COMMON_EDITING_H
