//===- Steps.h - The steps of dead store elimination ----------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_DSE_STEPS_H
#define MEMSSA_LIB_TRANSFORMS_DSE_STEPS_H

#include "Analysis/Liveness/ByteLiveness.h"
#include "Transforms/Remarks/RewriteLog.h"
#include "Transforms/Utils/BatchRewriter.h"

namespace mlir::memssa {

/// Adds to `gone` each dead write that `log` allows. Returns the partly dead
/// ones.
SmallVector<PartlyDeadWrite> planDeadWrites(MemorySSA &ssa, DeadOps &gone,
                                            RewriteLog log);

/// Plans to erase each write that stores what memory holds already.
///
/// Never mix this with dead writes in one plan. Of two equal stores the first
/// is dead and the second redundant, but one must stay.
void findRedundantWrites(MemorySSA &ssa, DeadOps &plan, RewriteLog log);

/// Narrows fills and copies to their live parts, and folds constant stores into
/// the dead bytes of wider ones. Returns whether anything changed.
bool shrinkPartlyDeadWrites(MemorySSA &ssa, ArrayRef<PartlyDeadWrite> writes,
                            RewriteLog log);

/// The allocations whose first use is to be filled with zeros.
SmallVector<RewriteOpInterface> findAllocationsToZero(MemorySSA &ssa);

/// Plans to erase each allocation that is neither read nor written, with its
/// views, lifetime markers and frees.
void findDeadBuffers(MemorySSA &ssa, DeadOps &plan, RewriteLog log);

/// Erases the writes to each buffer of a group of threads that none of them
/// reads. Returns whether there were any.
bool eraseUnreadGroupWrites(MemorySSA &ssa, RewriteLog log);

/// Removes the loops that are sure to end, have no effect, and compute nothing
/// that is used. A loop of blocks loses its back edge, and the blocks that
/// still run are left for canonicalisation. Returns whether there were any.
bool removeDeadLoops(MemorySSA &ssa, RewriteLog log);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_DSE_STEPS_H
