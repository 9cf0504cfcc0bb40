//===- Sums.cpp - Integer arithmetic for models ---------------------------===//

#include "Sums.h"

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
