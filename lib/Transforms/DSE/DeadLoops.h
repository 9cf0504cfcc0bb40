//===- DeadLoops.h - Loops with no purpose left ---------------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_DSE_DEADLOOPS_H
#define MEMSSA_LIB_TRANSFORMS_DSE_DEADLOOPS_H

#include "Transforms/Remarks/RewriteLog.h"
#include "memssa/Analysis/MemorySSA.h"

namespace mlir::memssa {

/// Removes the loops that are sure to end, have no effect, and compute nothing
/// that is used. A loop of blocks loses its way round but keeps its blocks.
/// Returns whether there were any.
bool removeDeadLoops(MemorySSA &ssa, RewriteLog log);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_DSE_DEADLOOPS_H
