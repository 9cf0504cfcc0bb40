//===- Strips.h - Structured ops, a strip at a time -----------------------===//

#ifndef MEMSSA_LIB_MODELS_LINALG_STRIPS_H
#define MEMSSA_LIB_MODELS_LINALG_STRIPS_H

#include "memssa/Interfaces/Strips.h"
#include "mlir/IR/Builders.h"

namespace mlir::memssa::models {

/// `RepointOpInterface::describeRows` and `createStrips` for `linalg`.
bool describeStructuredRows(Operation *structured, RowLoop &loop);
SmallVector<Value> createStructuredStrips(OpBuilder &builder,
                                          const StripPlan &plan);

} // namespace mlir::memssa::models

#endif // MEMSSA_LIB_MODELS_LINALG_STRIPS_H
