//===- Guards.cpp - Guard loops and split edges ---------------------------===//

#include "Replay.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

/// Moves `loop` into the new `branch`, whose other side yields `inits`.
template <typename Yield>
static void moveIntoBranch(OpBuilder &builder, Operation *loop,
                           ValueRange inits, Operation *branch) {
  Block &taken = branch->getRegion(0).front();
  loop->replaceAllUsesWith(branch);
  loop->moveBefore(&taken, taken.begin());
  // A branch without results comes with its terminator.
  if (inits.empty())
    return;
  builder.setInsertionPointToEnd(&taken);
  Yield::create(builder, loop->getLoc(), loop->getResults());
  builder.setInsertionPointToEnd(&branch->getRegion(1).front());
  Yield::create(builder, loop->getLoc(), inits);
}

/// The branch of type `If` whose first region directly holds `op`, or null.
template <typename If>
static If getBranchAround(Operation *op) {
  auto branch = dyn_cast<If>(op->getParentOp());
  return branch && op->getParentRegion() == &branch.getThenRegion() ? branch
                                                                    : If();
}

namespace {
struct Test {
  arith::CmpIPredicate predicate;
  Value lhs, rhs;
};
} // namespace

static void moveUnderTest(OpBuilder &builder, Operation *loop, Test test,
                          ValueRange inits) {
  builder.setInsertionPoint(loop);
  Value runs = arith::CmpIOp::create(builder, loop->getLoc(), test.predicate,
                                     test.lhs, test.rhs);
  moveIntoBranch<scf::YieldOp>(
      builder, loop, inits,
      scf::IfOp::create(builder, loop->getLoc(), loop->getResultTypes(), runs,
                        /*withElseRegion=*/!inits.empty()));
}

static bool isUnderTest(Operation *loop, Test test) {
  auto branch = getBranchAround<scf::IfOp>(loop);
  auto compare = branch ? branch.getCondition().getDefiningOp<arith::CmpIOp>()
                        : arith::CmpIOp();
  return compare && compare.getPredicate() == test.predicate &&
         compare.getLhs() == test.lhs && compare.getRhs() == test.rhs;
}

namespace {
struct ForGuard : GuardOpInterface::ExternalModel<ForGuard, scf::ForOp> {
  static Test getFirstTest(scf::ForOp loop) {
    return {loop.getUnsignedCmp() ? arith::CmpIPredicate::ult
                                  : arith::CmpIPredicate::slt,
            loop.getLowerBound(), loop.getUpperBound()};
  }

  void guard(Operation *op, OpBuilder &builder) const {
    auto loop = cast<scf::ForOp>(op);
    moveUnderTest(builder, op, getFirstTest(loop), loop.getInitArgs());
  }

  bool isGuarded(Operation *op) const {
    return isUnderTest(op, getFirstTest(cast<scf::ForOp>(op)));
  }
};

/// For a loop whose first region is one comparison.
struct WhileGuard : GuardOpInterface::ExternalModel<WhileGuard, scf::WhileOp> {
  static arith::CmpIOp getTest(scf::WhileOp loop) {
    return loop.getConditionOp().getCondition().getDefiningOp<arith::CmpIOp>();
  }
  /// What `value` is when the first region first runs.
  static Value getInitial(scf::WhileOp loop, Value value) {
    auto argument = dyn_cast<BlockArgument>(value);
    return argument && argument.getOwner() == loop.getBeforeBody()
               ? loop.getInits()[argument.getArgNumber()]
               : value;
  }
  static Test getFirstTest(scf::WhileOp loop) {
    arith::CmpIOp test = getTest(loop);
    return {test.getPredicate(), getInitial(loop, test.getLhs()),
            getInitial(loop, test.getRhs())};
  }

  bool canBeGuarded(Operation *op) const {
    auto loop = cast<scf::WhileOp>(op);
    Operation *first = &loop.getBeforeBody()->front();
    return first == getTest(loop) && first->hasOneUse() &&
           first->getNextNode() == loop.getConditionOp();
  }

  void guard(Operation *op, OpBuilder &builder) const {
    auto loop = cast<scf::WhileOp>(op);
    moveUnderTest(
        builder, op, getFirstTest(loop),
        llvm::map_to_vector(loop.getConditionOp().getArgs(), [&](Value value) {
          return getInitial(loop, value);
        }));
  }

