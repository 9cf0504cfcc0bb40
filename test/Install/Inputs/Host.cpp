//===- Host.cpp - Enters the library in the way that is named -------------===//

#include "memssa/Analysis/ModuleAnalysis.h"
#include "memssa/Registration.h"
#include "memssa/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

int main(int argc, char **argv) {
  StringRef entry = argv[1];
  if (entry == "register") {
    DialectRegistry registry;
    memssa::registerAll(registry);
    return 0;
  }

  MLIRContext context;
  context.loadDialect<func::FuncDialect>();
  auto module = parseSourceString("func.func @f() { return }", &context);
  if (entry == "function") {
    memssa::MemorySSA(module.get()).link();
    return 0;
  }

  module = parseSourceString("module { func.func @f() { return } }", &context);
  if (entry == "module") {
    memssa::ModuleAnalysis analysis(module.get());
    return 0;
  }
  PassManager passes(&context);
  passes.addPass(memssa::createDeadStoreEliminationPass());
  return failed(passes.run(module.get()));
}
