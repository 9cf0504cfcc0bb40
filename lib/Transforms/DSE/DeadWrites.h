//===- DeadWrites.h - Writes that nothing reads ---------------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_DSE_DEADWRITES_H
#define MEMSSA_LIB_TRANSFORMS_DSE_DEADWRITES_H

#include "Transforms/Remarks/RewriteLog.h"
#include "Transforms/Utils/ErasurePlan.h"

namespace mlir::memssa {

/// A write of which some bytes are dead.
struct PartlyDeadWrite {
  MemoryAccess *access;
  /// Relative to the start of its sole write.
  ByteRanges live;
};

/// Plans to erase each write that no path reads, together with the reads that
/// only those need. Returns the fills, copies and stores that are partly dead.
SmallVector<PartlyDeadWrite> findDeadWrites(MemorySSA &ssa, ErasurePlan &plan,
                                            RewriteLog log);

class TracedCells;

/// Runs the same dataflow over `cells`, as if no write could go.
void traceLiveWrites(MemorySSA &ssa, TracedCells &cells);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_DSE_DEADWRITES_H
