//===- CauseTree.h - The nearest step that affects a cell -----------------===//
//
// The history of a backward dataflow. Each node is a state, and its parent is
// the state that it was made from, so the way to the root is a path forwards
// through the program. A *step* marks the cells that it affects. A *fork* has a
// second parent, and marks the cells that are to go that way.
//
// The marks are the summaries of an `AncestorTree`, so finding one takes
// O(log n) tests. A cell
// may be diverted many times, and then its neighbours share the search.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_LIVENESS_CAUSETREE_H
#define MEMSSA_LIB_ANALYSIS_LIVENESS_CAUSETREE_H

#include "Support/AncestorTree.h"
#include "Support/SharedBitSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace mlir::memssa {

class CauseTree {
public:
  using Node = uint32_t;
  /// A step that marks all cells.
  static constexpr Node kRoot = 0;

  CauseTree(BitSetPool &pool, uint32_t numCells)
      : pool(pool), numCells(numCells), nodes(1) {
    tree.add(kRoot, BitSet::Full, [](BitSet a, BitSet) { return a; });
  }

  Node addStep(Node parent, BitSet marks) { return add(parent, kRoot, marks); }
  Node addFork(Node parent, Node other, BitSet marks) {
    return add(parent, other, marks);
  }
  uint32_t getDepth(Node node) const { return tree.getDepth(node); }
  BitSet getMarks(Node node) const { return tree.getSummary(node); }

  /// The first step from `node` on that marks `cell`, on the way that the forks
  /// choose for it.
  Node findStep(Node node, uint32_t cell);
  /// Visits that step, and those on the other ways of up to `maxForks` forks.
  void findSteps(Node node, uint32_t cell, unsigned maxForks,
                 llvm::function_ref<void(Node)> visit);

private:
  struct Entry {
    Node other = kRoot;
    /// The nearest fork among itself and its ancestors, or the root.
    Node fork = kRoot;

    /// For a fork, some of the cells that it diverts, and a later node that
    /// they all get to.
    std::pair<BitRange, Node> shortcut;
  };

  Node add(Node parent, Node other, BitSet marks);

  BitSetPool &pool;
  uint32_t numCells;
  AncestorTree<BitSet> tree;
  llvm::SmallVector<Entry, 0> nodes;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_LIVENESS_CAUSETREE_H
