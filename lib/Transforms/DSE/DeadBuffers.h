//===- DeadBuffers.h - Buffers with no purpose left -----------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_DSE_DEADBUFFERS_H
#define MEMSSA_LIB_TRANSFORMS_DSE_DEADBUFFERS_H

#include "Transforms/Remarks/RewriteLog.h"
#include "Transforms/Utils/ErasurePlan.h"

namespace mlir::memssa {

/// Plans to erase each allocation that is neither read nor written, with its
/// views, lifetime markers and frees.
void findDeadBuffers(MemorySSA &ssa, ErasurePlan &plan, RewriteLog log);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_DSE_DEADBUFFERS_H
