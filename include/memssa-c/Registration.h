//===- Registration.h - C API for the dialect and the passes --------------===//

#ifndef MEMSSA_C_REGISTRATION_H
#define MEMSSA_C_REGISTRATION_H

#include "mlir-c/IR.h"
#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The `memfx` dialect. Inserting, registering or loading it through this
/// handle also registers the models, without which the passes find little.
MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(MemFX, memfx);

/// Adds the `memfx` dialect and the models of upstream dialects to `registry`.
MLIR_CAPI_EXPORTED void
mlirMemSSARegisterDialects(MlirDialectRegistry registry);

/// Makes all passes of this library available to textual pipelines.
MLIR_CAPI_EXPORTED void mlirMemSSARegisterPasses(void);

#ifdef __cplusplus
}
#endif

// A function to create, and one to register, each pass. For example,
// `mlirCreateMemSSADeadStoreEliminationPass`.
#include "memssa-c/Conversion.capi.h.inc"
#include "memssa-c/Lowering.capi.h.inc"
#include "memssa-c/Transforms.capi.h.inc"

#endif // MEMSSA_C_REGISTRATION_H
