//===- OperationOrder.cpp - Order within a block --------------------------===//

#include "memssa/Support/OperationOrder.h"

using namespace mlir;
using namespace mlir::memssa;

MLIR_DEFINE_EXPLICIT_TYPE_ID(mlir::memssa::OperationOrder)

bool OperationOrder::isBeforeInBlock(Operation *a, Operation *b) {
  assert(a->getBlock() && a->getBlock() == b->getBlock() &&
         "expected operations of one block");
  return edited.contains(a->getBlock()) ? getNode(a).isBefore(getNode(b))
                                        : a->isBeforeInBlock(b);
}

void OperationOrder::clear() {
  edited.clear();
  lists.clear();
  nodes.clear();
}

const OperationOrder::Node &OperationOrder::getNode(Operation *op) {
  if (auto found = nodes.find(op); found != nodes.end())
    return *found->second;

  std::unique_ptr<OrderList> &list = lists[op->getBlock()];
  assert(!list && "an insertion was not notified");
  list = std::make_unique<OrderList>();
  for (Operation &sibling : *op->getBlock())
    insert(&sibling, *list, list->end());
  return *nodes.at(op);
}

void OperationOrder::insert(Operation *op, OrderList &list,
                            OrderList::iterator position) {
  std::unique_ptr<Node> &node = nodes[op];
  assert(!node && "a move or an erasure was not notified");
  node = std::make_unique<Node>();
  node->op = op;
  node->list = &list;
  uint64_t relabelledBefore = list.getNumRelabelled();
  list.insert(position, *node);
  numLabelled += 1 + list.getNumRelabelled() - relabelledBefore;
}

void OperationOrder::forget(Operation *op) {
  auto found = nodes.find(op);
  if (found == nodes.end())
    return;
  found->second->list->remove(*found->second);
  nodes.erase(found);
}

void OperationOrder::forget(Block *block) {
  auto found = lists.find(block);
  if (found == lists.end())
    return;
  OrderList &list = *found->second;
  while (list.begin() != list.end())
    forget(static_cast<Node &>(*list.begin()).op);
  lists.erase(found);
}

void OperationOrder::notifyOperationInserted(Operation *op,
                                             OpBuilder::InsertPoint) {
  forget(op);
  edited.insert(op->getBlock());
  auto found = lists.find(op->getBlock());
  if (found == lists.end())
    return;
  OrderList &list = *found->second;
  Operation *next = op->getNextNode();
  insert(op, list, next ? nodes.at(next)->getIterator() : list.end());
}

void OperationOrder::notifyOperationErased(Operation *op) {
  forget(op);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      notifyBlockErased(&block);
}

void OperationOrder::notifyBlockErased(Block *block) {
  SmallVector<Block *> worklist = {block};
  while (!worklist.empty()) {
    Block *current = worklist.pop_back_val();
    forget(current);
    for (Operation &op : *current)
      for (Region &region : op.getRegions())
        llvm::append_range(worklist, llvm::make_pointer_range(region));
  }
}
