//===- Explanations.h - Why a write goes or stays -------------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_REMARKS_EXPLANATIONS_H
#define MEMSSA_LIB_TRANSFORMS_REMARKS_EXPLANATIONS_H

#include "Analysis/Liveness/TracedCells.h"
#include "RewriteLog.h"

namespace mlir::memssa {

/// Reports that `write` goes. `cells` has traced the killers of its region.
void explainDeadWrite(MemoryGraph &graph, TracedCells &cells,
                      const MemoryAccess &write, RewriteLog log);

/// Reports why each write of the region stays.
void explainKeptWrites(MemorySSA &ssa, RewriteLog log);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_REMARKS_EXPLANATIONS_H
