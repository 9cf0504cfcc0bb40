//===- CodeMotion.h - The steps of code motion ----------------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_LICM_CODEMOTION_H
#define MEMSSA_LIB_TRANSFORMS_LICM_CODEMOTION_H

#include "Transforms/Remarks/RewriteLog.h"
#include "memssa/Analysis/MemorySSA.h"

namespace mlir::memssa {

enum class Progress : uint8_t {
  None,
  /// The step has changed something, and would find nothing more.
  Complete,
  Partial,
};

Progress hoistReads(MemorySSA &ssa, RewriteLog log);
/// These two return whether they changed anything.
bool promoteLocations(MemorySSA &ssa, RewriteLog log);
bool sinkPartlyDeadStores(MemorySSA &ssa, RewriteLog log);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_LICM_CODEMOTION_H
