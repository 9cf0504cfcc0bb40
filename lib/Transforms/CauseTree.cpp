//===- CauseTree.cpp - The nearest step that affects a cell ---------------===//

#include "CauseTree.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir::memssa;

CauseTree::Node CauseTree::add(Node parent, Node other, BitSet marks) {
  Node node = nodes.size();
  const Entry &above = nodes[parent], &far = nodes[above.jump];
  Entry entry{marks,          marks,  parent,
              other,          parent, other == kRoot ? above.fork : node,
              above.depth + 1};
  if (above.jump != kRoot &&
      above.depth - far.depth == far.depth - nodes[far.jump].depth) {
    entry.jump = far.jump;
    entry.leapt = pool.unite(pool.unite(far.leapt, above.leapt), marks);
  }
  nodes.push_back(entry);
  return node;
}

CauseTree::Node CauseTree::findStep(Node node, uint32_t cell) const {
  auto has = [&](BitSet set) {
    return pool.containsAny(set, {cell, cell + 1});
  };
  for (;;) {
    const Entry &entry = nodes[node];
    if (!has(entry.leapt))
      node = entry.jump;
    else if (!has(entry.marks))
      node = entry.parent;
    else if (entry.other != kRoot)
      node = entry.other;
    else
      return node;
  }
}

void CauseTree::findSteps(Node node, uint32_t cell, unsigned maxForks,
                          llvm::function_ref<void(Node)> visit) const {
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
