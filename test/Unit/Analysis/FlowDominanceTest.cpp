//===- FlowDominanceTest.cpp - Tests of FlowDominance ---------------------===//

#include "Analysis/ControlFlow/FlowDominance.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Dominance.h"
#include "llvm/Support/GenericDomTreeConstruction.h"
#include "gtest/gtest.h"

#include <random>

using namespace mlir;
using namespace mlir::memssa;

/// Gives `region` blocks with random edges, whose cycles are often irreducible.
static void addRandomBlocks(Region &region, std::mt19937 &random) {
  OpBuilder builder(region.getContext());
  SmallVector<Block *> blocks(2 + random() % 24);
  for (Block *&block : blocks)
    block = &region.emplaceBlock();
  for (Block *block : blocks) {
    OperationState branch(builder.getUnknownLoc(), "test.branch");
    for (unsigned count = 1 + random() % 3; count != 0; --count)
      branch.addSuccessors(blocks[1 + random() % (blocks.size() - 1)]);
    builder.setInsertionPointToEnd(block);
    builder.create(branch);
  }
}

TEST(FlowDominanceTest, AgreesWithLLVM) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(&context));
  ModelCache models(*module);
  std::mt19937 random(1);
  unsigned numIrreducible = 0;
  for (int round = 0; round < 2000; ++round) {
    OperationState state(module->getLoc(), "test.region");
    state.addRegion();
    OwningOpRef<Operation *> op = Operation::create(state);
    Region &region = (*op)->getRegion(0);
    addRandomBlocks(region, random);

    IntegerTable integers(models);
    FlowGraph flow(region, integers);
    FlowDominance dominance(flow);
    llvm::DomTreeBase<Block> tree;
    tree.recalculate(region);
    for (SegmentId a : llvm::seq(flow.size())) {
      numIrreducible += flow[a].isIrreducible;
      for (SegmentId b : llvm::seq(flow.size())) {
        ASSERT_EQ(dominance.dominates(a, b),
                  tree.dominates(flow[a].block, flow[b].block));
        ASSERT_EQ(
            flow[dominance.findCommonDominator(a, b)].block,
            tree.findNearestCommonDominator(flow[a].block, flow[b].block));
      }
    }
  }
  EXPECT_GT(numIrreducible, 1000U);
}
