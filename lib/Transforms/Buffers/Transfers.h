//===- Transfers.h - Fills and copies that a device runs ------------------===//
//
// A *transfer* is a fill or copy that has `QueuedWork`. To the analysis, one
// that takes or gives a token may do anything, so no other rule moves an access
// past it. These rules follow the tokens instead. Each scans the region once,
// and returns whether it has changed anything.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_BUFFERS_TRANSFERS_H
#define MEMSSA_LIB_TRANSFORMS_BUFFERS_TRANSFERS_H

#include "Transforms/Remarks/RewriteLog.h"
#include "memssa/Analysis/MemorySSA.h"

namespace mlir::memssa {

/// Erases each asynchronous transfer whose target is overwritten or freed,
/// unread, by an op that waits for it.
bool eraseDeadTransfers(MemorySSA &ssa, RewriteLog log);

/// Makes a transfer of what another has copied read the source of that one, or
/// erases it if it would copy that source onto itself.
bool shortenRoundTrips(MemorySSA &ssa, RewriteLog log);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_BUFFERS_TRANSFERS_H
