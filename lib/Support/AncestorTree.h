//===- AncestorTree.h - Search the ancestors of a node --------------------===//
//
// A forest that grows at its leaves, with the jump pointers of a skew-binary
// random-access list. Any search among a node's ancestors takes O(log n).
//
// Each node may have a summary. A search then also sees the join of the
// summaries of the nodes that it is about to leave.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_SUPPORT_ANCESTORTREE_H
#define MEMSSA_LIB_SUPPORT_ANCESTORTREE_H

#include "llvm/ADT/SmallVector.h"

#include <cstdint>
#include <variant>

namespace mlir::memssa {

template <typename Summary = std::monostate>
class AncestorTree {
public:
  using Node = uint32_t;

  void reserve(size_t size) { nodes.reserve(size); }
  bool empty() const { return nodes.empty(); }

  /// Adds the next node. It is a root if `parent` is no earlier node.
  void add(Node parent) {
    add(parent, {}, [](Summary, Summary) { return Summary(); });
  }
  template <typename Join>
  void add(Node parent, Summary own, Join join) {
    Node node = nodes.size();
    if (parent >= node) {
      nodes.push_back({node, node, 0, own, own});
      return;
    }
    Entry above = nodes[parent], far = nodes[above.jump];
    if (far.depth != 0 &&
        above.depth - far.depth == far.depth - nodes[far.jump].depth)
      nodes.push_back({parent, far.jump, above.depth + 1, own,
                       join(join(far.toJump, above.toJump), own)});
    else
      nodes.push_back({parent, parent, above.depth + 1, own, own});
  }

  Node getParent(Node node) const { return nodes[node].parent; }
  uint32_t getDepth(Node node) const { return nodes[node].depth; }
  Summary getSummary(Node node) const { return nodes[node].own; }

  /// `node`, or an ancestor of which `holds`. If that is true of the ancestors
  /// up to some height and false above, the result is the highest of them.
  template <typename Predicate>
  Node climb(Node node, Predicate holds) const {
    return climbWithSummaries(node,
                              [&](Node next, Summary) { return holds(next); });
  }
  /// The same, but `holds` also gets the summary of the nodes below that
  /// ancestor.
  template <typename Predicate>
  Node climbWithSummaries(Node node, Predicate holds) const {
    while (nodes[node].depth != 0) {
      const Entry &entry = nodes[node];
      if (holds(entry.jump, entry.toJump))
        node = entry.jump;
      else if (entry.parent != entry.jump && holds(entry.parent, entry.own))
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
      assert(getDepth(a) != 0 && "expected nodes of one tree");
      bool jumps = nodes[a].jump != nodes[b].jump;
      a = jumps ? nodes[a].jump : nodes[a].parent;
      b = jumps ? nodes[b].jump : nodes[b].parent;
    }
    return a;
  }

private:
  struct Entry {
    Node parent, jump;
    uint32_t depth;
    /// `toJump` covers the nodes from this one up to, but not including,
    /// `jump`.
    Summary own, toJump;
  };

  llvm::SmallVector<Entry, 0> nodes;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_SUPPORT_ANCESTORTREE_H
