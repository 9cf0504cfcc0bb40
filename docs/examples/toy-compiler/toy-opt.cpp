//===- toy-opt.cpp - A compiler that uses the MemSSA passes ---------------===//

#include "Toy.h"
#include "memssa/Registration.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  registry.insert<toy::ToyDialect>();
  toy::registerDeclareEffectsPass();

  mlir::memssa::registerAll(registry);

  return mlir::asMainReturnCode(
      mlir::MlirOptMain(argc, argv, "Toy optimiser\n", registry));
}
