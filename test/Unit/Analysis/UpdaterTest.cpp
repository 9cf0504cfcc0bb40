//===- UpdaterTest.cpp - Edits of pointers, indices and results -----------===//

#include "Analysis/ControlFlow/FlowDominance.h"
#include "memssa/Analysis/ClobberWalker.h"
#include "memssa/Analysis/MemorySSAUpdater.h"
#include "memssa/Models/Models.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Parser/Parser.h"
#include "gtest/gtest.h"

#include <random>

using namespace mlir;
using namespace mlir::LLVM;
using namespace mlir::memssa;

namespace {
class UpdaterTest : public testing::Test {
protected:
  UpdaterTest() {
    DialectRegistry registry;
    registry.insert<func::FuncDialect, LLVMDialect, scf::SCFDialect>();
    registerUpstreamModels(registry);
    context.appendDialectRegistry(registry);
    context.loadAllAvailableDialects();
  }

  void parse(const std::string &body) {
    module = parseSourceString<ModuleOp>(R"(llvm.func @use(!llvm.ptr)
      func.func @f(%a: !llvm.ptr, %n: i64, %c: i1) {
        %one = llvm.mlir.constant(1 : i64) : i64
        %t = llvm.alloca %one x !llvm.array<64 x i64> : (i64) -> !llvm.ptr
      )" + body + "return }",
                                         &context);
    function = cast<func::FuncOp>(module->getBody()->back());
  }
  /// Branches and loops, some of which pass a pointer on.
  void parseSkeleton() {
    parse(R"(
      %p = scf.if %c -> !llvm.ptr { scf.yield %a : !llvm.ptr }
                             else { scf.yield %t : !llvm.ptr }
      scf.for %i = %n to %n step %one iter_args(%q = %p) -> !llvm.ptr : i64 {
        scf.if %c {}
        scf.yield %q : !llvm.ptr
      }
      scf.for %i = %one to %n step %one : i64 {}
      llvm.br ^loop(%t, %n : !llvm.ptr, i64)
    ^loop(%r: !llvm.ptr, %j: i64):
      llvm.cond_br %c, ^loop(%r, %j : !llvm.ptr, i64), ^exit
    ^exit:
    )");
  }
  template <typename Op = Operation *>
  SmallVector<Op> collect() {
    SmallVector<Op> ops;
    function.getBody().walk<WalkOrder::PreOrder>(
        [&](Op op) { ops.push_back(op); });
    return ops;
  }
  Value pickValue(Operation *position, Type type);
  void insertAtRandom(RewriterBase &rewriter, Operation *position);
  void editAtRandom(RewriterBase &rewriter);
  void checkEdits(unsigned numOps, unsigned numEdits);

  MLIRContext context{MLIRContext::Threading::DISABLED};
  OwningOpRef<ModuleOp> module;
  func::FuncOp function;
  std::mt19937 random{1};
};
} // namespace

/// A value of `type` that is defined earlier in the block or in those around
/// it, and mostly a recent one.
Value UpdaterTest::pickValue(Operation *position, Type type) {
  auto isPicked = [&](Value value) {
    return value.getType() == type && random() % 4 == 0;
  };
  for (Operation *op = position; op != function; op = op->getParentOp()) {
    for (Operation *before = op; (before = before->getPrevNode());)
      if (before->getNumResults() == 1 && isPicked(before->getResult(0)))
        return before->getResult(0);
    for (Value argument : op->getBlock()->getArguments())
      if (isPicked(argument))
        return argument;
  }
  return *llvm::find_if(function.getArguments(), [&](Value argument) {
    return argument.getType() == type;
  });
}

