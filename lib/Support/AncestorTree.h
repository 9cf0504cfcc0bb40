//===- AncestorTree.h - Search towards the root ---------------------------===//
//
// A forest that grows at its leaves, with the jump pointers of a skew-binary
// random-access list. Any search among a node's ancestors takes O(log n).
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_SUPPORT_ANCESTORTREE_H
#define MEMSSA_LIB_SUPPORT_ANCESTORTREE_H

#include "llvm/ADT/SmallVector.h"

#include <cstdint>

namespace mlir::memssa {

class AncestorTree {
public:
  using Node = uint32_t;

  void reserve(size_t size) { nodes.reserve(size); }
  /// Adds the next node. It is a root if `parent` is no earlier node.
  void add(Node parent) {
    Node node = nodes.size();
    if (parent >= node) {
      nodes.push_back({node, node, 0});
      return;
    }
    Entry above = nodes[parent], far = nodes[above.jump];
    bool doubles = above.depth - far.depth == far.depth - nodes[far.jump].depth;
    nodes.push_back({parent, doubles ? far.jump : parent, above.depth + 1});
  }

  uint32_t getDepth(Node node) const { return nodes[node].depth; }

  /// `node`, or an ancestor of which `holds`. If that is true of the ancestors
  /// up to some height and false above, the result is the highest of them.
  template <typename Predicate>
  Node climb(Node node, Predicate holds) const {
    while (nodes[node].depth != 0) {
      const Entry &entry = nodes[node];
      if (holds(entry.jump))
        node = entry.jump;
      else if (entry.parent != entry.jump && holds(entry.parent))
        node = entry.parent;
      else
        break;
    }
    return node;
  }

  /// A node is its own ancestor.
  bool isAncestor(Node above, Node node) const {
    return climb(node, [&](Node next) { return next >= above; }) == above;
  }

  /// The two must be in one tree.
  Node findCommonAncestor(Node a, Node b) const {
    uint32_t depth = std::min(getDepth(a), getDepth(b));
    auto isDeep = [&](Node next) { return getDepth(next) >= depth; };
    a = climb(a, isDeep);
    b = climb(b, isDeep);
    while (a != b) {
      bool leaps = nodes[a].jump != nodes[b].jump;
      a = leaps ? nodes[a].jump : nodes[a].parent;
      b = leaps ? nodes[b].jump : nodes[b].parent;
    }
    return a;
  }

private:
  struct Entry {
    Node parent, jump;
    uint32_t depth;
  };
  llvm::SmallVector<Entry, 0> nodes;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_SUPPORT_ANCESTORTREE_H
