//===- DeadStoreElimination.cpp - The memssa-dse pass ---------------------===//

#include "memssa/Transforms/Passes.h"

namespace mlir::memssa {
#define GEN_PASS_DEF_DEADSTOREELIMINATIONPASS
#include "memssa/Transforms/Passes.h.inc"

namespace {
struct DeadStoreElimination
    : impl::DeadStoreEliminationPassBase<DeadStoreElimination> {
  void runOnOperation() override {}
};
} // namespace
} // namespace mlir::memssa
