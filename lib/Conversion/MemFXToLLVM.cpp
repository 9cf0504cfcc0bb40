//===- MemFXToLLVM.cpp - The pass and the dialect interface ---------------===//

#include "memssa/Conversion/MemFXToLLVM.h"

#include "memssa/Dialect/DeclaredEffects.h"
#include "memssa/Dialect/MemFX.h"
#include "mlir/Analysis/DataLayoutAnalysis.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMInterface.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::memfx {
#define GEN_PASS_DEF_CONVERTMEMFXTOLLVMPASS
#include "memssa/Conversion/Passes.h.inc"
} // namespace mlir::memfx

using namespace mlir;
using namespace mlir::memfx;

static bool hasNoMemFXAttributes(Operation *op) {
  return !memssa::hasMemFXAttributes(op);
}

/// One pointer type becomes the other, so no op needs a pattern for it.
static void replacePointerTypes(ModuleOp module) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([](memfx::PointerType type) {
    return LLVM::LLVMPointerType::get(type.getContext());
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  module.walk([](UnrealizedConversionCastOp cast) {
    if (llvm::equal(cast.getOperandTypes(), cast.getResultTypes())) {
      cast.replaceAllUsesWith(cast.getOperands());
      cast.erase();
    }
  });
}

namespace {
struct ConvertMemFXToLLVM
    : memfx::impl::ConvertMemFXToLLVMPassBase<ConvertMemFXToLLVM> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    const auto &layouts = getAnalysis<DataLayoutAnalysis>();
    LowerToLLVMOptions options(&getContext(), layouts.getAtOrAbove(module));
    if (indexBitwidth != kDeriveIndexBitwidthFromDataLayout)
      options.overrideIndexBitwidth(indexBitwidth);
    LLVMTypeConverter converter(&getContext(), options, &layouts);

    SymbolTableCollection symbols;
    RewritePatternSet patterns(&getContext());
    populateOpToLLVMPatterns(converter, patterns, &symbols);
    populateAttributeToLLVMPatterns(converter, patterns);
    ConversionTarget target(getContext());
    target.addIllegalDialect<MemFXDialect>();
    target.markUnknownOpDynamicallyLegal(hasNoMemFXAttributes);
    if (failed(applyFullConversion(module, target, std::move(patterns))))
      return signalPassFailure();
    replacePointerTypes(module);
  }
};

struct MemFXToLLVMInterface : ConvertToLLVMPatternInterface {
  using ConvertToLLVMPatternInterface::ConvertToLLVMPatternInterface;

  void loadDependentDialects(MLIRContext *context) const final {
    context->loadDialect<func::FuncDialect, LLVM::LLVMDialect>();
  }

  void populateConvertToLLVMConversionPatterns(
      ConversionTarget &target, LLVMTypeConverter &converter,
      RewritePatternSet &patterns) const final {
    // mlir-translate cannot parse our attributes, so none may stay.
    target.addDynamicallyLegalDialect<LLVM::LLVMDialect>(hasNoMemFXAttributes);
    target.addIllegalDialect<MemFXDialect>();
    populateOpToLLVMPatterns(converter, patterns);
    populateAttributeToLLVMPatterns(converter, patterns);
  }
};
} // namespace

void memfx::registerConvertToLLVMInterface(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *, MemFXDialect *dialect) {
    dialect->addInterfaces<MemFXToLLVMInterface>();
  });
}
