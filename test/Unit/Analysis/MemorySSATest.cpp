//===- MemorySSATest.cpp - Tests of the analysis API ----------------------===//

#include "memssa/Analysis/ClobberWalker.h"
#include "memssa/Analysis/MemorySSAUpdater.h"
#include "memssa/Models/Models.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/AnalysisManager.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"

#include <random>

using namespace mlir;
using namespace mlir::memssa;

namespace {
class MemorySSATest : public testing::Test {
protected:
  MemorySSATest() {
    DialectRegistry registry;
    registry
        .insert<arith::ArithDialect, cf::ControlFlowDialect, func::FuncDialect,
                memref::MemRefDialect, scf::SCFDialect>();
    registerUpstreamModels(registry);
    context.appendDialectRegistry(registry);
  }

  /// A function with this body, in which `%t` is a local and `@use` unknown.
  func::FuncOp parse(const std::string &body) {
    module = parseSourceString<ModuleOp>(
        R"(func.func private @use(memref<i32>)
           func.func @f(%a: memref<i32>, %b: memref<i32>, %m: memref<?xi32>,
                        %x: i32, %c: i1, %n: index) {
             %t = memref.alloca() : memref<i32>
           )" +
            body + "}",
        &context);
    return cast<func::FuncOp>(module->getBody()->back());
  }

  template <typename Op>
  static SmallVector<Operation *> collect(func::FuncOp function) {
    SmallVector<Operation *> ops;
    function.walk([&](Op op) { ops.push_back(op); });
    return ops;
  }

  std::string makeRandomBody();
  void editAtRandom(func::FuncOp function, RewriterBase &rewriter);
  uint64_t countWalkerSteps(unsigned size);

  MLIRContext context{MLIRContext::Threading::DISABLED};
  OwningOpRef<ModuleOp> module;
  std::mt19937 random{1};
};
} // namespace

/// Blocks with random edges, so often irreducible, around empty regions.
std::string MemorySSATest::makeRandomBody() {
  static constexpr const char *regions[] = {
      "", "scf.if %c {} else {}\n",
      "scf.for %i = %n to %n step %n { scf.if %c {} }\n",
      "scf.while : () -> () { scf.condition(%c) } do { scf.yield }\n"};
  unsigned numBlocks = 1 + random() % 7;
  std::string body = "cf.br ^b0\n";
  for (unsigned block = 0; block < numBlocks; ++block)
    body += llvm::formatv("^b{}: {} cf.cond_br %c, ^b{}, ^b{}\n", block,
                          regions[random() % 4], block + 1,
                          random() % (numBlocks + 1));
  return body + llvm::formatv("^b{}: return", numBlocks).str();
}

void MemorySSATest::editAtRandom(func::FuncOp function,
                                 RewriterBase &rewriter) {
  Operation *local = &function.front().front();
  SmallVector<Operation *> positions, accesses;
  function.getBody().walk([&](Operation *op) {
    if (op != local)
      positions.push_back(op);
    if (isa<memref::LoadOp, memref::StoreOp, func::CallOp>(op))
      accesses.push_back(op);
  });
  Operation *position = positions[random() % positions.size()];
  Operation *access =
      accesses.empty() ? nullptr : accesses[random() % accesses.size()];
  unsigned choice = random() % 3;
  Value memref =
      choice == 2 ? Value(local->getResult(0)) : function.getArgument(choice);
  rewriter.setInsertionPoint(position);
  Location loc = function.getLoc();
  switch (random() % (access ? 8 : 4)) {
  case 0:
    memref::LoadOp::create(rewriter, loc, memref, ValueRange());
    break;
  case 1:
    func::CallOp::create(rewriter, loc, "use", TypeRange(), memref);
    break;
  case 2:
  case 3:
    memref::StoreOp::create(rewriter, loc, function.getArgument(3), memref,
                            ValueRange());
    break;
  case 4:
    if (access != position)
      rewriter.moveOpBefore(access, position);
    break;
  default:
    rewriter.eraseOp(access);
  }
}

/// The text has every access, with its defining access and its clobber.
static std::string print(MemorySSA &ssa) {
  std::string text;
  llvm::raw_string_ostream os(text);
  ssa.print(os);
  return text;
}

TEST_F(MemorySSATest, UpdatesEqualARebuild) {
  for (int round = 0; round < 150; ++round) {
    func::FuncOp function = parse(makeRandomBody());
    MemorySSA ssa(function);
    MemorySSAUpdater updater(ssa);
    IRRewriter rewriter(&context, &updater);
    const MemoryGraph *graph = &ssa.getGraph();
    MemoryAccess *exit = ssa.getAccess(&function.getBody().back().back());
    for (int batch = 0; batch < 25; ++batch) {
      for (unsigned edits = 1 + random() % 3; edits != 0; --edits)
        editAtRandom(function, rewriter);
      ASSERT_TRUE(succeeded(ssa.verify())) << "round " << round;
      MemorySSA rebuilt(function);
      ASSERT_EQ(print(ssa), print(rebuilt)) << "round " << round;
    }
    // None of these edits needs the analysis to be built again.
    EXPECT_EQ(&ssa.getGraph(), graph);
    EXPECT_EQ(ssa.getAccess(&function.getBody().back().back()), exit);
  }
}

