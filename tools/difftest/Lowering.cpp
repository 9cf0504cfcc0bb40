//===- Lowering.cpp - The passes that take a program to the LLVM dialect --===//

#include "Lowering.h"

#include "memssa/Conversion/LoweringPipeline.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::memssa;

/// `convert-to-llvm` and `convert-vector-to-llvm` know only a 64-bit index.
static constexpr llvm::StringLiteral narrowLowering =
    "expand-realloc,convert-linalg-to-loops,expand-strided-metadata,"
    "lower-affine,convert-scf-to-cf,convert-memfx-to-llvm{index-bitwidth=32},"
    "finalize-memref-to-llvm{index-bitwidth=32},"
    "convert-func-to-llvm{index-bitwidth=32},"
    "convert-arith-to-llvm{index-bitwidth=32},"
    "convert-index-to-llvm{index-bitwidth=32},"
    "convert-ub-to-llvm{index-bitwidth=32},"
    "convert-cf-to-llvm{index-bitwidth=32},convert-complex-to-llvm,"
    "reconcile-unrealized-casts";

static constexpr llvm::StringLiteral erasureName = "erase-unreachable-blocks";

namespace {
/// Conversions skip unreachable blocks, and the translation then rejects them.
struct EraseUnreachableBlocks
    : PassWrapper<EraseUnreachableBlocks, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(EraseUnreachableBlocks)

  StringRef getArgument() const override { return erasureName; }
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    (void)eraseUnreachableBlocks(rewriter, getOperation()->getRegions());
  }
};
} // namespace

std::string difftest::chooseLowering(ModuleOp program, Platform platform) {
  bool isLowered = true, hasBuffers = false, hasVectors = false;
  program.getBody()->walk([&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    if (name.starts_with("llvm."))
      return;
    isLowered = false;
    hasBuffers |= name.starts_with("memref.") || name.starts_with("linalg.");
    hasVectors |= name.contains("vector");
  });
  if (isLowered)
    return "";

  auto isNeeded = [&](StringRef pass) {
    if (pass.contains("vector"))
      return hasVectors;
    return hasBuffers || hasVectors ||
           !(pass.contains("linalg") || pass.starts_with("expand-"));
  };
  SmallVector<StringRef> passes;
  (platform == Platform::I386 ? narrowLowering : kLoweringPipeline)
      .split(passes, ',');
  static PassRegistration<EraseUnreachableBlocks> registration;
  passes.insert(llvm::find(passes, "convert-scf-to-cf") + 1, erasureName);
  return llvm::join(llvm::make_filter_range(passes, isNeeded), ",");
}
