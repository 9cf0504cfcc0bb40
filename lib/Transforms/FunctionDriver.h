//===- FunctionDriver.h - Run a transform wherever it applies -------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_FUNCTIONDRIVER_H
#define MEMSSA_LIB_TRANSFORMS_FUNCTIONDRIVER_H

#include "memssa/Analysis/ModuleAnalysis.h"
#include "mlir/Pass/Pass.h"

namespace mlir::memssa {

/// Fails with an error if this build cannot see the traits of upstream's ops.
LogicalResult checkTraitsAreVisible(Operation *op);

/// The outermost functions and symbol tables in `root`, or else itself, and
/// the symbol tables nested in those tables.
SmallVector<Operation *> findScopes(Operation *root);

/// Applies `transform` to the regions in `ssa` that are not part of its graph,
/// innermost first, and then to `ssa`. Returns whether anything changed.
bool transformWithOpaqueRegions(MemorySSA &ssa,
                                function_ref<bool(MemorySSA &)> transform);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_FUNCTIONDRIVER_H
