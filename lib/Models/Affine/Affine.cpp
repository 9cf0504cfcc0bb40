//===- Affine.cpp - Models of the affine dialect --------------------------===//

#include "Models/Common/Attach.h"
#include "Models/Common/Sums.h"
#include "Models/MemRef/Buffers.h"
#include "Models/Vector/Lanes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;
using namespace mlir::affine;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

//===----------------------------------------------------------------------===//
// Accesses
//===----------------------------------------------------------------------===//

template <typename Op>
static std::optional<Place> getElement(Op op, Layout &layout) {
  auto indices = applyMap(op.getAffineMap(), op.getMapOperands());
  if (!indices)
    return std::nullopt;
  return getElementPlace(op.getMemrefMutable(), *indices, layout);
}

static void describeLoad(AffineLoadOp op, Layout &layout, Effects &effects) {
  addElementRead(op.getMemrefMutable(), getElement(op, layout), op.getResult(),
                 layout, effects);
}

static void describeStore(AffineStoreOp op, Layout &layout, Effects &effects) {
  addElementWrite(op.getMemrefMutable(), getElement(op, layout),
                  op.getValueMutable(), layout, effects);
}

/// These lower to `vector.load` and `vector.store`, and overhang as those do.
template <typename Op>
static LaneAccess getLanes(Op op, Value vector) {
  auto indices = applyMap(op.getAffineMap(), op.getMapOperands());
  LaneAccess access = LaneAccess::trailing(
      op.getMemrefMutable(), indices.value_or(SmallVector<Sum, 4>()), vector,
      LaneAccess::Overhang::TargetSpecific);
  if (!indices)
    access.axes.reset();
  return access;
}

static void describeVectorLoad(AffineVectorLoadOp op, Layout &layout,
                               Effects &effects) {
  addLaneRead(getLanes(op, op.getResult()), layout, effects);
}

static void describeVectorStore(AffineVectorStoreOp op, Layout &layout,
                                Effects &effects) {
  addLaneWrite(getLanes(op, op.getValue()), layout, effects);
}

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

static void describeApply(AffineApplyOp op, OpResult, IntegerFacts &facts) {
  AffineMap map = op.getAffineMap();
  AffineExpr expr = map.getResult(0);
  facts.sum = toSum(expr, map.getNumDims(), op.getMapOperands());
  // A product is lowered with `nsw`.
  auto findProduct = [](AffineExpr part) {
    return part.getKind() == AffineExprKind::Mul ? WalkResult::interrupt()
                                                 : WalkResult::advance();
  };
  facts.mayBePoison = expr.walk(findProduct).wasInterrupted();
  if (expr.getKind() != AffineExprKind::Mod)
    return;
  auto divisor =
      dyn_cast<AffineConstantExpr>(cast<AffineBinaryOpExpr>(expr).getRHS());
  if (divisor && divisor.getValue() > 0 && fitsEveryIndex(divisor.getValue())) {
    facts.min = 0;
    facts.max = divisor.getValue() - 1;
  }
}

static void describeMin(AffineMinOp op, OpResult, IntegerFacts &facts) {
  for (AffineExpr expr : op.getMap().getResults())
    if (auto limit = dyn_cast<AffineConstantExpr>(expr);
        limit && fitsEveryIndex(limit.getValue()))
      facts.max = std::min(facts.max, limit.getValue());
}

static void describeMax(AffineMaxOp op, OpResult, IntegerFacts &facts) {
  for (AffineExpr expr : op.getMap().getResults())
    if (auto limit = dyn_cast<AffineConstantExpr>(expr);
        limit && fitsEveryIndex(limit.getValue()))
      facts.min = std::max(facts.min, limit.getValue());
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

/// A bound that is no minimum or maximum of several expressions.
static std::optional<Sum> getBound(AffineMap map, ValueRange operands) {
  if (map.getNumResults() != 1)
    return std::nullopt;
  return toSum(map.getResult(0), map.getNumDims(), operands);
}

static void describeFor(AffineForOp op, RegionFlow &flow) {
  int64_t step = op.getStepAsInt();
  // Upstream leaves out edges by a count in 64 bits, which may overflow or be
  // wrong for 32: affine.for %i = 4294967295 to 3
  if (op.hasConstantBounds() &&
      !(fitsEveryIndex(op.getConstantLowerBound()) &&
        fitsEveryIndex(op.getConstantUpperBound()) && fitsEveryIndex(step)))
    return;
  flow.kind = RegionFlow::Kind::Sequential;
  flow.isFinite = step > 0 && fitsEveryIndex(step);
  auto lower = getBound(op.getLowerBoundMap(), op.getLowerBoundOperands());
  auto upper = getBound(op.getUpperBoundMap(), op.getUpperBoundOperands());
  if (lower && upper && flow.isFinite)
    flow.variables.push_back({op.getInductionVar(), *lower, *upper, step});
}

static void describeParallel(AffineParallelOp op, RegionFlow &flow) {
  if (!setConcurrent(op, flow))
    return;
  for (auto [d, step] : llvm::enumerate(op.getSteps())) {
    auto lower = getBound(op.getLowerBoundMap(d), op.getLowerBoundsOperands());
    auto upper = getBound(op.getUpperBoundMap(d), op.getUpperBoundsOperands());
    flow.isFinite &= step > 0 && fitsEveryIndex(step);
    if (lower && upper && flow.isFinite)
      flow.variables.push_back({op.getIVs()[d], *lower, *upper, step});
  }
  if (flow.variables.size() != op.getNumDims())
    flow.variables.clear();
}

void models::registerAffineModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, AffineDialect *) {
    attachAccess<describeLoad, AffineLoadOp>(context);
    attachAccess<describeStore, AffineStoreOp>(context);
    attachAccess<describeVectorLoad, AffineVectorLoadOp>(context);
    attachAccess<describeVectorStore, AffineVectorStoreOp>(context);
    attachAccess<describeObservable, AffinePrefetchOp>(context);
    // It declares accesses that last until the wait, and writes its tag.
    attachAccess<describeUnknown, AffineDmaStartOp>(context);
    attachInteger<describeApply, AffineApplyOp>(context);
    attachInteger<describeMin, AffineMinOp>(context);
    attachInteger<describeMax, AffineMaxOp>(context);
    attachFlow<describeFor, AffineForOp>(context);
    attachFlow<describeStraightFlow, AffineIfOp>(context);
    attachFlow<describeParallel, AffineParallelOp>(context);
    AffineStoreOp::attachInterface<StoreRewriteModel<AffineStoreOp>>(*context);
  });
}
