//===- Attach.h - Turn functions into external models ---------------------===//
//
// Most models are one function of an op. `attachAccess<describeLoad, LoadOp>`
// makes that function the op's `AccessOpInterface`, and so on. The function may
// take the op as its own class, as an interface or as an `Operation *`.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_MODELS_COMMON_ATTACH_H
#define MEMSSA_LIB_MODELS_COMMON_ATTACH_H

#include "memssa/Interfaces/Interfaces.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/DialectRegistry.h"

namespace mlir::memssa::models {

template <auto Describe, typename Op>
struct AccessModel
    : AccessOpInterface::ExternalModel<AccessModel<Describe, Op>, Op> {
  void describeEffects(Operation *op, Layout &layout, Effects &effects) const {
    Describe(cast<Op>(op), layout, effects);
  }
};

template <auto Describe, typename Op>
struct PointerModel
    : PointerOpInterface::ExternalModel<PointerModel<Describe, Op>, Op> {
  void describePointer(Operation *op, OpResult result, Layout &layout,
                       PointerOrigin &origin) const {
    Describe(cast<Op>(op), result, layout, origin);
  }
};

template <auto Describe, typename Op>
struct IntegerModel
    : ScalarOpInterface::ExternalModel<IntegerModel<Describe, Op>, Op> {
  void describeInteger(Operation *op, const IntVariable &variable,
                       IntegerFacts &facts) const {
    if (variable.kind == IntVariable::Kind::Integer &&
        variable.value.getType().isIntOrIndex())
      Describe(cast<Op>(op), cast<OpResult>(variable.value), facts);
  }
};

template <auto Describe, typename Op>
struct ShapeModel
    : ScalarOpInterface::ExternalModel<ShapeModel<Describe, Op>, Op> {
  void describeInteger(Operation *op, const IntVariable &variable,
                       IntegerFacts &facts) const {
    if (variable.kind != IntVariable::Kind::Size &&
        variable.kind != IntVariable::Kind::Stride)
      return;
    facts.sum = Describe(cast<Op>(op), variable);
    facts.mayWrap = false;
  }
};

template <auto Describe, typename Op>
struct FlowModel
    : RegionFlowOpInterface::ExternalModel<FlowModel<Describe, Op>, Op> {
  void describeRegions(Operation *op, RegionFlow &flow) const {
    Describe(cast<Op>(op), flow);
  }
};

template <typename Op>
struct ConditionModel
    : ConditionOpInterface::ExternalModel<ConditionModel<Op>, Op> {
  Value getBranchCondition(Operation *op) const {
    return cast<Op>(op).getCondition();
  }
};

template <auto Describe, typename... Ops>
void attachAccess(MLIRContext *context) {
  (Ops::template attachInterface<AccessModel<Describe, Ops>>(*context), ...);
}

template <auto Describe, typename... Ops>
void attachPointer(MLIRContext *context) {
  (Ops::template attachInterface<PointerModel<Describe, Ops>>(*context), ...);
}

/// `Describe` is asked about scalar integer and index results.
template <auto Describe, typename... Ops>
void attachInteger(MLIRContext *context) {
  (Ops::template attachInterface<IntegerModel<Describe, Ops>>(*context), ...);
}

/// `Describe` returns the exact sum for a size or stride of a memref result.
template <auto Describe, typename... Ops>
void attachShape(MLIRContext *context) {
  (Ops::template attachInterface<ShapeModel<Describe, Ops>>(*context), ...);
}

template <auto Describe, typename... Ops>
void attachFlow(MLIRContext *context) {
  (Ops::template attachInterface<FlowModel<Describe, Ops>>(*context), ...);
}

/// `MLIRContext::getRegisteredOperationsByDialect` misses ops in MLIR 22.1.
inline auto getOps(Dialect *dialect) {
  return llvm::make_filter_range(
      dialect->getContext()->getRegisteredOperations(),
      [dialect](RegisteredOperationName name) {
        return &name.getDialect() == dialect;
      });
}

/// An op that must stay, but follows none of its pointer operands.
inline void describeObservable(Operation *op, Layout &, Effects &effects) {
  for (OpOperand &operand : op->getOpOperands())
    if (isa<BaseMemRefType>(operand.get().getType()))
      effects.inspected.push_back(&operand);
  effects.behavior |= Behavior::Observable;
}

/// An op whose upstream effects promise more than it keeps.
inline void describeUnknown(Operation *, Layout &, Effects &effects) {
  effects.setUnknown();
}

/// An op that runs one of its regions once, or none.
inline void describeStraightFlow(Operation *, RegionFlow &flow) {
  flow.kind = RegionFlow::Kind::Sequential;
  flow.isFinite = true;
}

/// Makes `flow` a finite number of concurrent runs, and returns true, unless
/// they reduce to a pointer, which the analysis could not follow.
inline bool setConcurrent(Operation *op, RegionFlow &flow) {
  if (llvm::any_of(op->getResultTypes(), mayBePointer))
    return false;
  flow.kind = RegionFlow::Kind::Concurrent;
  flow.isFinite = true;
  return true;
}

/// Makes each upstream op unknown that has no model yet and is not reviewed.
void registerDistrust(DialectRegistry &registry);

void registerAffineModels(DialectRegistry &registry);
void registerArithModels(DialectRegistry &registry);
void registerBufferizationModels(DialectRegistry &registry);
void registerCarryModels(DialectRegistry &registry);
void registerControlFlowModels(DialectRegistry &registry);
void registerFuncModels(DialectRegistry &registry);
void registerGPUModels(DialectRegistry &registry);
void registerGuardModels(DialectRegistry &registry);
void registerIndexModels(DialectRegistry &registry);
void registerLinalgModels(DialectRegistry &registry);
void registerMemFXValueModels(DialectRegistry &registry);
void registerMemRefModels(DialectRegistry &registry);
void registerMemRefValueModels(DialectRegistry &registry);
void registerMemRefViewModels(DialectRegistry &registry);
void registerOpenMPModels(DialectRegistry &registry);
void registerSCFModels(DialectRegistry &registry);
void registerUBModels(DialectRegistry &registry);
void registerVectorModels(DialectRegistry &registry);

} // namespace mlir::memssa::models

#endif // MEMSSA_LIB_MODELS_COMMON_ATTACH_H
