//===- LLVMModels.h - What the models of the llvm dialect share -----------===//

#ifndef MEMSSA_LIB_MODELS_LLVM_LLVMMODELS_H
#define MEMSSA_LIB_MODELS_LLVM_LLVMMODELS_H

#include "Models/Common/Attach.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::memssa::llvmir {

using namespace models;

/// Whether something is known of a library function called `name`.
bool isLibraryName(StringRef name);

/// Whether `function` declares the library's function of its name. It must have
/// the library's signature, no body, and no attribute that says otherwise.
bool isLibraryFunction(LLVM::LLVMFuncOp function, Layout &layout);

/// What the standards say of `name`, for which `isLibraryName` holds.
EffectSummary getLibrarySummary(StringRef name);

// The parts of `attachLLVMModels`.
void attachCallModels(MLIRContext *context);
void attachCopyModels(MLIRContext *context);
void attachIntrinsicModels(MLIRContext *context);
void attachMemoryModels(MLIRContext *context);
void attachPointerModels(MLIRContext *context);
void attachRewriteModels(MLIRContext *context);
void attachScalarModels(MLIRContext *context);
void attachSymbolModels(MLIRContext *context);
void attachTypeModels(MLIRContext *context);
void attachValueModels(MLIRContext *context);

} // namespace mlir::memssa::llvmir

#endif // MEMSSA_LIB_MODELS_LLVM_LLVMMODELS_H
