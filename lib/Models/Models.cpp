//===- Models.cpp - Models of upstream dialects ---------------------------===//

#include "memssa/Models/Models.h"

#include "Models/Common/Attach.h"
#include "Models/Common/CopyEditing.h"
#include "Models/Common/Replay.h"
#include "Models/Common/ValueBuilder.h"
#include "Models/Flang/Flang.h"
#include "Models/LLVM/LLVMModels.h"

using namespace mlir;

void memssa::registerUpstreamModels(DialectRegistry &registry) {
  models::registerAffineModels(registry);
  models::registerArithModels(registry);
  models::registerBufferReplayModels(registry);
  models::registerBufferCopyModels(registry);
  models::registerBufferUserModels(registry);
  models::registerBufferizationModels(registry);
  models::registerControlFlowModels(registry);
  models::registerForwardingModels(registry);
  models::registerFuncModels(registry);
  models::registerGPUModels(registry);
  models::registerGuardModels(registry);
  models::registerIndexModels(registry);
  models::registerLinalgModels(registry);
  models::registerLLVMCopyModels(registry);
  models::registerMemFXCopyModels(registry);
  models::registerMemRefModels(registry);
  models::registerMemRefViewModels(registry);
  models::registerOpenMPModels(registry);
  models::registerPointerReplayModels(registry);
  models::registerSCFModels(registry);
  models::registerUBModels(registry);
  models::registerVectorModels(registry);
  flang::registerFlangModels(registry);
  llvmir::registerLLVMModels(registry);
  llvmir::registerPtrModels(registry);
  // Last, as extensions run in order and an op keeps its first model.
  models::registerDistrust(registry);
}
