//===- ReviewedOps.h - The upstream ops that are taken at their word ------===//

#ifndef MEMSSA_LIB_MODELS_COMMON_REVIEWEDOPS_H
#define MEMSSA_LIB_MODELS_COMMON_REVIEWEDOPS_H

#include "mlir/IR/Dialect.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::memssa::models {

/// The lists hold names without the dialect's prefix, separated by spaces.
/// Braces abbreviate as in a shell: `{s,u}div` is `sdiv udiv`.
struct ReviewedDialect {
  StringLiteral name;
  /// Ops that do no more than their declared effects and their regions say. If
  /// that is nothing, they may be merged, moved and dropped.
  StringLiteral complete = "";
  /// Ops that access no memory, but depend on where they run, or change state
  /// that is not memory. They stay in place.
  StringLiteral stationary = "";
};

/// Null unless `name` is that of an upstream dialect.
const ReviewedDialect *findReviewedDialect(StringRef name);

/// The names in one list of a `ReviewedDialect`.
llvm::StringSet<> expandNames(StringRef list);

/// Makes each op of an upstream `dialect` unknown that has no model yet and is
/// not reviewed.
void distrustUnreviewedOps(Dialect *dialect);

} // namespace mlir::memssa::models

#endif // MEMSSA_LIB_MODELS_COMMON_REVIEWEDOPS_H
