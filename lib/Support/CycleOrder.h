//===- CycleOrder.h - Number a graph by its cycles ------------------------===//
//
// Orders the nodes of a directed graph so that every cycle, at any depth, is a
// contiguous range that starts with its header. An edge then either goes
// forward, or goes back to the header of a cycle that contains its source. So
// whatever can reach a node comes before the end of its outermost cycle.
//
// The cycles are those of `llvm::GenericCycleInfo`, which takes quadratic time
// on deep or irreducible nests. This takes O(E log N), after Ramalingam,
// "Identifying loops in almost linear time", 1999.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_SUPPORT_CYCLEORDER_H
#define MEMSSA_LIB_SUPPORT_CYCLEORDER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>

namespace mlir::memssa {

/// Where a node stands in the order. Every field is a position.
struct CyclePosition {
  static constexpr uint32_t kNone = ~uint32_t(0);

  /// `kNone` if the node is unreachable.
  uint32_t position = kNone;
  /// The header of the innermost cycle that contains the node, other than the
  /// cycle that it heads.
  uint32_t parent = kNone;
  /// The last node of the cycle that it heads.
  uint32_t last = kNone;
  /// The outermost cycle that it heads has, or holds a cycle that has, more
  /// than one entry.
  bool isIrreducible = false;
};

/// Orders the nodes that node 0 reaches. Where there is a choice, earlier
/// successors come first.
llvm::SmallVector<CyclePosition, 16> computeCycleOrder(
    uint32_t numNodes,
    llvm::function_ref<llvm::ArrayRef<uint32_t>(uint32_t)> getSuccessors);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_SUPPORT_CYCLEORDER_H
