//===- Models.cpp - Models of upstream dialects ---------------------------===//

#include "memssa/Models/Models.h"

#include "Models/Common/Attach.h"
#include "Models/Common/CopyEditing.h"
#include "Models/Flang/Flang.h"
#include "Models/LLVM/LLVMModels.h"

using namespace mlir;

void memssa::registerUpstreamModels(DialectRegistry &registry) {
  models::registerAffineModels(registry);
  models::registerArithModels(registry);
  models::registerBufferCopyModels(registry);
  models::registerBufferizationModels(registry);
  models::registerBufferUserModels(registry);
  models::registerCarryModels(registry);
  models::registerControlFlowModels(registry);
  models::registerFuncModels(registry);
  models::registerGPUModels(registry);
  models::registerGuardModels(registry);
  models::registerIndexModels(registry);
  models::registerLinalgModels(registry);
  models::registerLLVMCopyModels(registry);
  models::registerMemFXCopyModels(registry);
  models::registerMemFXValueModels(registry);
  models::registerMemRefModels(registry);
  models::registerMemRefValueModels(registry);
  models::registerMemRefViewModels(registry);
  models::registerOpenMPModels(registry);
  models::registerSCFModels(registry);
  models::registerUBModels(registry);
  models::registerVectorModels(registry);
  flang::registerFlangModels(registry);
  llvmir::registerLLVMModels(registry);
  llvmir::registerPtrModels(registry);
  // Last, as extensions run in order and an op keeps its first model.
  models::registerDistrust(registry);
}
