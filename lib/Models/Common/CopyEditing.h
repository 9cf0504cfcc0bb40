//===- CopyEditing.h - Models for copy optimisation -----------------------===//

#ifndef MEMSSA_LIB_MODELS_COMMON_COPYEDITING_H
#define MEMSSA_LIB_MODELS_COMMON_COPYEDITING_H

#include "memssa/Interfaces/CopyEditing.h"
#include "mlir/IR/DialectRegistry.h"

namespace mlir::memssa::models {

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

template <template <typename> typename Model, typename... Ops>
void attach(MLIRContext *context) {
  (Ops::template attachInterface<Model<Ops>>(*context), ...);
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

void registerBufferCopyModels(DialectRegistry &registry);
void registerBufferUserModels(DialectRegistry &registry);
void registerLLVMCopyModels(DialectRegistry &registry);
void registerMemFXCopyModels(DialectRegistry &registry);

} // namespace mlir::memssa::models

#endif // MEMSSA_LIB_MODELS_COMMON_COPYEDITING_H
