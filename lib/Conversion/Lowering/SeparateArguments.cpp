//===- SeparateArguments.cpp - Arguments in different allocations ---------===//

#include "SeparateArguments.h"

#include "Analysis/Interprocedural/GlobalUses.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::memssa;

/// The lowering makes an assumption for each pair.
static constexpr size_t kMaxArguments = 64;

DenseMap<Operation *, llvm::SmallBitVector>
memssa::findSeparateArguments(Operation *table, ModuleAnalysis &module) {
  ModelCache &models = module.getModels();
  SymbolFacts &symbols = module.getSymbols();
  DenseMap<Operation *, llvm::SmallBitVector> separate;
  table->walk([&](CallSiteOpInterface call) {
    Operation *callee =
        symbols.lookup(call.getCalleeName(), models.getLayout()).op;
    // Only a function whose calls are all known has distinct arguments.
    llvm::SmallBitVector distinct = symbols.getDistinctArguments(callee);
    if (distinct.any())
      separate.try_emplace(callee, distinct).first->second &=
          findDistinctArguments(call, models, symbols, Distinct::Storage);
  });
  return separate;
}

llvm::SmallBitVector
memssa::selectSeparateArguments(FunctionOpInterface function,
                                llvm::SmallBitVector separate,
                                const ArgumentUses &uses) {
  separate &= uses.accessed;
  auto isAssumed = [&](unsigned index) {
    Value argument = function.getArgument(index);
    return argument.hasOneUse() &&
           isa<memref::DistinctObjectsOp>(*argument.user_begin());
  };
  // Outputs tend to come last.
  for (size_t count = separate.count(); count > kMaxArguments; --count)
    separate.reset(separate.find_first());
  if (separate.count() < 2 || !separate.anyCommon(uses.written) ||
      llvm::all_of(separate.set_bits(), isAssumed))
    separate.reset();
  return separate;
}

void memssa::assumeSeparate(FunctionOpInterface function,
                            const llvm::SmallBitVector &arguments) {
  auto memrefs =
      llvm::map_to_vector(arguments.set_bits(), [&](unsigned index) -> Value {
        return function.getArgument(index);
      });
  auto builder = OpBuilder::atBlockBegin(&function.front());
  auto distinct =
      memref::DistinctObjectsOp::create(builder, function.getLoc(), memrefs);
  for (auto [memref, result] : llvm::zip_equal(memrefs, distinct.getResults()))
    memref.replaceAllUsesExcept(result, distinct);
}
