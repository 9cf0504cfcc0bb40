//===- FunctionDriver.cpp - Run a transform wherever it applies -----------===//

#include "FunctionDriver.h"

#include "memssa/Analysis/EffectReader.h"
#include "memssa/Analysis/MemorySSAUpdater.h"
#include "mlir/IR/BuiltinOps.h"

using namespace mlir;
using namespace mlir::memssa;

LogicalResult memssa::checkTraitsAreVisible(Operation *op) {
  // GCC and Clang spell the names behind trait ids differently. They still meet
  // through a shared static, unless symbol visibility hides it.
  OperationName module(ModuleOp::getOperationName(), op->getContext());
  if (module.hasTrait<OpTrait::IsIsolatedFromAbove>() &&
      module.hasTrait<OpTrait::SymbolTable>())
    return success();
  return op->emitError("mlir-memssa cannot see MLIR's op traits; build it with "
                       "default symbol visibility, or with MLIR's compiler");
}

SmallVector<Operation *> memssa::findScopes(Operation *root) {
  if (isa<FunctionOpInterface>(root))
    return {root};
  SmallVector<Operation *> scopes;
  if (root->hasTrait<OpTrait::SymbolTable>())
    scopes.push_back(root);
  forEachNestedOp(root, [&](Operation *op) {
    bool isFunction = isa<FunctionOpInterface>(op);
    if (isFunction ? !op->getParentOp()->hasTrait<OpTrait::SymbolTable>()
                   : op->hasTrait<OpTrait::SymbolTable>())
      scopes.push_back(op);
    return !isFunction;
  });
  return scopes;
}

bool memssa::transformWithOpaqueRegions(
    MemorySSA &ssa, function_ref<bool(MemorySSA &)> transform) {
  ModelCache &models = ssa.getGraph().getModels();
  SymbolFacts &symbols = ssa.getGraph().getSymbols();
  SmallVector<Region *> regions;
  auto addRegions = [&](const MemoryGraph &graph) {
    for (Operation *op : graph.getOpaqueOps())
      // These may have their own symbols or data layout.
      if (!op->hasTrait<OpTrait::SymbolTable>() &&
          !isa<FunctionOpInterface, DataLayoutOpInterface>(op))
        for (Region &region : op->getRegions())
          if (MemoryGraph::canAnalyze(region))
            regions.push_back(&region);
  };
  addRegions(ssa.getGraph());
  for (size_t next = 0; next < regions.size(); ++next)
    addRegions(MemoryGraph(*regions[next], models, symbols));

  bool hasChanged = false;
  for (Region *region : llvm::reverse(regions)) {
    MemorySSA nested(*region, models, symbols);
    hasChanged |= transform(nested);
  }
  if (hasChanged)
    MemorySSAUpdater(ssa).invalidate();
  return transform(ssa) || hasChanged;
}
