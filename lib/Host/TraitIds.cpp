//===- TraitIds.cpp - Refuse a build that cannot see op traits ------------===//

#include "TraitIds.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/ErrorHandling.h"

#include <mutex>

using namespace mlir;

/// Asks ops that MLIR itself has registered, so that they have its ids. Each id
/// is a linker symbol of its own, and may be hidden by itself.
static SmallVector<StringRef> findInvisibleTraits() {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<memref::MemRefDialect>();
  SmallVector<StringRef> missing;
#define EXPECT(Trait, op)                                                      \
  if (!OperationName(op, &context).hasTrait<OpTrait::Trait>())                 \
  missing.push_back(#Trait)
  EXPECT(AffineScope, "builtin.module");
  EXPECT(AutomaticAllocationScope, "memref.alloca_scope");
  EXPECT(ConstantLike, "arith.constant");
  EXPECT(DistinctObjectsTrait, "memref.distinct_objects");
  EXPECT(HasRecursiveMemoryEffects, "memref.alloca_scope");
  EXPECT(IsIsolatedFromAbove, "builtin.module");
  EXPECT(IsTerminator, "memref.alloca_scope.return");
  EXPECT(ReturnLike, "memref.alloca_scope.return");
  EXPECT(SymbolTable, "builtin.module");
#undef EXPECT
  return missing;
}

void memssa::checkTraitIds() {
  static std::once_flag checked;
  std::call_once(checked, [] {
    SmallVector<StringRef> missing = findInvisibleTraits();
    if (missing.empty())
      return;
    llvm::reportFatalUsageError(
        "mlir-memssa cannot see these op traits of MLIR: " +
        Twine(llvm::join(missing, ", ")) +
        ". Build with the compiler that built MLIR, or hide no symbol of the "
        "mlir namespace through -fvisibility, a version script or "
        "--exclude-libs.");
  });
}
