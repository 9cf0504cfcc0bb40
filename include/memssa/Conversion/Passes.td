//===- Passes.td - Lowering passes ----------------------------------------===//

#ifndef MEMSSA_CONVERSION_PASSES_TD
#define MEMSSA_CONVERSION_PASSES_TD

include "mlir/Pass/PassBase.td"

def ConvertMemFXToLLVMPass : Pass<"convert-memfx-to-llvm", "::mlir::ModuleOp"> {
  let summary = "Lower the memfx dialect to the LLVM dialect";
  let description = [{
    Lowers the ops, turns `!memfx.ptr` into `!llvm.ptr` in ops of any dialect,
    and replaces the effect attributes with the LLVM attributes that they imply.
    A `memfx.call` of a `func.func` becomes a `func.call`, so run this before
    `--convert-func-to-llvm`. `--convert-to-llvm` does both at once.
  }];
  let dependentDialects = [
    "::mlir::func::FuncDialect", "::mlir::LLVM::LLVMDialect"
  ];
  let options = [
    Option<"indexBitwidth", "index-bitwidth", "unsigned", "0",
           "The width of index, from 8 to 128, or 0 for that of the data layout">
  ];
}

#endif // MEMSSA_CONVERSION_PASSES_TD
