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

/// What may be done with an op that only computes its results. Each level
/// allows what those before it do.
enum class Purity : uint8_t {
  /// Erase it if it is unused, or replace it by an equal op that dominates it.
  Erasable,
  /// Run it earlier, where it is certain to run later.
  Movable,
  /// Run it on a path that did not.
  Speculatable,
};

bool isPure(MemoryGraph &graph, Operation *op, Purity level);

/// Whether `op`, which has one result and no effects, may run where it did not.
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
