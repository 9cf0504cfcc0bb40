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
#include "Copies.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

namespace mlir::memssa {

/// Whether `op` may and should write `to` in the place of `from`, a buffer of
/// the same type.
bool updatesInPlace(MemoryGraph &graph, Profitability &profit, Operation *op,
                    Value from, Value to);

/// Gives the uses of the plain allocation `guest` to `host`, and erases it.
void joinAllocations(RewriterBase &rewriter, RepointOpInterface host,
                     RepointOpInterface guest);

/// Moves each deallocation up to the last use of its buffer.
bool freeEarly(MemorySSA &ssa, RewriteLog log);

/// Two buffers that swap roles in each iteration of a loop. It carries a flag
/// that selects them, since upstream's deallocation would allocate in each
/// iteration to track two carried buffers.
struct DoubleBuffer {
  static bool canBeMade(const FlowGraph &flow, Operation *loop);

  /// Replaces `loop`. The plain allocation `first` comes before it, and is
  /// `current` in the first iteration.
  DoubleBuffer(RewriterBase &rewriter, LoopLikeOpInterface loop,
               RepointOpInterface first, bool freesSpare);

  LoopLikeOpInterface loop;
  /// A clone of `first`, just before the loop.
  Value second;
  Value current, next;
  /// After the loop, what would be `current` in one more iteration.
  Value last;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_BUFFERS_REUSE_H
