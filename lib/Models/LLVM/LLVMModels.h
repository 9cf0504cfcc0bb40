//===- LLVMModels.h - Models of the llvm and ptr dialects -----------------===//

#ifndef MEMSSA_LIB_MODELS_LLVM_LLVMMODELS_H
#define MEMSSA_LIB_MODELS_LLVM_LLVMMODELS_H

#include "Models/Common/Attach.h"

namespace mlir::memssa::llvmir {

using models::attachAccess;
using models::attachPointer;

void attachCallModels(MLIRContext *context);
void attachIntrinsicModels(MLIRContext *context);
void attachMemoryModels(MLIRContext *context);
void attachPointerModels(MLIRContext *context);
void attachRewriteModels(MLIRContext *context);
void attachScalarModels(MLIRContext *context);
void attachSymbolModels(MLIRContext *context);
void attachTypeModels(MLIRContext *context);
void attachValueModels(MLIRContext *context);

void registerLLVMModels(DialectRegistry &registry);
void registerPtrModels(DialectRegistry &registry);

/// Describes an op that accesses no memory but has the behaviour `Set`.
template <Behavior Set>
void describeBehavior(Operation *, Layout &, Effects &effects) {
  effects.behavior = Set;
}

/// Describes a result that points into the object of the first operand.
inline void describeInside(Operation *op, OpResult, Layout &,
                           PointerOrigin &origin) {
  origin.kind = PointerOrigin::Kind::Inside;
  origin.sources.push_back(&op->getOpOperand(0));
}

} // namespace mlir::memssa::llvmir

#endif // MEMSSA_LIB_MODELS_LLVM_LLVMMODELS_H
