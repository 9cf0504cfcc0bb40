//===- OperationOrder.h - Order within a block ----------------------------===//
//
// Answers "does operation A come before B in their block?" in O(1), while the
// block is being edited. `Operation::isBeforeInBlock` renumbers the whole block
// after every move and after a few insertions at one spot.
//
// A block is labelled at the first query after an insertion into it. Until then
// MLIR's own numbering serves. From then on, an insertion or a move takes
// amortised O(log n) and an erasure O(1).
//
// The cache must hear of each edit before the next edit or query. As the
// listener of a rewriter it does:
//
//   auto &order = getAnalysis<OperationOrder>();
//   IRRewriter rewriter(&getContext(), &order);
//   ...
//   markAnalysesPreserved<OperationOrder>();
//
// Dialect conversion delays its notifications, so do not query during one.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_SUPPORT_OPERATIONORDER_H
#define MEMSSA_SUPPORT_OPERATIONORDER_H

#include "memssa/Support/OrderList.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/DenseMap.h"

#include <memory>

namespace mlir::memssa {

class OperationOrder : public RewriterBase::Listener {
public:
  OperationOrder() = default;
  /// The form that the analysis manager calls.
  explicit OperationOrder(Operation *) {}

  /// Whether `a` comes strictly before `b`. Both must be in the same block.
  bool isBeforeInBlock(Operation *a, Operation *b);

  /// Call after inserting or moving `op`. `previous` is not used.
  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous = {}) override;
  /// Call before erasing `op`. Covers everything nested in it.
  void notifyOperationErased(Operation *op) override;
  /// Call before erasing `block`. Covers everything nested in it.
  void notifyBlockErased(Block *block) override;

  /// Forgets all labels, after which no edit so far need have been notified.
  void clear();

  /// How many labels have been written so far: the measure of work done.
  uint64_t getNumLabelled() const { return numLabelled; }

private:
  struct Node : OrderNode {
    Operation *op = nullptr;
    OrderList *list = nullptr;
  };

  const Node &getNode(Operation *op);
  void insert(Operation *op, OrderList &list, OrderList::iterator position);
  void forget(Operation *op);
  void forget(Block *block);

  /// A block has a list exactly when all of its operations have nodes.
  DenseMap<Block *, std::unique_ptr<OrderList>> lists;
  DenseMap<Operation *, std::unique_ptr<Node>> nodes;
  DenseSet<Block *> edited;
  uint64_t numLabelled = 0;
};

} // namespace mlir::memssa

MLIR_DECLARE_EXPLICIT_TYPE_ID(mlir::memssa::OperationOrder)

#endif // MEMSSA_SUPPORT_OPERATIONORDER_H
