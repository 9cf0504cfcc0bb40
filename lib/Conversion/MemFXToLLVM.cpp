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

/// No target has an index outside this range. A narrower one would wrap the
/// sizes of all but the smallest objects.
static LogicalResult
checkIndexBitwidth(unsigned width, StringRef subject,
                   function_ref<LogicalResult(const Twine &)> fail) {
  constexpr unsigned minWidth = 8, maxWidth = 128;
  if (width >= minWidth && width <= maxWidth)
    return success();
  return fail(subject + " must be from " + Twine(minWidth) + " to " +
              Twine(maxWidth) + ", not " + Twine(width));
}

namespace {
struct ConvertMemFXToLLVM
    : memfx::impl::ConvertMemFXToLLVMPassBase<ConvertMemFXToLLVM> {
  using Base::Base;

  /// Refuses a textual pipeline before any of its passes has run.
  LogicalResult initializeOptions(
      StringRef options,
      function_ref<LogicalResult(const Twine &)> errorHandler) override {
    if (failed(Base::initializeOptions(options, errorHandler)))
      return failure();
    if (indexBitwidth == kDeriveIndexBitwidthFromDataLayout)
      return success();
    return checkIndexBitwidth(
        indexBitwidth, "index-bitwidth",
        [&](const Twine &message) { return errorHandler(message + "\n"); });
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    const auto &layouts = getAnalysis<DataLayoutAnalysis>();
    LowerToLLVMOptions options(&getContext(), layouts.getAtOrAbove(module));
    if (indexBitwidth != kDeriveIndexBitwidthFromDataLayout)
      options.overrideIndexBitwidth(indexBitwidth);
    // The width may also come from the data layout, or from C++.
    if (failed(checkIndexBitwidth(options.getIndexBitwidth(),
                                  "the width of index",
                                  [&](const Twine &message) -> LogicalResult {
                                    return emitError(module.getLoc(), message);
                                  })))
      return signalPassFailure();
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
