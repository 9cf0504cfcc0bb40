//===- DistinctArguments.h - Arguments that never overlap -----------------===//

#ifndef MEMSSA_LIB_ANALYSIS_INTERPROCEDURAL_DISTINCTARGUMENTS_H
#define MEMSSA_LIB_ANALYSIS_INTERPROCEDURAL_DISTINCTARGUMENTS_H

#include "memssa/Analysis/ModelCache.h"
#include "memssa/Analysis/SymbolFacts.h"
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::memssa {

/// The arguments of `call` that each point into an object of their own: an
/// allocation, a global or a `noalias` argument that no other of them names.
llvm::SmallBitVector findDistinctArguments(CallSiteOpInterface call,
                                           ModelCache &models,
                                           SymbolFacts &symbols);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_INTERPROCEDURAL_DISTINCTARGUMENTS_H
