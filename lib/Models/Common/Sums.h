//===- Sums.h - Integer arithmetic for models -----------------------------===//

#ifndef MEMSSA_LIB_MODELS_COMMON_SUMS_H
#define MEMSSA_LIB_MODELS_COMMON_SUMS_H

#include "memssa/Interfaces/Place.h"
#include "mlir/IR/AffineExpr.h"
#include "mlir/IR/AffineMap.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/ValueRange.h"

namespace mlir::memssa::models {

/// The width of `index` is chosen at lowering, between these.
constexpr unsigned minIndexWidth = 32;
constexpr unsigned maxIndexWidth = 64;

/// Whether an index with this value keeps it in every lowering. With 32 bits, a
/// loop from 0 to 4294967296 does not run.
inline bool fitsEveryIndex(int64_t value) {
  return llvm::isIntN(minIndexWidth, value);
}

/// An index that is either an operand or an attribute.
Quantity toQuantity(OpFoldResult index);

/// One sum for each of `values`.
SmallVector<Sum, 4> toSums(ValueRange values);

/// Adds `sum * scale` to `total`. Fails if a factor overflows or a term would
/// have three variables.
LogicalResult addScaled(Sum &total, const Sum &sum, Quantity scale);

/// `expr` in terms of `operands`, of which the first `numDims` are dimensions.
/// Nothing if it divides an expression of several operands.
std::optional<Sum> toSum(AffineExpr expr, unsigned numDims,
                         ValueRange operands);

/// The results of `map`, if all can be expressed.
std::optional<SmallVector<Sum, 4>> applyMap(AffineMap map, ValueRange operands);

} // namespace mlir::memssa::models

#endif // MEMSSA_LIB_MODELS_COMMON_SUMS_H
