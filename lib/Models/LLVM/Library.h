//===- Library.h - The C and C++ libraries --------------------------------===//

#ifndef MEMSSA_LIB_MODELS_LLVM_LIBRARY_H
#define MEMSSA_LIB_MODELS_LLVM_LIBRARY_H

#include "memssa/Interfaces/Interfaces.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::memssa::llvmir {

/// Whether something is known of a library function called `name`.
bool isLibraryName(StringRef name);

/// Whether `function` declares the library's function of its name. It must have
/// the library's signature, no body, and no attribute that says otherwise.
bool isLibraryFunction(LLVM::LLVMFuncOp function, Layout &layout);

/// What the standards say of `name`, for which `isLibraryName` holds.
EffectSummary getLibrarySummary(StringRef name);

} // namespace mlir::memssa::llvmir

#endif // MEMSSA_LIB_MODELS_LLVM_LIBRARY_H
