//===- Summarize.h - From a body to a summary -----------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_INTERPROCEDURAL_SUMMARIZE_H
#define MEMSSA_LIB_ANALYSIS_INTERPROCEDURAL_SUMMARIZE_H

#include "memssa/Analysis/MemorySSA.h"

namespace mlir::memssa {

/// What a call of the function whose body `ssa` describes may do. It costs one
/// pass over the accesses.
EffectSummary summarize(MemorySSA &ssa);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_INTERPROCEDURAL_SUMMARIZE_H
