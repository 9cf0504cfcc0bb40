//===- Reuse.h - What the rules for whole buffers share -------------------===//
//
// Two buffers can be one unless both are live at some point. A buffer is *born*
// at its first use and dies at its last. Where one op is both, the lives only
// touch, provided that it is elementwise.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_BUFFERS_REUSE_H
#define MEMSSA_LIB_TRANSFORMS_BUFFERS_REUSE_H

#include "Analysis/Liveness/BufferUses.h"
#include "CarriedValue.h"
#include "Copies.h"

namespace mlir::memssa {

/// Whether `op` may and should write `to` in the place of `from`, a buffer of
/// the same type.
bool updatesInPlace(MemoryGraph &graph, Profitability &profit, Operation *op,
                    Value from, Value to);

/// Gives the uses of the plain allocation `guest` to `host`, and erases it.
void joinAllocations(RewriterBase &rewriter, RepointOpInterface host,
                     RepointOpInterface guest);

/// Takes the casts out of those of `all` that only pass on plain allocations of
/// one type. Returns whether there were any.
bool narrowCarriedTypes(MemorySSA &ssa, ArrayRef<CarriedValue> all,
                        RewriteLog log);

/// Applies `rotateBuffers` alone.
bool renameCopiedBuffers(MemorySSA &ssa, RewriteLog log);

/// Moves each deallocation up to the last use of its buffer.
bool freeEarly(MemorySSA &ssa, RewriteLog log);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_BUFFERS_REUSE_H
