//===- WriteRewrites.h - Make the writes that stay cheaper ----------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_DSE_WRITEREWRITES_H
#define MEMSSA_LIB_TRANSFORMS_DSE_WRITEREWRITES_H

#include "DeadWrites.h"

namespace mlir::memssa {

/// Narrows fills and copies to their live parts, and folds constant stores into
/// the dead bytes of wider ones. Returns whether anything changed.
bool shrinkPartlyDeadWrites(MemorySSA &ssa, ArrayRef<PartlyDeadWrite> writes,
                            RewriteLog log);

/// The allocations whose first use is to be filled with zeros.
SmallVector<RewriteOpInterface> findAllocationsToZero(MemorySSA &ssa);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_DSE_WRITEREWRITES_H
