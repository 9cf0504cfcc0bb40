//===- Registration.cpp - Register everything -----------------------------===//

#include "memssa/Registration.h"

#include "Host/TraitIds.h"
#include "memssa/Conversion/LoweringPasses.h"
#include "memssa/Conversion/MemFXToLLVM.h"
#include "memssa/Dialect/MemFX.h"
#include "memssa/Models/Models.h"
#include "memssa/Transforms/Passes.h"

using namespace mlir;

void memssa::registerAll(DialectRegistry &registry) {
  registerDialects(registry);
  registerPasses();
}

void memssa::registerDialects(DialectRegistry &registry) {
  checkTraitIds();
  registry.insert<memfx::MemFXDialect>();
  memfx::registerConvertToLLVMInterface(registry);
  registerUpstreamModels(registry);
}

void memssa::registerPasses() {
  registerMemSSAPasses();
  registerMemSSALoweringPasses();
  memfx::registerMemFXConversionPasses();
}
