//===- Sums.h - Integer arithmetic for models -----------------------------===//

#ifndef MEMSSA_LIB_MODELS_SUMS_H
#define MEMSSA_LIB_MODELS_SUMS_H

#include "memssa/Interfaces/Place.h"
#include "mlir/IR/AffineExpr.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/ValueRange.h"

namespace mlir::memssa::models {

/// An index that is either an operand or an attribute.
Quantity toQuantity(OpFoldResult index);

/// One sum for each of `values`.
SmallVector<Sum, 4> toSums(ValueRange values);

/// Adds `sum * scale` to `total`. Fails if a factor overflows or a term would
/// have three symbols.
LogicalResult addScaled(Sum &total, const Sum &sum, Quantity scale);

/// `expr` in terms of `operands`, of which the first `numDims` are dimensions.
/// Nothing if it divides an expression of several operands.
std::optional<Sum> toSum(AffineExpr expr, unsigned numDims,
                         ValueRange operands);

/// Inclusive signed bounds.
struct IndexRange {
  int64_t min;
  int64_t max;
};

/// Bounds on a sum of constants and of induction variables with constant
/// bounds. Nothing for any other sum.
std::optional<IndexRange> getIndexRange(const Sum &sum);

} // namespace mlir::memssa::models

#endif // MEMSSA_LIB_MODELS_SUMS_H
