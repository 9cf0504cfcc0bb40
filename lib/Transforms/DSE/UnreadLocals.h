//===- UnreadLocals.h - Locals that lose their last read ------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_DSE_UNREADLOCALS_H
#define MEMSSA_LIB_TRANSFORMS_DSE_UNREADLOCALS_H

#include "Transforms/Remarks/RewriteLog.h"
#include "Transforms/Utils/ErasurePlan.h"

namespace mlir::memssa {

/// Adds to `plan` the writes to each isolated local whose last read it erases,
/// and so on for the reads that go with those. Within a loop, the dataflow
/// would take a round for each link of such a chain:
///   for (;;) { c = b; b = a; }
void planUnreadLocals(MemorySSA &ssa, ErasurePlan &plan, RewriteLog log);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_DSE_UNREADLOCALS_H
