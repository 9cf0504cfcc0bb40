//===- Replay.h - Models that repeat loads and stores ---------------------===//

#ifndef MEMSSA_LIB_MODELS_COMMON_REPLAY_H
#define MEMSSA_LIB_MODELS_COMMON_REPLAY_H

#include "memssa/Interfaces/LoopEditing.h"
#include "mlir/IR/DialectRegistry.h"

namespace mlir::memssa::models {

/// `Family::load` and `Family::store` create the two ops of a pair from either.
template <typename Family, typename Op>
struct ReplayModel
    : ReplayOpInterface::ExternalModel<ReplayModel<Family, Op>, Op> {
  Value createLoad(Operation *op, OpBuilder &builder,
                   const IRMapping &mapping) const {
    // Each of these stores has its value first.
    Value value = op->getNumResults() ? op->getResult(0) : op->getOperand(0);
    return Family::load(cast<Op>(op), builder, value.getType(), mapping);
  }
  Operation *createStore(Operation *op, OpBuilder &builder, Value value,
                         const IRMapping &mapping) const {
    return Family::store(cast<Op>(op), builder, value, mapping);
  }
  SmallVector<Sum, 4> getIndexSums(Operation *op) const {
    return Family::getIndexSums(cast<Op>(op));
  }
  void limitAlignment(Operation *op, uint32_t bytes) const {
    Family::limitAlignment(cast<Op>(op), bytes);
  }
  void setTypeTag(Operation *op, Attribute tag) const {
    Family::setTypeTag(cast<Op>(op), tag);
  }
};

/// The defaults, for a family whose ops promise nothing.
struct PlainFamily {
  static SmallVector<Sum, 4> getIndexSums(Operation *) { return {}; }
  static void limitAlignment(Operation *, uint32_t) {}
  static void setTypeTag(Operation *, Attribute) {}
};

/// For ops that are safe without their `alignment` attribute.
struct AlignedFamily : PlainFamily {
  template <typename Op>
  static void limitAlignment(Op op, uint32_t bytes) {
    if (op.getAlignment() > bytes)
      op.removeAlignmentAttr();
  }
};

template <typename Family, typename... Ops>
void attachReplay(MLIRContext *context) {
  (Ops::template attachInterface<ReplayModel<Family, Ops>>(*context), ...);
}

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

void registerBufferReplayModels(DialectRegistry &registry);
void registerGuardModels(DialectRegistry &registry);
void registerPointerReplayModels(DialectRegistry &registry);

} // namespace mlir::memssa::models

#endif // MEMSSA_LIB_MODELS_COMMON_REPLAY_H
