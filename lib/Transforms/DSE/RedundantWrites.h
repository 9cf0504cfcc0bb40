//===- RedundantWrites.h - Writes that change nothing ---------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_DSE_REDUNDANTWRITES_H
#define MEMSSA_LIB_TRANSFORMS_DSE_REDUNDANTWRITES_H

#include "Transforms/Remarks/RewriteLog.h"
#include "Transforms/Utils/ErasurePlan.h"

namespace mlir::memssa {

/// Plans to erase each write that stores what memory holds already.
///
/// Never mix this with dead writes in one plan. Of two equal stores the first
/// is dead and the second redundant, but one must stay.
void findRedundantWrites(MemorySSA &ssa, ErasurePlan &plan, RewriteLog log);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_DSE_REDUNDANTWRITES_H
