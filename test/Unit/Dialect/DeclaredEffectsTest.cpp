//===- DeclaredEffectsTest.cpp - Effect attribute tests -------------------===//

#include "memssa/Dialect/DeclaredEffects.h"

#include "memssa/Dialect/MemFX.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::memssa;

namespace {

class DeclaredEffectsTest : public testing::Test {
protected:
  DeclaredEffectsTest() {
    context.loadDialect<memfx::MemFXDialect, func::FuncDialect>();
    module = parseSourceString<ModuleOp>(R"(
      memfx.global @g 8
      func.func private @f(i32, !memfx.ptr, memref<4xf32>, index) -> !memfx.ptr
    )",
                                         &context);
    function = module->lookupSymbol<func::FuncOp>("f");
  }

  EffectSummary read() {
    EffectSummary summary;
    EXPECT_TRUE(succeeded(verify(*module)));
    EXPECT_TRUE(readDeclaredEffects(function, summary));
    return summary;
  }

  /// Declares `effects` for the pointer argument.
  void writePointer(const PointerEffects &effects) {
    EffectSummary summary;
    summary.arguments = {PointerEffects(), effects};
    writeDeclaredEffects(function, summary);
  }

  MLIRContext context;
  OwningOpRef<ModuleOp> module;
  func::FuncOp function;
};

TEST_F(DeclaredEffectsTest, ReadsWhatWasWritten) {
  EffectSummary summary;
  summary.behavior = Behavior::MayUnwind | Behavior::ReadsShared;
  summary.arguments.resize(3, PointerEffects::none());
  summary.arguments[1].reads = {ByteRange::fixed(-4, 8), ByteRange::onward(16)};
  summary.arguments[1].writes = {ByteRange::sized(3, 8, 4)};
  summary.arguments[1].isCaptured = true;
  summary.arguments[2].mayWrites = {ByteRange::view()};
  summary.arguments[2].isFreed = true;
  summary.globals.emplace_back(StringAttr::get(&context, "g"),
                               PointerEffects());
  summary.freshResult = FreshResult{{3, 0}, true, false};
  writeDeclaredEffects(function, summary);

  EffectSummary result = read();
  EXPECT_EQ(result.behavior, summary.behavior);
  EXPECT_TRUE(result.getArgument(1) == summary.getArgument(1));
  EXPECT_TRUE(result.getArgument(2) == summary.getArgument(2));
  EXPECT_TRUE(result.globals == summary.globals);
  ASSERT_TRUE(result.freshResult);
  EXPECT_EQ(result.freshResult->sizeArguments,
            summary.freshResult->sizeArguments);
  EXPECT_TRUE(result.freshResult->isZeroed);
  EXPECT_FALSE(result.freshResult->isRemovable);
}

TEST_F(DeclaredEffectsTest, WritingReplacesOlderAttributes) {
  PointerEffects effects;
  effects.writes = {ByteRange::sized(3)};
  writePointer(effects);
  ASSERT_TRUE(hasMemFXAttributes(function));
  writeDeclaredEffects(function, EffectSummary());
  EXPECT_FALSE(hasMemFXAttributes(function));
}

TEST_F(DeclaredEffectsTest, WeakensWhatItCannotExpress) {
  PointerEffects effects = PointerEffects::none();
  effects.writes = {ByteRange::view(), ByteRange::sized(2),
                    ByteRange::onward(4)};
  writePointer(effects);

  PointerEffects result = read().getArgument(1);
  EXPECT_TRUE(result.writes.empty());
  EXPECT_TRUE(llvm::is_contained(result.mayWrites, ByteRange::anywhere()));
}

TEST_F(DeclaredEffectsTest, SizeFollowsItsArgument) {
  PointerEffects effects;
  effects.writes = {ByteRange::sized(3)};
  writePointer(effects);

  ASSERT_TRUE(succeeded(function.eraseArgument(0)));
  EXPECT_TRUE(read().getArgument(0).writes == ByteRanges{ByteRange::sized(2)});

  ASSERT_TRUE(succeeded(function.eraseArgument(2)));
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  EffectSummary summary;
  EXPECT_TRUE(failed(verify(*module)));
  EXPECT_FALSE(readDeclaredEffects(function, summary));
}

} // namespace
