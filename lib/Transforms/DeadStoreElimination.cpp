//===- DeadStoreElimination.cpp - The memssa-dse pass ---------------------===//
//
// Each step plans on an unchanged region and then applies its plan, so that no
// removal rests on a write that the same batch removes. The steps repeat until
// none finds anything:
//
// 1. Dead writes (DeadWrites.h), by one backward dataflow.
// 2. Redundant writes (RedundantWrites.h), by walking MemorySSA upwards.
// 3. Partly dead writes and zeroed allocations (WriteRewrites.h).
// 4. Buffers and loops that are left with no purpose (DeadBuffers.h).
//
//===----------------------------------------------------------------------===//

#include "DeadBuffers.h"
#include "FunctionDriver.h"
#include "RedundantWrites.h"
#include "WriteRewrites.h"
#include "memssa/Transforms/Passes.h"

#include <mutex>

namespace mlir::memssa {
#define GEN_PASS_DEF_DEADSTOREELIMINATIONPASS
#include "memssa/Transforms/Passes.h.inc"
} // namespace mlir::memssa

using namespace mlir;
using namespace mlir::memssa;

namespace {
class Eliminator {
public:
  /// `table` is the symbol table, if functions may be added to it.
  explicit Eliminator(SymbolTable *table = nullptr) : table(table) {}

  bool run(MemorySSA &ssa) {
    return transformWithOpaqueRegions(ssa, [&](MemorySSA &region) {
      bool hasChanged = false;
      while (runOnce(region, hasChanged))
        hasChanged = true;
      return hasChanged;
    });
  }

  /// Whether an allocation might have been zeroed, given a symbol table.
  bool wantsSymbolTable() const { return hasDeclined; }

private:
  /// Returns whether another round may find more. It sets `hasChanged` for
  /// changes that do not call for one.
  bool runOnce(MemorySSA &ssa, bool &hasChanged);
  bool zeroAllocations(MemorySSA &ssa);

  SymbolTable *table;
  bool hasDeclined = false;
};

struct DeadStoreElimination
    : memssa::impl::DeadStoreEliminationPassBase<DeadStoreElimination> {
  void runOnOperation() override;
};
} // namespace

static bool erase(MemorySSA &ssa,
                  function_ref<void(MemorySSA &, ErasurePlan &)> find) {
  ErasurePlan plan(ssa);
  find(ssa, plan);
  return plan.apply();
}

bool Eliminator::zeroAllocations(MemorySSA &ssa) {
  bool hasChanged = false;
  for (RewriteOpInterface op : findAllocationsToZero(ssa)) {
    OpBuilder builder(op);
    (op.makeZeroed(builder, table) ? hasChanged : hasDeclined) = true;
  }
  if (hasChanged)
    MemorySSAUpdater(ssa).invalidate();
  return hasChanged;
}

bool Eliminator::runOnce(MemorySSA &ssa, bool &hasChanged) {
  ErasurePlan dead(ssa);
  SmallVector<PartlyDeadWrite> partlyDead = findDeadWrites(ssa, dead);
  if (dead.apply()) {
    hasChanged = true;
    // The dataflow has already allowed for the loss of the writes themselves.
    if (dead.getNumProducers() != 0 || !ssa.hasAliasInfo())
      return true;
  }
  return erase(ssa, findRedundantWrites) ||
         shrinkPartlyDeadWrites(ssa, partlyDead) || zeroAllocations(ssa) ||
         erase(ssa, findDeadBuffers) ||
         (hasChanged && erase(ssa, findIdleLoops));
}

static bool runOnSymbolTable(Operation *table) {
  ModuleAnalysis module(table);
  std::atomic<bool> hasChanged = false;
  std::mutex mutex;
  DenseSet<Operation *> postponed;
  module.run([&](FunctionOpInterface function, MemorySSA &ssa) {
    Eliminator eliminator;
    bool isChanged = eliminator.run(ssa);
    if (isChanged)
      hasChanged = true;
    if (eliminator.wantsSymbolTable()) {
      std::scoped_lock lock(mutex);
      postponed.insert(function);
    }
    return isChanged;
  });

  // Only one thread may add to the table, and in a fixed order.
  SymbolFacts &symbols = module.getSymbols();
  for (auto function : table->getRegion(0).getOps<FunctionOpInterface>()) {
    if (!postponed.contains(function))
      continue;
    MemorySSA ssa(function.getFunctionBody(), module.getModels(), symbols);
    if (Eliminator(&symbols.getTable()).run(ssa))
      hasChanged = true;
  }
  return hasChanged;
}

void DeadStoreElimination::runOnOperation() {
  if (failed(checkTraitsAreVisible(getOperation())))
    return signalPassFailure();
  bool hasChanged = false;
  for (Operation *scope : findScopes(getOperation())) {
    auto function = dyn_cast<FunctionOpInterface>(scope);
    if (!function) {
      hasChanged |= runOnSymbolTable(scope);
    } else if (hasOpenBody(function) && scope == getOperation()) {
      hasChanged |= Eliminator().run(getAnalysis<MemorySSA>());
      markAnalysesPreserved<MemorySSA>();
    } else if (hasOpenBody(function)) {
      MemorySSA ssa(scope);
      hasChanged |= Eliminator().run(ssa);
    }
  }
  if (!hasChanged)
    markAllAnalysesPreserved();
}
