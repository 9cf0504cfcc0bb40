//===- Registration.cpp - C API for the dialect and the passes ------------===//

#include "memssa-c/Registration.h"

#include "memssa/Conversion/LoweringPasses.h"
#include "memssa/Conversion/MemFXToLLVM.h"
#include "memssa/Dialect/MemFX.h"
#include "memssa/Registration.h"
#include "memssa/Transforms/Passes.h"
#include "mlir/CAPI/Pass.h"
#include "mlir/CAPI/Registration.h"

using namespace mlir;
using namespace mlir::memfx;
using namespace mlir::memssa;

void mlirMemSSARegisterDialects(MlirDialectRegistry registry) {
  registerDialects(*unwrap(registry));
}

void mlirMemSSARegisterPasses() { registerPasses(); }

static MlirDialect loadDialect(MlirContext context) {
  DialectRegistry registry;
  registerDialects(registry);
  unwrap(context)->appendDialectRegistry(registry);
  return wrap(unwrap(context)->getOrLoadDialect<MemFXDialect>());
}

// Upstream's macro for this would leave out the models.
MlirDialectHandle mlirGetDialectHandle__memfx__() {
  static MlirDialectRegistrationHooks hooks = {
      mlirMemSSARegisterDialects, loadDialect,
      [] { return wrap(MemFXDialect::getDialectNamespace()); }};
  return {&hooks};
}

#include "memssa-c/Conversion.capi.cpp.inc"
#include "memssa-c/Lowering.capi.cpp.inc"
#include "memssa-c/Transforms.capi.cpp.inc"
