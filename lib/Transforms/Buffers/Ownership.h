//===- Ownership.h - Code that decides which buffer to free ---------------===//
//
// Upstream's deallocation compares the addresses of buffers that control flow
// passes on, and frees them under the flags that it computes. Once those
// buffers are one, that *ownership logic* can go, and a single free takes its
// place.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_BUFFERS_OWNERSHIP_H
#define MEMSSA_LIB_TRANSFORMS_BUFFERS_OWNERSHIP_H

#include "Analysis/Liveness/BufferUses.h"
#include "CarriedValue.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::memssa {

class OwnershipLogic {
public:
  /// `buffers` are to become one, and none of them may be any other buffer.
  OwnershipLogic(MemoryGraph &graph, ArrayRef<BufferUses> buffers);

  /// Follows the address that `escape` takes. Returns false if it takes none,
  /// or if the address decides anything but which of the buffers is freed.
  bool add(OpOperand &escape);
  /// The ops that go, other than the frees.
  ArrayRef<Operation *> getOps() const { return ops.getArrayRef(); }
  /// The copies that run only on one side of a branch that the logic decides.
  /// Each must become one of a buffer onto itself.
  ArrayRef<Operation *> getCopies() const { return copies; }
  /// The buffers that only hold addresses and flags.
  ArrayRef<BufferUses> getScratch() const { return scratch; }

  /// Erases the logic and all frees of the buffers. Adds to `carriers` the ops
  /// that are left carrying flags for nobody.
  void erase(RewriterBase &rewriter, RepointOpInterface allocation,
             SetVector<Operation *> &carriers);

private:
  bool follow(OpOperand &use);
  bool checkOp(Operation *op);
  bool addScratch(Value root);
  bool addDecision(Operation *branch);

  MemoryGraph &graph;
  ArrayRef<BufferUses> buffers;
  DenseSet<Value> roots;
  /// The allocations, views, measures and frees of the buffers.
  DenseSet<Operation *> own;

  /// The values that depend on an address, and how many have been followed.
  SetVector<Value> values;
  size_t numFollowed = 0;
  /// The ops that compute them, and how many have been checked.
  SetVector<Operation *> ops;
  size_t numChecked = 0;
  /// The branches on such values, and those without results around a free.
  SetVector<Operation *> decisions, guards;
  SmallVector<Operation *> copies;
  SmallVector<BufferUses, 0> scratch;
  /// Their allocations and views.
  DenseSet<Operation *> scratchOps;
  /// The uses of flags by ops that stay.
  SmallVector<OpOperand *> flags;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_BUFFERS_OWNERSHIP_H