void UpdaterTest::insertAtRandom(RewriterBase &rewriter, Operation *position) {
  Type integer = rewriter.getI64Type(),
       pointer = LLVMPointerType::get(&context);
  Type either = random() % 3 ? integer : pointer;
  auto pick = [&](Type type) { return pickValue(position, type); };
  Value address = pick(pointer), index = pick(integer);
  Location loc = function.getLoc();
  rewriter.setInsertionPoint(position);
  switch (random() % 16) {
  case 0:
    if (position->getParentOp() == function)
      AllocaOp::create(rewriter, loc, pointer, integer, index);
    break;
  case 1:
    if (random() % 4 == 0)
      CallOp::create(rewriter, loc, TypeRange(), "use", address);
    break;
  case 2:
    if (random() % 2 == 0)
      SelectOp::create(rewriter, loc, function.getArgument(2), address,
                       pick(pointer));
    break;
  case 3:
    AddOp::create(rewriter, loc, index, pick(integer));
    break;
  case 4:
  case 5:
    ConstantOp::create(rewriter, loc, integer, random() % 4);
    break;
  case 6:
  case 7:
    GEPOp::create(rewriter, loc, pointer, integer, address, ValueRange(index));
    break;
  case 8:
  case 9:
  case 10:
  case 11:
    LoadOp::create(rewriter, loc, either, address);
    break;
  default:
    StoreOp::create(rewriter, loc, pick(either), address);
  }
}

void UpdaterTest::editAtRandom(RewriterBase &rewriter) {
  SmallVector<Operation *> ops = collect();
  Operation *op = ops[random() % ops.size()],
            *position = ops[random() % ops.size()];
  bool isPlain = op->getNextNode() && op->getNumRegions() == 0;
  DominanceInfo dominance;
  switch (random() % 5) {
  case 0:
    return insertAtRandom(rewriter, op);
  case 1:
    if (isPlain && op->getNumResults() == 1)
      rewriter.replaceOp(op, pickValue(op, op->getResultTypes().front()));
    else if (isPlain)
      rewriter.eraseOp(op);
    return;
  case 2:
    if (isPlain && op != position && !isa<AllocaOp>(op) &&
        llvm::all_of(op->getOperands(),
                     [&](Value value) {
                       return value.getDefiningOp() != position &&
                              dominance.properlyDominates(value, position);
                     }) &&
        llvm::all_of(op->getUsers(), [&](Operation *user) {
          return dominance.dominates(position, user);
        }))
      rewriter.moveOpBefore(op, position);
    return;
  default:
    // The bounds of a loop decide on its edges, which must stay comparable.
    if (unsigned count = op->getNumOperands(); count && !isa<scf::ForOp>(op)) {
      OpOperand &use = op->getOpOperand(random() % count);
      rewriter.modifyOpInPlace(
          op, [&] { use.set(pickValue(op, use.get().getType())); });
    }
  }
}

static std::string printGraph(MemorySSA &ssa) {
  std::string text;
  llvm::raw_string_ostream os(text);
  ssa.print(os);
  return text;
}

/// Within a batch no clobber may be earlier than after a rebuild, and after it
/// all must be the same.
void UpdaterTest::checkEdits(unsigned numOps, unsigned numEdits) {
  parseSkeleton();
  IRRewriter plain(&context);
  for (unsigned count = 0; count < numOps; ++count) {
    SmallVector<Operation *> ops = collect();
    insertAtRandom(plain, ops[1 + random() % (ops.size() - 1)]);
  }
  MemorySSA ssa(function);
  MemorySSAUpdater updater(ssa);
  IRRewriter rewriter(&context, &updater);
  ClobberWalker &walker = ssa.getWalker();
  for (unsigned count = 1; count <= numEdits; ++count) {
    do
      editAtRandom(rewriter);
    while (random() % 2);
    MemorySSA rebuilt(function);
    if (rebuilt.getGraph().getFlow().size() != ssa.getGraph().getFlow().size())
      return;
    for (Operation *op : collect()) {
      MemoryAccess *access = ssa.getAccess(op),
                   *expected = rebuilt.getAccess(op);
      ASSERT_EQ(!access, !expected);
      if (!access)
        continue;
      MemoryAccess *clobber = rebuilt.getWalker().getClobber(*expected);
      MemoryAccess *same =
          clobber->getOp() ? ssa.getAccess(clobber->getOp())
                           : &ssa.getGraph().getStart(clobber->getSegment());
      ASSERT_FALSE(walker.getClobber(*access)->isBefore(*same))
          << "edit " << count;
    }
    ASSERT_TRUE(succeeded(ssa.verify())) << "edit " << count;
  }
  updater.endBatch();
  MemorySSA rebuilt(function);
  EXPECT_EQ(printGraph(ssa), printGraph(rebuilt));
}

