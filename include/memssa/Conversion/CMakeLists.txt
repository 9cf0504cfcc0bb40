set(LLVM_TARGET_DEFINITIONS Passes.td)
mlir_tablegen(Passes.h.inc -gen-pass-decls -name MemFXConversion)
add_public_tablegen_target(MemFXConversionIncGen)

set(LLVM_TARGET_DEFINITIONS LoweringPasses.td)
mlir_tablegen(LoweringPasses.h.inc -gen-pass-decls -name MemSSALowering)
add_public_tablegen_target(MemSSALoweringIncGen)
