//===- Target.cpp - The machine that code is for --------------------------===//

#include "memssa/Interfaces/Target.h"

#include "memssa/Interfaces/Interfaces.h"
#include "mlir/IR/SymbolTable.h"

using namespace mlir;

llvm::Triple memssa::getTargetTriple(Operation *op) {
  Operation *module = SymbolTable::getNearestSymbolTable(op);
  auto name = module ? module->getAttrOfType<StringAttr>("llvm.target_triple")
                     : StringAttr();
  return name ? llvm::Triple(name.getValue()) : llvm::Triple();
}

Operation *memssa::getOffloader(Operation *op) {
  do
    op = op->getParentOp();
  while (op && !getRegionFlow(op).isOffloaded);
  return op;
}

bool memssa::mayRunOnDevice(Operation *op) {
  llvm::Triple triple = getTargetTriple(op);
  return triple.isGPU() || triple.isBPF() || getOffloader(op);
}
