//===- BufferUses.h - Where a memref is used ------------------------------===//
//
// The uses of one memref value and of its views, sorted by what they do. Unless
// one of them is an escape, they are all the uses of its contents by this name.
// So they bound its life among the ops of its block.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_LIVENESS_BUFFERUSES_H
#define MEMSSA_LIB_ANALYSIS_LIVENESS_BUFFERUSES_H

#include "memssa/Analysis/MemorySSA.h"
#include "memssa/Interfaces/CopyEditing.h"

namespace mlir::memssa {

struct BufferUses {
  BufferUses(MemoryGraph &graph, Value root);

  /// The op of the root's block that is or holds `user`, or else the last one.
  Operation *findInBlock(Operation *user) const;
  /// The first and the last such op that uses the contents. Null if none does.
  /// A free counts as a first use, but not as a last.
  Operation *getFirst(OperationOrder &order) const;
  Operation *getLast(OperationOrder &order) const;
  Operation *getFirstEscape(OperationOrder &order) const;
  /// Whether nothing may free it or let it escape until `op`, of its block, is
  /// over.
  bool isKeptThrough(Operation *op, OperationOrder &order) const;
  /// Whether no use is in another block of the root's region.
  bool staysInBlock() const;

  Value root;
  /// Each comes after its source.
  SmallVector<Operation *, 2> views;
  /// By ops that read or write the elements, and do nothing else with it.
  SmallVector<OpOperand *, 4> accesses;
  /// By ops that only look at the shape.
  SmallVector<OpOperand *, 1> measures;
  SmallVector<OpOperand *, 1> frees;
  /// By ops that pass it on, keep it, compare its address, or may free it.
  SmallVector<OpOperand *, 1> escapes;
};

/// Whether the graph allocates a memref on the heap, and the order of its ops
/// is their order in time.
bool hasOrderedBuffers(MemoryGraph &graph);

/// Whether all that `access`, which may be null, does is to free a memref that
/// is its only operand.
bool isPlainFree(const MemoryAccess *access);

/// The op that defines `value`, if that `isPlainAllocation` and the analysis
/// sees where its life begins.
RepointOpInterface getPlainAllocation(MemorySSA &ssa, Value value);

/// Whether `op` may allocate on the heap or, with `byFreeing`, may free.
bool changesHeapItself(MemoryGraph &graph, Operation *op, bool byFreeing);
/// The same for `op` or an op in it.
bool mayChangeHeap(MemoryGraph &graph, Operation *op, bool byFreeing);

/// Whether two plain allocations may stand for each other.
bool areInterchangeable(Operation *a, Operation *b);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_LIVENESS_BUFFERUSES_H
