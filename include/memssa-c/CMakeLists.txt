set(LLVM_TARGET_DEFINITIONS ${PROJECT_SOURCE_DIR}/include/memssa/Transforms/Passes.td)
mlir_tablegen(Transforms.capi.h.inc -gen-pass-capi-header --prefix MemSSA)
mlir_tablegen(Transforms.capi.cpp.inc -gen-pass-capi-impl --prefix MemSSA)

set(LLVM_TARGET_DEFINITIONS ${PROJECT_SOURCE_DIR}/include/memssa/Conversion/Passes.td)
mlir_tablegen(Conversion.capi.h.inc -gen-pass-capi-header --prefix MemFXConversion)
mlir_tablegen(Conversion.capi.cpp.inc -gen-pass-capi-impl --prefix MemFXConversion)

set(LLVM_TARGET_DEFINITIONS ${PROJECT_SOURCE_DIR}/include/memssa/Conversion/LoweringPasses.td)
mlir_tablegen(Lowering.capi.h.inc -gen-pass-capi-header --prefix MemSSALowering)
mlir_tablegen(Lowering.capi.cpp.inc -gen-pass-capi-impl --prefix MemSSALowering)

add_public_tablegen_target(MemSSACAPIIncGen)