TEST_F(UpdaterTest, SmallFunctionsFollowEdits) {
  for (int round = 0; round < 60 && !HasFailure(); ++round)
    checkEdits(/*numOps=*/30, /*numEdits=*/30);
}

/// Here the alias facts and the walker's index outlive the edits.
TEST_F(UpdaterTest, LargeFunctionsFollowEdits) {
  for (int round = 0; round < 3 && !HasFailure(); ++round)
    checkEdits(/*numOps=*/600, /*numEdits=*/40);
}

TEST_F(UpdaterTest, AvailabilityAgreesWithTheVerifier) {
  parseSkeleton();
  MemorySSA ssa(function);
  DominanceInfo expected;
  for (Operation *op : collect())
    for (Value value : op->getOperands())
      for (Operation *user : collect())
        EXPECT_EQ(ssa.getGraph().getDominance().isAvailable(value, user),
                  expected.properlyDominates(value, user));
}

TEST_F(UpdaterTest, HandlesOutliveAChangeOfControlFlow) {
  parse(R"(llvm.store %n, %t : i64, !llvm.ptr
           scf.if %c { llvm.call @use(%t) : (!llvm.ptr) -> () }
           %v = llvm.load %t : !llvm.ptr -> i64
          )");
  MemorySSA ssa(function);
  ClobberWalker &walker = ssa.getWalker();
  AliasInfo &aliases = ssa.getAliasInfo();
  MemoryAccess *store = ssa.getAccess(collect<StoreOp>().front()),
               *load = ssa.getAccess(collect<LoadOp>().front());
  EXPECT_TRUE(walker.getClobber(*load)->isPhi());
  EXPECT_FALSE(aliases.isIsolated(load->getFootprints().front().object));

  MemorySSAUpdater(ssa).erase(collect<scf::IfOp>().front());
  EXPECT_EQ(walker.getClobber(*load), store);
  EXPECT_TRUE(aliases.isIsolated(load->getFootprints().front().object));
}

TEST_F(UpdaterTest, AliasInfoSeesANewCaptureByItself) {
  parse("llvm.store %n, %t : i64, !llvm.ptr\n");
  MemorySSA ssa(function);
  AliasInfo &aliases = ssa.getAliasInfo();
  StoreOp store = collect<StoreOp>().front();
  ObjectId local = ssa.getAccess(store)->getFootprints().front().object;
  EXPECT_TRUE(aliases.isIsolated(local));

  MemorySSAUpdater updater(ssa);
  OpBuilder builder(store, &updater);
  CallOp::create(builder, store.getLoc(), TypeRange(), "use", store.getAddr());
  EXPECT_FALSE(aliases.isIsolated(local));
}

/// A loop that was known to run may no longer do so.
TEST_F(UpdaterTest, NewLoopBoundAddsAnEdge) {
  parse(R"(%two = llvm.mlir.constant(2 : i64) : i64
           scf.for %i = %one to %two step %one : i64 {
             llvm.store %n, %t : i64, !llvm.ptr
           }
           %v = llvm.load %t : !llvm.ptr -> i64
          )");
  MemorySSA ssa(function);
  MemoryAccess *load = ssa.getAccess(collect<LoadOp>().front());
  EXPECT_TRUE(ssa.getWalker().getClobber(*load)->isDef());

  MemorySSAUpdater updater(ssa);
  IRRewriter(&context, &updater)
      .replaceOp(collect<ConstantOp>().back(), function.getArgument(1));
  EXPECT_TRUE(ssa.getWalker().getClobber(*load)->isPhi());
}
