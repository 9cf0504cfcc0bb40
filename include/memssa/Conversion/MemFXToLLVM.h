//===- MemFXToLLVM.h - Lower memfx to the LLVM dialect --------------------===//

#ifndef MEMSSA_CONVERSION_MEMFXTOLLVM_H
#define MEMSSA_CONVERSION_MEMFXTOLLVM_H

#include "mlir/Pass/Pass.h"

namespace mlir {
class LLVMTypeConverter;
class RewritePatternSet;
class SymbolTableCollection;
} // namespace mlir

namespace mlir::memfx {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "memssa/Conversion/Passes.h.inc"

/// Adds the conversion of `!memfx.ptr`, and patterns for the ops. They create
/// `func.call` ops. `symbols`, if given, speeds up looking for functions.
void populateOpToLLVMPatterns(LLVMTypeConverter &converter,
                              RewritePatternSet &patterns,
                              SymbolTableCollection *symbols = nullptr);

/// Adds a pattern that lowers the `memfx` attributes of any op, before the op
/// itself is lowered. The target must not take such an op for legal.
void populateAttributeToLLVMPatterns(const LLVMTypeConverter &converter,
                                     RewritePatternSet &patterns);

/// Makes `--convert-to-llvm` lower the dialect.
void registerConvertToLLVMInterface(DialectRegistry &registry);

} // namespace mlir::memfx

#endif // MEMSSA_CONVERSION_MEMFXTOLLVM_H
