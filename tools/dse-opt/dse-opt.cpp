//===- dse-opt.cpp - mlir-opt with the MemSSA passes ----------------------===//

#include "memssa/Registration.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using namespace mlir;

int main(int argc, char **argv) {
  registerAllPasses();
  memssa::registerPasses();

  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  memssa::registerDialects(registry);

  return asMainReturnCode(
      MlirOptMain(argc, argv, "MemorySSA optimiser driver\n", registry));
}
