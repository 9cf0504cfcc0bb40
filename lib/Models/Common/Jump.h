//===- Jump.h - Models of branches whose edges can be split ---------------===//

#ifndef MEMSSA_LIB_MODELS_COMMON_JUMP_H
#define MEMSSA_LIB_MODELS_COMMON_JUMP_H

#include "memssa/Interfaces/LoopEditing.h"

namespace mlir::memssa::models {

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

} // namespace mlir::memssa::models

#endif // MEMSSA_LIB_MODELS_COMMON_JUMP_H
