//===- SymbolTally.h - What all uses of a symbol add up to ----------------===//
//
// Counts the uses of each symbol that may be hidden, and derives its facts from
// the counts. So a changed function costs as much as its own uses.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_INTERPROCEDURAL_SYMBOLTALLY_H
#define MEMSSA_LIB_ANALYSIS_INTERPROCEDURAL_SYMBOLTALLY_H

#include "memssa/Analysis/ModuleAnalysis.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::memssa {

class SymbolTally {
public:
  using Node = ModuleAnalysis::Node;

  explicit SymbolTally(SymbolFacts &symbols) : symbols(symbols) {}

  /// Keeps facts for the symbol that `node` defines. It must precede `add`.
  void track(SymbolFacts::Entry &symbol, Node &node);
  bool empty() const { return tallies.empty(); }

  void add(Node &node) { count(node, 1); }
  void remove(Node &node) { count(node, -1); }

  struct Changes {
    DenseSet<StringAttr> globals;
    /// The nodes that name those, and the functions whose arguments are known
    /// better. They may repeat.
    SmallVector<Node *> nodes;
  };
  /// Brings the facts up to date.
  Changes update();

private:
  struct Tally {
    SymbolFacts::Entry *symbol;
    Node *definition;
    int numReads = 0, numEscapes = 0, numCalls = 0;
    /// By argument, the calls in which it is distinct.
    SmallVector<int, 0> numDistinct;
    /// All that have ever named it.
    SmallVector<Node *, 1> users;
  };

  Tally *touch(const SymbolFacts::Entry *symbol);
  void count(Node &node, int sign);
  bool updateArguments(const Tally &tally);

  SymbolFacts &symbols;
  SmallVector<Tally, 0> tallies;
  DenseMap<const SymbolFacts::Entry *, uint32_t> indices;
  SetVector<uint32_t> touched;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_INTERPROCEDURAL_SYMBOLTALLY_H
