//===- RemarksTest.cpp - Collect remarks and intercept actions ------------===//

#include "memssa/Transforms/Remarks.h"

#include "memssa/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"

#include <gtest/gtest.h>

using namespace mlir;
using namespace mlir::memssa;

namespace {
class RemarksTest : public testing::Test {
protected:
  void run() {
    context.loadDialect<func::FuncDialect, memref::MemRefDialect>();
    OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(
        R"(func.func @"f\FF"(%m: memref<i32>, %a: i32) {
             memref.store %a, %m[] : memref<i32>
             memref.store %a, %m[] : memref<i32>
             return
           })",
        &context);
    PassManager manager(&context);
    manager.addPass(createDeadStoreEliminationPass());
    ASSERT_TRUE(succeeded(manager.run(*module)));
  }

  static unsigned getLine(const Remark::Subject &op) {
    return cast<FileLineColLoc>(op.location).getLine();
  }

  MLIRContext context;
};
} // namespace

TEST_F(RemarksTest, CountsAddUpOverRuns) {
  RemarkCollector collector(context, {});
  run();
  run();
  RewriteCounts expected{};
  expected[static_cast<size_t>(RewriteKind::DeadWrite)] = 2;
  EXPECT_EQ(collector.getCounts(), expected);
  EXPECT_TRUE(collector.getRemarks().empty());
}

TEST_F(RemarksTest, RemarksOutliveTheirOps) {
  RemarkCollector collector(context, {/*rewrites=*/true, /*keptWrites=*/true});
  run();
  ASSERT_EQ(collector.getRemarks().size(), 2U);
  const Remark &dead = collector.getRemarks()[0];
  EXPECT_TRUE(dead.isRewrite);
  EXPECT_EQ(dead.name, "DeadWrite");
  EXPECT_EQ(dead.function, "f\xFF");
  EXPECT_EQ(dead.op.name, "memref.store");
  EXPECT_EQ(getLine(dead.op), 2U);
  ASSERT_EQ(dead.causes.size(), 1U);
  EXPECT_EQ(dead.causes[0].role, "OverwrittenBy");
  EXPECT_EQ(getLine(dead.causes[0].op), 3U);

  const Remark &kept = collector.getRemarks()[1];
  EXPECT_FALSE(kept.isRewrite);
  EXPECT_EQ(kept.name, "Visible");
}

/// Each time one rewrite is refused, the pass tries another, but it ends.
TEST_F(RemarksTest, HandlerMayRefuseForever) {
  SmallVector<RewriteKind> kinds;
  context.registerActionHandler(
      [&](function_ref<void()> execute, const tracing::Action &action) {
        if (const auto *rewrite = dyn_cast<RewriteAction>(&action))
          kinds.push_back(rewrite->getKind());
        else
          execute();
      });
  RemarkCollector collector(context, {});
  run();
  EXPECT_EQ(kinds, (SmallVector<RewriteKind>{RewriteKind::DeadWrite,
                                             RewriteKind::RedundantWrite}));
  EXPECT_EQ(collector.getCounts(), RewriteCounts{});
}
