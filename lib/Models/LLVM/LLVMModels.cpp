//===- LLVMModels.cpp - Models of the llvm dialect ------------------------===//

#include "LLVMModels.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

void memssa::llvmir::registerLLVMModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, LLVM::LLVMDialect *) {
    attachCallModels(context);

    attachIntrinsicModels(context);
    attachMemoryModels(context);
    attachPointerModels(context);
    attachRewriteModels(context);
    attachScalarModels(context);
    attachSymbolModels(context);
    attachTypeModels(context);
    attachValueModels(context);
  });
}
