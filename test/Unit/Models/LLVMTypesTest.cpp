//===- LLVMTypesTest.cpp - Layouts agree with LLVM's ----------------------===//

#include "memssa/Interfaces/Layout.h"
#include "memssa/Models/Models.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Support/DebugStringHelper.h"
#include "mlir/Target/LLVMIR/Import.h"
#include "mlir/Target/LLVMIR/TypeToLLVM.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/LLVMContext.h"
#include "gtest/gtest.h"

#include <random>

using namespace mlir;
using namespace mlir::memssa;

namespace {
constexpr int numTypes = 2000;

/// Takes the data layout string of a target.
class LLVMTypesTest : public testing::TestWithParam<const char *> {
protected:
  LLVMTypesTest() : builder(&context), target(GetParam()) {
    DialectRegistry registry;
    registerUpstreamModels(registry);
    context.appendDialectRegistry(registry);
    context.loadDialect<DLTIDialect, LLVM::LLVMDialect>();
    module = ModuleOp::create(builder.getUnknownLoc());
  }

  Type makeScalar() {
    std::array<Type, 12> types = {
        builder.getI1Type(),         builder.getI8Type(),
        builder.getI16Type(),        builder.getIntegerType(24),
        builder.getI32Type(),        builder.getI64Type(),
        builder.getIntegerType(128), builder.getBF16Type(),
        builder.getF32Type(),        builder.getF64Type(),
        builder.getF80Type(),        LLVM::LLVMPointerType::get(&context)};
    return types[random() % types.size()];
  }

  Type makeType(int depth) {
    unsigned choice = random() % (depth == 0 ? 3 : 6);
    int64_t count = random() % 4;
    if (choice < 2)
      return makeScalar();
    if (choice == 2)
      return VectorType::get({count + 1}, makeScalar());
    if (choice == 3)
      return LLVM::LLVMArrayType::get(makeType(depth - 1), count);
    SmallVector<Type> fields(count);
    for (Type &field : fields)
      field = makeType(depth - 1);
    return LLVM::LLVMStructType::getLiteral(&context, fields,
                                            random() % 5 == 0);
  }

  void expectEqual(const TypeLayout &ours, llvm::Type *type) {
    EXPECT_EQ(uint64_t(ours.storeSize),
              target.getTypeStoreSize(type).getFixedValue());
    if (ours.stride) {
      EXPECT_EQ(uint64_t(*ours.stride),
                target.getTypeAllocSize(type).getFixedValue());
    }
    for (auto [index, offset] : llvm::enumerate(ours.fieldOffsets))
      EXPECT_EQ(uint64_t(offset),
                target.getStructLayout(cast<llvm::StructType>(type))
                    ->getElementOffset(index)
                    .getFixedValue());
  }

  /// Compares random types, and returns how many had a layout.
  int compareTypes() {
    Layout layout(*module);
    llvm::LLVMContext llvmContext;
    LLVM::TypeToLLVMIRTranslator translator(llvmContext);
    int known = 0;
    for (int i = 0; i < numTypes; ++i) {
      Type type = makeType(3);
      if (const TypeLayout *ours = layout.lookup(type)) {
        SCOPED_TRACE(debugString(type));
        expectEqual(*ours, translator.translateType(type));
        ++known;
      }
    }
    return known;
  }

  MLIRContext context;
  Builder builder;
  OwningOpRef<ModuleOp> module;
  llvm::DataLayout target;
  std::mt19937 random;
};
} // namespace

TEST_P(LLVMTypesTest, WithSpecification) {
  (*module)->setAttr(DLTIDialect::kDataLayoutAttrName,
                     translateDataLayout(target, &context));
  EXPECT_GT(compareTypes(), numTypes * 0.8);
}

TEST_P(LLVMTypesTest, WithoutSpecification) {
  // What is known without a specification holds for every 64-bit target.
  target = llvm::DataLayout(std::string(GetParam()) + "-p:64:64");
  EXPECT_GT(compareTypes(), numTypes * 0.6);
}

INSTANTIATE_TEST_SUITE_P(
    Targets, LLVMTypesTest,
    testing::Values(/*x86-64*/ "e-i64:64-i128:128-f80:128",
                    /*x86*/ "e-p:32:32-i128:128-f64:32:64-f80:32",
                    /*ARM*/ "e-p:32:32-i64:64-v128:64:128-a:0:32",
                    /*SystemZ*/ "E-i1:8:16-i8:8:16-i64:64-v128:64-a:8:16",
                    /*AVR*/ "e-p:16:8-i16:8-i32:8-i64:8-f32:8-f64:8-a:8"));
