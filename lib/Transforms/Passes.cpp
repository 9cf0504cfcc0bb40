//===- Passes.cpp - The optimisation passes -------------------------------===//

#include "memssa/Transforms/Passes.h"

#include "ModelledPass.h"
#include "PassDriver.h"

namespace mlir::memssa {
#define GEN_PASS_DEF_COPYOPTIMIZATIONPASS
#define GEN_PASS_DEF_DEADSTOREELIMINATIONPASS
#define GEN_PASS_DEF_LOADFORWARDINGPASS
#define GEN_PASS_DEF_LOOPINVARIANTCODEMOTIONPASS
#define GEN_PASS_DEF_MEMORYOPTIMIZATIONPASS
#include "memssa/Transforms/Passes.h.inc"
} // namespace mlir::memssa

using namespace mlir;
using namespace mlir::memssa;

namespace {
/// A pass that applies `Derived::transform` to every region.
template <typename Derived, template <typename> typename Base>
class Optimization : public ModelledPass<Base<Derived>> {
public:
  /// Summarising first saves decoding a changed function again.
  static constexpr auto kSummaries = ModuleAnalysis::Summaries::CalledBefore;

private:
  void runOnOperation() override {
    Operation *root = this->getOperation();
    if (failed(checkPreconditions(root)))
      return this->signalPassFailure();
    if (transformFunctions(root, this->getAnalysisManager(), Derived::transform,
                           Derived::kSummaries))
      this->template markAnalysesPreserved<MemorySSA>();
    else
      this->markAllAnalysesPreserved();
  }
};

struct CopyOptimization
    : Optimization<CopyOptimization, memssa::impl::CopyOptimizationPassBase> {
  static bool transform(MemorySSA &ssa, SymbolTableRequest &) {
    return optimizeCopies(ssa);
  }
};

struct DeadStoreElimination
    : Optimization<DeadStoreElimination,
                   memssa::impl::DeadStoreEliminationPassBase> {
  static constexpr auto kSummaries = ModuleAnalysis::Summaries::CalledAfter;
  static bool transform(MemorySSA &ssa, SymbolTableRequest &symbols) {
    return eliminateDeadStores(ssa, symbols);
  }
};

struct LoadForwarding
    : Optimization<LoadForwarding, memssa::impl::LoadForwardingPassBase> {
  static bool transform(MemorySSA &ssa, SymbolTableRequest &) {
    return forwardLoads(ssa);
  }
};

struct LoopInvariantCodeMotion
    : Optimization<LoopInvariantCodeMotion,
                   memssa::impl::LoopInvariantCodeMotionPassBase> {
  static bool transform(MemorySSA &ssa, SymbolTableRequest &) {
    return moveInvariantCode(ssa);
  }
};

struct MemoryOptimization
    : Optimization<MemoryOptimization,
                   memssa::impl::MemoryOptimizationPassBase> {
  static constexpr auto kSummaries = ModuleAnalysis::Summaries::CalledAfter;

  /// Takes the steps in turn until each has found nothing since the last
  /// change.
  static bool transform(MemorySSA &ssa, SymbolTableRequest &symbols) {
    constexpr std::array steps{
        LoadForwarding::transform, LoopInvariantCodeMotion::transform,
        CopyOptimization::transform, DeadStoreElimination::transform};
    bool hasChanged = false;
    for (size_t step = 0, left = steps.size(); left != 0;
         step = (step + 1) % steps.size(), --left) {
      if (!steps[step](ssa, symbols))
        continue;
      hasChanged = true;
      // Forwarding alone does not run to a fixed point of its own.
      left = steps.size() + (steps[step] == LoadForwarding::transform);
    }
    return hasChanged;
  }
};
} // namespace
