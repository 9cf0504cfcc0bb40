//===- OperationOrderTest.cpp - Order cache tests -------------------------===//

#include "memssa/Support/OperationOrder.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/AnalysisManager.h"
#include "gtest/gtest.h"

#include <random>

using namespace mlir;
using namespace mlir::memssa;

namespace {

class OperationOrderTest : public testing::Test {
protected:
  OperationOrderTest() { context.allowUnregisteredDialects(); }

  /// Creates an op with a region of one empty block.
  Operation *create(Block *block, Block::iterator position) {
    OperationState state(rewriter.getUnknownLoc(), "test.op");
    state.addRegion()->emplaceBlock();
    rewriter.setInsertionPoint(block, position);
    return rewriter.create(state);
  }
  Operation *append(Block *block) { return create(block, block->end()); }

  static Block *getBody(Operation *op) { return &op->getRegion(0).front(); }

  bool matchesBlock(Block *block) {
    return llvm::all_of(*block, [&](Operation &op) {
      Operation *next = op.getNextNode();
      return !order.isBeforeInBlock(&op, &op) &&
             (!next || (order.isBeforeInBlock(&op, next) &&
                        !order.isBeforeInBlock(next, &op)));
    });
  }

  void editRandomly(Operation *op, Operation *other, unsigned choice) {
    Block *block = op->getBlock();
    bool canMove = !op->isAncestor(other);
    if (choice == 0) {
      rewriter.eraseOp(op);
    } else if (choice == 1 && canMove) {
      rewriter.moveOpBefore(op, other);
    } else if (choice == 2 && canMove) {
      rewriter.moveOpAfter(op, other);
    } else if (choice == 3) {
      rewriter.setInsertionPoint(other);
      rewriter.clone(*op);
    } else if (choice == 4) {
      Block *tail = rewriter.splitBlock(block, op->getIterator());
      EXPECT_TRUE(matchesBlock(tail));
      rewriter.inlineBlockBefore(tail, block, block->begin());
    } else if (choice == 5) {
      append(getBody(op));
    } else {
      create(block, op->getIterator());
    }
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(&context));
  Block *body = module->getBody();
  OperationOrder order;
  IRRewriter rewriter{&context, &order};
};

TEST_F(OperationOrderTest, MatchesTheBlocksUnderRandomEdits) {
  std::mt19937 random(1);
  for (int step = 0; step < 5000; ++step) {
    if (body->empty())
      append(body);
    SmallVector<Operation *> ops;
    body->walk([&](Operation *op) { ops.push_back(op); });
    Operation *op = ops[random() % ops.size()];
    Operation *other = ops[random() % ops.size()];
    editRandomly(op, other, ops.size() > 200 ? 0 : random() % 8);
    // Query rarely, so that edits also meet blocks that have no labels yet.
    if (random() % 4 == 0)
      module->walk([&](Block *block) { EXPECT_TRUE(matchesBlock(block)); });
    ASSERT_FALSE(HasFailure()) << "step " << step;
  }
}

TEST_F(OperationOrderTest, LabelsOnlyQueriedBlocksAndOnlyOnce) {
  Operation *first = append(body), *second = append(body);
  append(getBody(first));
  EXPECT_EQ(order.getNumLabelled(), 0U);
  EXPECT_TRUE(order.isBeforeInBlock(first, second));
  EXPECT_FALSE(order.isBeforeInBlock(second, first));
  EXPECT_EQ(order.getNumLabelled(), 2U);
}

TEST_F(OperationOrderTest, LabelsNoBlockThatHasNotBeenEdited) {
  Operation *first = append(body), *second = append(body);
  order.clear();
  EXPECT_TRUE(order.isBeforeInBlock(first, second));
  EXPECT_EQ(order.getNumLabelled(), 0U);
}

TEST_F(OperationOrderTest, ErasingAnOpForgetsNestedBlocks) {
  Operation *outer = append(body);
  Block *nested = getBody(append(getBody(outer)));
  Operation *first = append(nested), *second = append(nested);
  EXPECT_TRUE(order.isBeforeInBlock(first, second));
  order.notifyOperationErased(outer);
  // As if new ops had been allocated at the old addresses.
  second->moveBefore(first);
  EXPECT_TRUE(order.isBeforeInBlock(second, first));
}

TEST_F(OperationOrderTest, MovesToOneSpotTakeLogarithmicWork) {
  auto workPerMove = [&](unsigned numOps) {
    Block *block = getBody(append(body));
    for (unsigned i = 0; i < numOps; ++i)
      append(block);
    uint64_t before = order.getNumLabelled();
    Operation *anchor = &block->front();
    for (unsigned i = 0; i < numOps; ++i) {
      Operation *moved = &block->back();
      rewriter.moveOpAfter(moved, anchor);
      EXPECT_TRUE(order.isBeforeInBlock(anchor, moved));
    }
    return static_cast<double>(order.getNumLabelled() - before) / numOps;
  };
  EXPECT_LT(workPerMove(1 << 15), 2 * workPerMove(1 << 10));
}

#ifndef NDEBUG
TEST_F(OperationOrderTest, AssertsThatOpsShareABlock) {
  EXPECT_DEATH(order.isBeforeInBlock(append(body), *module), "Assertion");
}
#endif

TEST_F(OperationOrderTest, IsAnAnalysis) {
  Operation *first = append(body), *second = append(body);
  ModuleAnalysisManager owner(*module, /*passInstrumentor=*/nullptr);
  AnalysisManager manager = owner;
  EXPECT_TRUE(
      manager.getAnalysis<OperationOrder>().isBeforeInBlock(first, second));

  AnalysisManager::PreservedAnalyses preserved;
  preserved.preserve<OperationOrder>();
  manager.invalidate(preserved);
  EXPECT_TRUE(manager.getCachedAnalysis<OperationOrder>());

  second->moveBefore(first);
  manager.invalidate({});
  EXPECT_TRUE(
      manager.getAnalysis<OperationOrder>().isBeforeInBlock(second, first));
}

} // namespace
