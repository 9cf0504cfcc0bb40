//===- Speculation.h - Running code where it did not run ------------------===//
//
// What the analysis knows of an op holds where that op runs and its result is
// used. These say what still holds anywhere else. Whether the memory behind an
// address is there is a question for `Dereferenceability`.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_MEMORYGRAPH_SPECULATION_H
#define MEMSSA_LIB_ANALYSIS_MEMORYGRAPH_SPECULATION_H

#include "memssa/Analysis/MemoryGraph.h"

namespace mlir::memssa {

/// Whether `op`, which has no effects, is defined for all operands.
bool isSafeToSpeculate(Operation *op);

/// Whether the function of `graph` may gain accesses on paths that had none.
bool allowsSpeculativeAccesses(const MemoryGraph &graph);

/// Whether `values`, the pointer and the indices of an address, are what the
/// analysis takes them for even on a path that does not use them. `used` are
/// those of an access that has run there.
bool isNeverPoison(MemoryGraph &graph, ArrayRef<Value> values,
                   ArrayRef<Value> used = {});

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_MEMORYGRAPH_SPECULATION_H
