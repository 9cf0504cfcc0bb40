//===- Plugin.cpp - Entry points for mlir-opt and fir-opt -----------------===//

#include "memssa/Registration.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {
      MLIR_PLUGIN_API_VERSION, "MemSSA", MEMSSA_VERSION,
      [](DialectRegistry *registry) { memssa::registerDialects(*registry); }};
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "MemSSA", MEMSSA_VERSION,
          memssa::registerPasses};
}
