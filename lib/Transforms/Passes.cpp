//===- Passes.cpp - The optimisation passes -------------------------------===//

#include "memssa/Transforms/Passes.h"

#include "PassDriver.h"

namespace mlir::memssa {
#define GEN_PASS_DEF_COPYOPTIMIZATIONPASS
#define GEN_PASS_DEF_DEADSTOREELIMINATIONPASS
#define GEN_PASS_DEF_LOADFORWARDINGPASS
#define GEN_PASS_DEF_LOOPINVARIANTCODEMOTIONPASS
#include "memssa/Transforms/Passes.h.inc"
} // namespace mlir::memssa

using namespace mlir;
using namespace mlir::memssa;

namespace {
/// A pass that applies `Derived::transform` to every region.
template <typename Derived, template <typename> typename Base>
class Optimization : public Base<Derived> {
public:
  /// Summarising first saves decoding a changed function again.
  static constexpr auto kSummaries = ModuleAnalysis::Summaries::CalledBefore;

private:
  void runOnOperation() override {
    Operation *root = this->getOperation();
    if (failed(checkTraitsAreVisible(root)))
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
} // namespace
