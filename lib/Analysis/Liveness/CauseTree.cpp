//===- CauseTree.cpp - The nearest step that affects a cell ---------------===//

#include "CauseTree.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir::memssa;

CauseTree::Node CauseTree::add(Node parent, Node other, BitSet marks) {
  Node node = nodes.size();
  nodes.push_back({other, other == kRoot ? nodes[parent].fork : node, {}});
  tree.add(parent, marks, [&](BitSet a, BitSet b) { return pool.unite(a, b); });
  return node;
}

CauseTree::Node CauseTree::findStep(Node node, uint32_t cell) {
  // The cells that have gone the same way so far, and its recent diversions.
  BitRange alike{0, llvm::bit_ceil(numCells)};
  llvm::SmallVector<Node> diversions;
  auto addShortcuts = [&] {
    while (!diversions.empty())
      nodes[diversions.pop_back_val()].shortcut = {alike, node};
  };
  auto has = [&](BitSet set) {
    bool isMember = pool.containsAny(set, {cell, cell + 1});
    while (pool.find(set, alike, !isMember) != alike.end) {
      addShortcuts();
      uint32_t middle = alike.begin + ((alike.end - alike.begin) / 2);
      (cell < middle ? alike.end : alike.begin) = middle;
    }
    return isMember;
  };

  for (;;) {
    tree.climbWithSummaries(node, [&](Node next, BitSet marks) {
      if (has(marks))
        return false;
      node = next;
      return true;
    });
    const Entry &entry = nodes[node];
    auto [cells, target] = entry.shortcut;
    if (entry.other == kRoot) {
      addShortcuts();
      return node;
    }
    if (cells.begin <= cell && cell < cells.end) {
      alike = {std::max(alike.begin, cells.begin),
               std::min(alike.end, cells.end)};
      diversions.push_back(std::exchange(node, target));
    } else {
      diversions.push_back(std::exchange(node, entry.other));
    }
  }
}

void CauseTree::findSteps(Node node, uint32_t cell, unsigned maxForks,
                          llvm::function_ref<void(Node)> visit) {
  llvm::SmallSetVector<Node, 8> forks;
  for (size_t next = 0;; node = nodes[forks[next++]].other) {
    Node step = findStep(node, cell);
    visit(step);
    for (Node fork = nodes[node].fork;
         fork > step && forks.size() < maxForks && forks.insert(fork);)
      fork = nodes[tree.getParent(fork)].fork;
    if (next == forks.size())
      return;
  }
}