TEST_F(MemorySSATest, VerifierNoticesAnUnreportedEdit) {
  func::FuncOp function = parse("memref.store %x, %a[] : memref<i32>\n return");
  MemorySSA ssa(function);
  ASSERT_TRUE(succeeded(ssa.verify()));
  Operation *store = collect<memref::StoreOp>(function).front();
  OpBuilder(store).clone(*store);
  ScopedDiagnosticHandler silence(&context, [](Diagnostic &) {});
  EXPECT_TRUE(failed(ssa.verify()));
}

TEST_F(MemorySSATest, SurvivesErasingAnOpWithRegions) {
  func::FuncOp function =
      parse(R"(scf.if %c { memref.store %x, %a[] : memref<i32> }
                                   %v = memref.load %a[] : memref<i32>
                                   return)");
  MemorySSA ssa(function);
  Operation *load = collect<memref::LoadOp>(function).front();
  EXPECT_TRUE(ssa.getDefiningAccess(*ssa.getAccess(load))->isPhi());
  MemorySSAUpdater updater(ssa);
  IRRewriter(&context, &updater).eraseOp(collect<scf::IfOp>(function).front());
  MemoryAccess *use = ssa.getAccess(load);
  EXPECT_EQ(ssa.getDefiningAccess(*use)->getOp(), &function.front().front());
}

TEST_F(MemorySSATest, AnswersThroughTheAnalysisManager) {
  func::FuncOp function = parse(R"(memref.store %x, %t[] : memref<i32>
                                   scf.if %c { memref.store %x, %a[] : memref<i32> }
                                   %v = memref.load %t[] : memref<i32>
                                   cf.br ^loop
                                 ^loop:
                                   func.call @use(%t) : (memref<i32>) -> ()
                                   cf.cond_br %c, ^loop, ^exit
                                 ^exit:
                                   return)");
  ModuleAnalysisManager owner(function, nullptr);
  auto &ssa = AnalysisManager(owner).getAnalysis<MemorySSA>();
  SmallVector<Operation *> stores = collect<memref::StoreOp>(function);
  MemoryAccess *first = ssa.getAccess(stores[0]),
               *second = ssa.getAccess(stores[1]);
  MemoryAccess *load = ssa.getAccess(collect<memref::LoadOp>(function).front());
  MemoryAccess *call = ssa.getAccess(collect<func::CallOp>(function).front());
  MemoryAccess *join = ssa.getPhiAfter(collect<scf::IfOp>(function).front());
  MemoryAccess *header = ssa.getPhi(call->getOp()->getBlock());

  using List = SmallVector<MemoryAccess *>;
  ASSERT_TRUE(join && header);
  EXPECT_EQ(ssa.getIncoming(*join), List({first, second}));
  EXPECT_EQ(ssa.getIncoming(*header), List({join, call}));
  EXPECT_EQ(ssa.getUsers(*first), List({second, join}));
  EXPECT_EQ(ssa.getUsers(*join), List({load, header}));
  EXPECT_EQ(ssa.getWalker().getClobber(*load), first);

  ObjectId local = load->getFootprints().front().object;
  EXPECT_FALSE(ssa.getAliasInfo().isCapturedBy(local, *load));
  EXPECT_TRUE(ssa.getAliasInfo().isCapturedBy(local, *header));
}

/// Each load lies `size` unrelated stores, half of them in branches, from its
/// own.
uint64_t MemorySSATest::countWalkerSteps(unsigned size) {
  std::string body;
  for (unsigned i = 0; i < size; ++i)
    body +=
        llvm::formatv("%i{0} = arith.constant {0} : index\n"
                      "memref.store %x, %m[%i{0}] : memref<?xi32>\n"
                      "scf.if %c {{ memref.store %x, %t[] : memref<i32> }\n",
                      i);
  for (unsigned i = 0; i < size; ++i)
    body += llvm::formatv("%v{0} = memref.load %m[%i{0}] : memref<?xi32>\n", i);
  func::FuncOp function = parse(body + "return");
  MemorySSA ssa(function);
  SmallVector<Operation *> stores = collect<memref::StoreOp>(function);
  for (auto [i, load] : llvm::enumerate(collect<memref::LoadOp>(function)))
    EXPECT_EQ(ssa.getWalker().getClobber(*ssa.getAccess(load))->getOp(),
              stores[2 * i]);
  return ssa.getWalker().getNumSteps();
}

TEST_F(MemorySSATest, WalksInNearLinearWork) {
  EXPECT_LT(countWalkerSteps(3000), 15 * countWalkerSteps(300));
}
