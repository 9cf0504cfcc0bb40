//===- Legalize.cpp - Operands that are too well known --------------------===//

#include "memssa/Models/Models.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;

/// A symbol of `affine.apply` may be any index but an affine dimension. One
/// that has become that is made a dimension of the map.
static void legalize(affine::AffineApplyOp op, RewriterBase &rewriter) {
  Region *scope = affine::getAffineScope(op);
  if (llvm::none_of(op.getSymbolOperands(), [&](Value value) {
        return affine::isValidDim(value, scope) &&
               !affine::isValidSymbol(value, scope);
      }))
    return;
  AffineMap map = op.getAffineMap();
  auto dimensions = llvm::map_to_vector(
      llvm::seq(map.getNumDims(), map.getNumInputs()),
      [&](unsigned position) { return rewriter.getAffineDimExpr(position); });
  rewriter.modifyOpInPlace(op, [&] {
    op.setMap(map.replaceDimsAndSymbols({}, dimensions, map.getNumInputs(), 0));
  });
}

/// A step or a tile size that is wrong is undefined only if its op runs, but is
/// rejected anywhere once it is constant. `expected` may be dynamic. It must
/// also divide `dividend`.
static void legalizeSize(OpOperand &size, int64_t expected,
                         RewriterBase &rewriter, int64_t dividend = 0) {
  std::optional<int64_t> constant = getConstantIntValue(size.get());
  if (!constant || (constant > 0 && dividend % *constant == 0 &&
                    (ShapedType::isDynamic(expected) || constant == expected)))
    return;
  Operation *op = size.getOwner();
  rewriter.setInsertionPoint(op);
  Value poison =
      ub::PoisonOp::create(rewriter, op->getLoc(), size.get().getType());
  rewriter.modifyOpInPlace(op, [&] { size.set(poison); });
}

template <typename Op>
static void legalizeTiles(Op op, ShapedType packed, RewriterBase &rewriter) {
  unsigned next = 0;
  auto pack = dyn_cast<linalg::PackOp>(*op);
  for (auto [tile, size, dimension] :
       llvm::zip(op.getStaticInnerTiles(),
                 packed.getShape().take_back(op.getStaticInnerTiles().size()),
                 op.getInnerDimsPos())) {
    int64_t whole = pack && !pack.getPaddingValue()
                        ? pack.getSourceType().getDimSize(dimension)
                        : 0;
    if (ShapedType::isDynamic(tile))
      legalizeSize(op.getInnerTilesMutable()[next++], size, rewriter,
                   ShapedType::isDynamic(whole) ? 0 : whole);
  }
}

void memssa::legalizeOperands(Operation *root, RewriterBase &rewriter) {
  MLIRContext *context = root->getContext();
  if (!context->getLoadedDialect<affine::AffineDialect>() &&
      !context->getLoadedDialect<scf::SCFDialect>())
    return;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
      legalize(apply, rewriter);
    else if (auto pack = dyn_cast<linalg::PackOp>(op))
      legalizeTiles(pack, pack.getDestType(), rewriter);
    else if (auto unpack = dyn_cast<linalg::UnPackOp>(op))
      legalizeTiles(unpack, unpack.getSourceType(), rewriter);
    else if (auto loop = dyn_cast<scf::ParallelOp>(op))
      for (OpOperand &step : loop.getStepMutable())
        legalizeSize(step, ShapedType::kDynamic, rewriter);
  });
}

memssa::StrictUsers::StrictUsers(MLIRContext *context)
    : openMP(context->getLoadedDialect("omp")),
      openACC(context->getLoadedDialect("acc")),
      sparseTensor(context->getLoadedDialect("sparse_tensor")) {}

/// A directive may name no variable twice: `q = p; omp simd aligned(p, q)`.
/// A constant count or level is checked even if its op never runs.
bool memssa::StrictUsers::contains(Value value) const {
  if (!openMP && !openACC && !sparseTensor)
    return false;
  return llvm::any_of(value.getUsers(), [&](Operation *user) {
    Dialect *dialect = user->getDialect();
    return dialect && (value.getType().isIntOrIndexOrFloat()
                           ? dialect == sparseTensor
                           : dialect == openMP || dialect == openACC);
  });
}
