//===- OrderList.h - A list that compares positions -----------------------===//
//
// Answers "does A come before B?" in O(1) for the elements of an intrusive
// list. Each element has a 64-bit label that grows along the list. An insertion
// that finds no free label spreads out the smallest sparse-enough range around
// it, which takes amortised O(log n) (Bender et al., "Two simplified algorithms
// for maintaining order in a list", 2002). Removal takes O(1), and so does
// insertion at either end until two billion have used up the labels there.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_SUPPORT_ORDERLIST_H
#define MEMSSA_SUPPORT_ORDERLIST_H

#include "llvm/ADT/simple_ilist.h"

#include <cstdint>

namespace mlir::memssa {

/// The base class of an element. The list does not own its elements.
class OrderNode : public llvm::ilist_node<OrderNode> {
public:
  /// Both elements must be in the same list.
  bool isBefore(const OrderNode &other) const { return label < other.label; }

private:
  friend class OrderList;
  uint64_t label = 0;
};

class OrderList {
public:
  using iterator = llvm::simple_ilist<OrderNode>::iterator;

  iterator begin() { return nodes.begin(); }
  iterator end() { return nodes.end(); }

  /// Inserts `node` before `position`.
  void insert(iterator position, OrderNode &node) {
    if (position != end() || nodes.empty() ||
        nodes.back().label >= kLabelEnd - 2 * kEndGap)
      return insertBetween(position, node);
    node.label = nodes.back().label + kEndGap;
    nodes.push_back(node);
  }
  void pushBack(OrderNode &node) { insert(end(), node); }
  void remove(OrderNode &node) { nodes.remove(node); }

  /// How many labels insertions have rewritten so far.
  uint64_t getNumRelabelled() const { return numRelabelled; }

private:
  /// Labels lie strictly between 0 and this.
  static constexpr uint64_t kLabelEnd = uint64_t(1) << 63;
  /// The gap that an insertion at either end leaves. Halving the free labels
  /// there would use them up in 62 steps.
  static constexpr uint64_t kEndGap = uint64_t(1) << 31;

  void insertBetween(iterator position, OrderNode &node);
  void relabelAround(iterator node);

  llvm::simple_ilist<OrderNode> nodes;
  uint64_t numRelabelled = 0;
};

} // namespace mlir::memssa

#endif // MEMSSA_SUPPORT_ORDERLIST_H
