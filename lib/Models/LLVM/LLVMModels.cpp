//===- LLVMModels.cpp - Models of the llvm dialect ------------------------===//

#include "LLVMModels.h"

void mlir::memssa::models::attachLLVMModels(MLIRContext *context) {
  llvmir::attachCallModels(context);
  llvmir::attachCopyModels(context);
  llvmir::attachIntrinsicModels(context);
  llvmir::attachMemoryModels(context);
  llvmir::attachPointerModels(context);
  llvmir::attachRewriteModels(context);
  llvmir::attachScalarModels(context);
  llvmir::attachSymbolModels(context);
  llvmir::attachTypeModels(context);
}
