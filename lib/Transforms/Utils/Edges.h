//===- Edges.h - Put code on the edges of a flow graph --------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_UTILS_EDGES_H
#define MEMSSA_LIB_TRANSFORMS_UTILS_EDGES_H

#include "memssa/Analysis/FlowGraph.h"

namespace mlir::memssa {

/// Whether the edges that leave `segment` can be split.
bool endsWithJump(const Segment &segment);

/// A new block on `edges`, which have one target and leave `JumpOpInterface`s.
Block *splitEdges(RewriterBase &rewriter, ArrayRef<BlockOperand *> edges);

/// The op before which code goes that is to run on `edge` alone, which is split
/// if need be.
Operation *getPositionOn(RewriterBase &rewriter, BlockOperand &edge);

/// Whether the loop of `header` asks that no code be moved out of it.
bool keepsItsCode(const FlowGraph &flow, SegmentId header);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_UTILS_EDGES_H
