//===- PlainArguments.h - Memrefs that are used only by their type --------===//
//
// A memref argument is *plain* if its function only measures it and accesses
// its elements by their indices, itself or through views and calls. It assumes
// no alignment and no strides that the type does not state, and does not free,
// keep or compare the buffer. So any memref of that type serves as well, if it
// has the same elements. The cost is linear in the uses of the arguments.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_INTERPROCEDURAL_PLAINARGUMENTS_H
#define MEMSSA_LIB_ANALYSIS_INTERPROCEDURAL_PLAINARGUMENTS_H

#include "memssa/Analysis/MemoryGraph.h"

namespace mlir::memssa {

/// Whether `use`, of an op that is no view and no call, would be plain if its
/// memref had `type`.
bool isPlainAccess(OpOperand &use, Type type);

/// The type of the view that `use` makes, if its memref had `type`. Null if it
/// makes none, or one that assumes more than `type` says.
Type getPlainViewType(OpOperand &use, Type type);

/// Whether `use`, in `graph`, is a plain argument of a call.
bool isPlainArgument(MemoryGraph &graph, OpOperand &use);

/// The plain arguments of the function of `graph`. Those that it passes to a
/// function that has not been visited yet, such as itself, do not count.
llvm::SmallBitVector findPlainArguments(MemoryGraph &graph);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_INTERPROCEDURAL_PLAINARGUMENTS_H
