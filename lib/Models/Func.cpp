//===- Func.cpp - Models of the func dialect ------------------------------===//

#include "Models/Common/Attach.h"
#include "Models/Common/Functions.h"
#include "Models/Flang/Flang.h"
#include "Models/LLVM/Attributes.h"
#include "memssa/Dialect/MemFXAttrs.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;
using namespace mlir::func;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

void models::describeLoweredDeclaration(FunctionOpInterface function,
                                        EffectSummary &summary) {
  if (flang::describeRuntimeFunction(function, summary))
    return;
  // Few functions are marked as convergent, so any may hide a GPU barrier.
  summary.behavior |= Behavior::Converges;
  llvmir::Passthrough flags(function);
  summary.isConvergent = flags.isConvergent || function->hasAttr("convergent");
  if (flags.returnsTwice || llvmir::isKnownToReturnTwice(function.getName()))
    summary.behavior |= Behavior::ReturnsTwice;
}

ArgumentFacts models::describeLoweredArgument(FunctionOpInterface function,
                                              unsigned index) {
  ArgumentFacts facts;
  if (index >= function.getNumArguments())
    return facts;
  // On an unranked memref or a box the attribute would describe the descriptor.
  Type type = function.getArgumentTypes()[index];
  facts.isNoAlias =
      ((function.getArgAttr(index, "llvm.noalias") ||
        function.getArgAttr(index, memfx::noAliasAttrName)) &&
       !isa<UnrankedMemRefType>(type) && !flang::isDescriptor(type)) ||
      flang::isExclusiveDummy(function, index);
  return facts;
}

bool models::hasDefinitiveLoweredBody(FunctionOpInterface function) {
  if (function.isExternal() || isLoweredBodyOffLimits(function))
    return false;
  // What the body does to a copy, it does not do to the caller's memory.
  for (unsigned index : llvm::seq(function.getNumArguments()))
    if (function.getArgAttr(index, "llvm.byval"))
      return false;
  Attribute stated = function->getDiscardableAttr("llvm.linkage");
  if (!stated)
    return true;
  auto linkage = dyn_cast<LLVM::LinkageAttr>(stated);
  return linkage &&
         llvm::is_contained({LLVM::Linkage::External, LLVM::Linkage::Internal,
                             LLVM::Linkage::Private},
                            linkage.getLinkage());
}

bool models::isLoweredBodyOffLimits(FunctionOpInterface function) {
  return llvmir::Passthrough(function).isOpaque ||
         flang::hasKindMap(function) || flang::usesIEEEState(function) ||
         flang::hidesVolatility(function);
}

/// C may call `_mlir_ciface_f` with one buffer for both arguments of `@f`.
bool models::isExportedWhenLowered(FunctionOpInterface function) {
  Attribute stated = function->getDiscardableAttr("llvm.linkage");
  auto linkage = dyn_cast_if_present<LLVM::LinkageAttr>(stated);
  return function->getDiscardableAttr("llvm.emit_c_interface") ||
         (stated && !(linkage && llvmir::isLocal(linkage.getLinkage())));
}

bool models::isSanitizedWhenLowered(FunctionOpInterface function) {
  return llvmir::Passthrough(function).isSanitized;
}

namespace {
template <typename Op>
struct CallModel : CallSiteOpInterface::ExternalModel<CallModel<Op>, Op> {
  StringAttr getCalleeName(Operation *op) const {
    auto call = dyn_cast<CallOp>(op);
    return call ? call.getCalleeAttr().getAttr() : nullptr;
  }
  void describeCallSite(Operation *op, Layout &, CallSite &site) const {
    site.callee = getCalleeName(op);
    site.arguments =
        op->getOpOperands().take_back(cast<Op>(op).getArgOperands().size());
    if (!site.callee)
      site.summary.behavior |= Behavior::Converges;
  }
};
} // namespace

void models::registerFuncModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, FuncDialect *) {
    FuncOp::attachInterface<FunctionModel<FuncOp>>(*context);
    CallOp::attachInterface<CallModel<CallOp>>(*context);
    CallIndirectOp::attachInterface<CallModel<CallIndirectOp>>(*context);
  });
}
