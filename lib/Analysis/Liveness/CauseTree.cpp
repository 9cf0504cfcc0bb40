//===- CauseTree.cpp - The nearest step that affects a cell ---------------===//

#include "CauseTree.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir::memssa;

CauseTree::Node CauseTree::add(Node parent, Node other, BitSet marks) {
  Node node = nodes.size();
  const Entry &above = nodes[parent], &far = nodes[above.jump];
  Entry entry;
  entry.marks = entry.leapt = marks;
  entry.parent = entry.jump = parent;
  entry.other = other;
  entry.fork = other == kRoot ? above.fork : node;
  entry.depth = above.depth + 1;
  if (above.jump != kRoot &&
      above.depth - far.depth == far.depth - nodes[far.jump].depth) {
    entry.jump = far.jump;
    entry.leapt = pool.unite(pool.unite(far.leapt, above.leapt), marks);
  }
  nodes.push_back(entry);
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
    const Entry &entry = nodes[node];
    auto [cells, target] = entry.shortcut;
    if (!has(entry.leapt)) {
      node = entry.jump;
    } else if (!has(entry.marks)) {
      node = entry.parent;
    } else if (entry.other == kRoot) {
      addShortcuts();
      return node;
    } else if (cells.begin <= cell && cell < cells.end) {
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
      fork = nodes[nodes[fork].parent].fork;
    if (next == forks.size())
      return;
  }
}