  bool isGuarded(Operation *op) const {
    return isUnderTest(op, getFirstTest(cast<scf::WhileOp>(op)));
  }
};

/// That each lower bound of a loop is below each upper bound.
struct AffineCondition {
  explicit AffineCondition(affine::AffineForOp loop) {
    AffineMap lower = loop.getLowerBoundMap(), upper = loop.getUpperBoundMap();
    unsigned numDims = lower.getNumDims() + upper.getNumDims();
    unsigned numSymbols = lower.getNumSymbols() + upper.getNumSymbols();
    SmallVector<AffineExpr> slacks;
    for (AffineExpr low : lower.getResults())
      for (AffineExpr high : upper.getResults())
        slacks.push_back(
            high.shiftDims(upper.getNumDims(), lower.getNumDims())
                .shiftSymbols(upper.getNumSymbols(), lower.getNumSymbols()) -
            low - 1);
    set = IntegerSet::get(numDims, numSymbols, slacks,
                          SmallVector<bool>(slacks.size(), false));
    ValueRange low = loop.getLowerBoundOperands();
    ValueRange high = loop.getUpperBoundOperands();
    llvm::append_range(operands, low.take_front(lower.getNumDims()));
    llvm::append_range(operands, high.take_front(upper.getNumDims()));
    llvm::append_range(operands, low.drop_front(lower.getNumDims()));
    llvm::append_range(operands, high.drop_front(upper.getNumDims()));
  }

  IntegerSet set;
  SmallVector<Value> operands;
};

struct AffineForGuard
    : GuardOpInterface::ExternalModel<AffineForGuard, affine::AffineForOp> {
  void guard(Operation *op, OpBuilder &builder) const {
    auto loop = cast<affine::AffineForOp>(op);
    AffineCondition runs(loop);
    builder.setInsertionPoint(op);
    moveIntoBranch<affine::AffineYieldOp>(
        builder, op, loop.getInits(),
        affine::AffineIfOp::create(builder, op->getLoc(), op->getResultTypes(),
                                   runs.set, runs.operands,
                                   /*withElseRegion=*/op->getNumResults() !=
                                       0));
  }

  bool isGuarded(Operation *op) const {
    auto branch = getBranchAround<affine::AffineIfOp>(op);
    if (!branch)
      return false;
    AffineCondition runs(cast<affine::AffineForOp>(op));
    return branch.getIntegerSet() == runs.set &&
           llvm::equal(branch.getOperands(), runs.operands);
  }
};

template <typename Op>
struct FlagModel : FlagOpInterface::ExternalModel<FlagModel<Op>, Op> {
  Value createFlag(Operation *op, OpBuilder &builder) const {
    return memref::AllocaOp::create(builder, op->getLoc(),
                                    MemRefType::get({}, builder.getI1Type()));
  }
  void setFlag(Operation *op, OpBuilder &builder, Value flag,
               bool value) const {
    Value constant = arith::ConstantOp::create(builder, op->getLoc(),
                                               builder.getBoolAttr(value));
    memref::StoreOp::create(builder, op->getLoc(), constant, flag);
  }
  Operation *testFlag(Operation *op, OpBuilder &builder, Value flag) const {
    auto load = memref::LoadOp::create(builder, op->getLoc(), flag);
    auto branch = scf::IfOp::create(builder, op->getLoc(), load.getResult(),
                                    /*withElseRegion=*/false);
    builder.setInsertionPoint(branch.thenYield());
    return load;
  }
};
} // namespace

template <typename... Ops>
static void attachFlag(MLIRContext *context) {
  // No dialect can be loaded once passes run.
  context->loadDialect<arith::ArithDialect, memref::MemRefDialect,
                       scf::SCFDialect>();
  (Ops::template attachInterface<FlagModel<Ops>>(*context), ...);
}

void models::registerGuardModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, scf::SCFDialect *) {
    scf::ForOp::attachInterface<ForGuard>(*context);
    scf::WhileOp::attachInterface<WhileGuard>(*context);
    attachFlag<scf::ForOp, scf::WhileOp>(context);
  });
  registry.addExtension(+[](MLIRContext *context, affine::AffineDialect *) {
    affine::AffineForOp::attachInterface<AffineForGuard>(*context);
    attachFlag<affine::AffineForOp>(context);
  });
  registry.addExtension(+[](MLIRContext *context, cf::ControlFlowDialect *) {
    using namespace cf;
    attachJump<BranchOp, BranchOp, CondBranchOp, SwitchOp>(context);
  });
}
