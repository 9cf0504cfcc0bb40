//===- Sums.cpp - Integer arithmetic for models ---------------------------===//

#include "Sums.h"

#include "memssa/Interfaces/Interfaces.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

Quantity models::toQuantity(OpFoldResult index) {
  if (auto value = dyn_cast<Value>(index))
    return value;
  return cast<IntegerAttr>(cast<Attribute>(index)).getInt();
}

SmallVector<Sum, 4> models::toSums(ValueRange values) {
  SmallVector<Sum, 4> sums;
  for (Value value : values)
    sums.push_back({Term{value}});
  return sums;
}

LogicalResult models::addScaled(Sum &total, const Sum &sum, Quantity scale) {
  for (Term term : sum) {
    Quantity &spare = term.scale.variable ? term.index : term.scale;
    if (scale.variable && spare.variable)
      return failure();
    if (scale.variable)
      spare.variable = scale.variable;
    if (llvm::MulOverflow(spare.factor, scale.factor, spare.factor))
      return failure();
    total.push_back(term);
  }
  return success();
}

//===----------------------------------------------------------------------===//
// Affine expressions
//===----------------------------------------------------------------------===//

/// The operand that `expr` names, or null if it is no dimension or symbol.
static Value getOperand(AffineExpr expr, unsigned numDims,
                        ValueRange operands) {
  if (auto dimension = dyn_cast<AffineDimExpr>(expr))
    return operands[dimension.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return operands[numDims + symbol.getPosition()];
  return nullptr;
}

/// A variable for `expr`, if it depends on one value. Expressions are uniqued,
/// so the expression with that value renamed to `s0` identifies the function.
static std::optional<IntVariable> toFunction(AffineExpr expr, unsigned numDims,
                                             ValueRange operands) {
  Value argument;
  // What has a sum may be speculated, which `s0 ceildiv 0` must not be.
  bool isUnary = true, isTotal = true;
  expr.walk([&](AffineExpr part) {
    if (Value operand = getOperand(part, numDims, operands)) {
      isUnary &= !argument || argument == operand;
      argument = operand;
    }
    if (auto constant = dyn_cast<AffineConstantExpr>(part))
      isTotal &= fitsEveryIndex(constant.getValue());
    if (part.getKind() == AffineExprKind::Mod ||
        part.getKind() == AffineExprKind::FloorDiv ||
        part.getKind() == AffineExprKind::CeilDiv) {
      auto divisor =
          dyn_cast<AffineConstantExpr>(cast<AffineBinaryOpExpr>(part).getRHS());
      isTotal &= divisor && divisor.getValue() > 0;
    }
  });
  if (!argument || !isUnary || !isTotal)
    return std::nullopt;
  SmallVector<AffineExpr> renamed(operands.size(),
                                  getAffineSymbolExpr(0, expr.getContext()));
  const void *function =
      expr.replaceDimsAndSymbols(renamed, renamed).getAsOpaquePointer();
  return IntVariable{argument, IntVariable::Kind::Function,
                     reinterpret_cast<uintptr_t>(function)};
}

/// `expr` as a single quantity, without looking into sums and products.
static std::optional<Quantity> toAtom(AffineExpr expr, unsigned numDims,
                                      ValueRange operands) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr);
      constant && fitsEveryIndex(constant.getValue()))
    return constant.getValue();
  if (Value operand = getOperand(expr, numDims, operands))
    return operand;
  if (std::optional<IntVariable> function = toFunction(expr, numDims, operands))
    return Quantity(1, *function);
  return std::nullopt;
}

std::optional<Sum> models::toSum(AffineExpr expr, unsigned numDims,
                                 ValueRange operands) {
  Sum total;
  // Each entry stands for an expression times a product.
  SmallVector<std::pair<AffineExpr, Sum>, 4> pending = {{expr, {Term{1}}}};
  while (!pending.empty()) {
    auto [part, product] = pending.pop_back_val();
    auto binary = dyn_cast<AffineBinaryOpExpr>(part);
    if (part.getKind() == AffineExprKind::Add) {
      pending.push_back({binary.getRHS(), product});
      pending.push_back({binary.getLHS(), product});
      continue;
    }
    bool isProduct = part.getKind() == AffineExprKind::Mul;
    std::optional<Quantity> atom =
        toAtom(isProduct ? binary.getRHS() : part, numDims, operands);
    Sum &target =
        isProduct ? pending.emplace_back(binary.getLHS(), Sum()).second : total;
    if (!atom || failed(addScaled(target, product, *atom)))
      return std::nullopt;
  }
  return total;
}

std::optional<SmallVector<Sum, 4>> models::applyMap(AffineMap map,
                                                    ValueRange operands) {
  SmallVector<Sum, 4> sums;
  for (AffineExpr expr : map.getResults()) {
    std::optional<Sum> sum = toSum(expr, map.getNumDims(), operands);
    if (!sum)
      return std::nullopt;
    sums.push_back(std::move(*sum));
  }
  return sums;
}

//===----------------------------------------------------------------------===//
// Ranges
//===----------------------------------------------------------------------===//

using BoundFunction = function_ref<std::optional<IndexRange>(Value)>;

static std::optional<IndexRange> boundConstant(Value value) {
  if (std::optional<int64_t> constant = getConstantIntValue(value);
      constant && fitsEveryIndex(*constant))
    return IndexRange{*constant, *constant};
  return std::nullopt;
}

static std::optional<IndexRange> boundTerm(const Term &term,
                                           BoundFunction boundValue) {
  const IntVariable &variable =
      term.index.variable ? term.index.variable : term.scale.variable;
  if ((term.index.variable && term.scale.variable) ||
      variable.kind != IntVariable::Kind::Integer)
    return std::nullopt;
  std::optional<IndexRange> range =
      variable ? boundValue(variable.value) : IndexRange{1, 1};
  int64_t factor = 0, first = 0, last = 0;
  if (!range ||
      llvm::MulOverflow(term.index.factor, term.scale.factor, factor) ||
      llvm::MulOverflow(range->min, factor, first) ||
      llvm::MulOverflow(range->max, factor, last))
    return std::nullopt;
  return IndexRange{std::min(first, last), std::max(first, last)};
}

static std::optional<IndexRange> boundSum(const Sum &sum,
                                          BoundFunction boundValue) {
  IndexRange total = {0, 0};
  for (const Term &term : sum) {
    std::optional<IndexRange> range = boundTerm(term, boundValue);
    if (!range || llvm::AddOverflow(total.min, range->min, total.min) ||
        llvm::AddOverflow(total.max, range->max, total.max))
      return std::nullopt;
  }
  return total;
}

static std::optional<IndexRange> boundVariable(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument)
    return boundConstant(value);
  auto loop =
      dyn_cast<RegionFlowOpInterface>(argument.getOwner()->getParentOp());
  RegionFlow flow;
  if (loop)
    loop.describeRegions(flow);
  for (const InductionVariable &induction : flow.variables) {
    if (induction.variable != value)
      continue;
    std::optional<IndexRange> lower = boundSum(induction.lower, boundConstant);
    std::optional<IndexRange> upper = boundSum(induction.upper, boundConstant);
    int64_t span = 0;
    if (!lower || !upper || llvm::SubOverflow(upper->max, lower->min, span) ||
        span <= 0)
      break;
    return IndexRange{lower->min, upper->max - 1 - (span - 1) % induction.step};
  }
  return std::nullopt;
}

std::optional<IndexRange> models::getIndexRange(const Sum &sum) {
  return boundSum(sum, boundVariable);
}
