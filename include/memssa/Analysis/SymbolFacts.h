//===- SymbolFacts.h - Callees and globals --------------------------------===//
//
// What is known about the functions and globals of one symbol table. By itself
// it knows what their declarations say. `ModuleAnalysis` adds what only the
// whole module can tell. It is stale once an op of the table has been erased.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_ANALYSIS_SYMBOLFACTS_H
#define MEMSSA_ANALYSIS_SYMBOLFACTS_H

#include "memssa/Interfaces/Interfaces.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::memssa {

class SymbolFacts {
public:
  struct Entry {
    /// Whether to look for all uses of its symbol.
    bool mayBeHidden() const {
      return global ? global->isInternal && !global->isConstant
                    : mayHaveDistinctArguments;
    }

    /// Whether LLVM may find typed accesses in it once it has inlined it.
    bool mayHaveTypedAccesses() const;

    Operation *op = nullptr;
    EffectSummary summary;
    bool hasBody = false;
    /// Its declaration says so. Unlike `summary`, this never changes.
    bool returnsTwice = false;
    /// The summary comes from the body.
    bool isInferred = false;
    std::optional<GlobalFacts> global;
    /// A private function with several pointer arguments.
    bool mayHaveDistinctArguments = false;
    /// The memref arguments of which the body relies on nothing but the type.
    llvm::SmallBitVector plainArguments;
    /// No pointer leads to the global but those derived from its symbol, or the
    /// function is only called.
    bool isHidden = false;
    /// It is hidden, and never read.
    bool isUnread = false;
  };

  /// `tableOp` is a symbol table, or null if there is none. If all lookups are
  /// for one `user` in it, the table is searched from there instead of listed.
  explicit SymbolFacts(Operation *tableOp, Operation *user = nullptr);

  /// An entry that knows nothing if `name` is null or not defined. This is
  /// thread-safe after `expectAll`, until `getTable` is called.
  const Entry &lookup(StringAttr name, Layout &layout) {
    const Entry *entry = find(name, layout);
    return entry ? *entry : unknown;
  }
  Entry *find(StringAttr name, Layout &layout);

  /// What the declaration of a symbol says.
  static std::unique_ptr<Entry> describe(Operation *symbol, Layout &layout);
  /// Promises to `add` every symbol, so that none need be searched for.
  void expectAll(size_t numSymbols) {
    entries.reserve(numSymbols);
    hasAll = true;
  }
  Entry *add(StringAttr name, std::unique_ptr<Entry> entry) {
    return (entries[name] = std::move(entry)).get();
  }

  /// Its owner may add symbols through it.
  SymbolTable &getTable();

  /// The arguments that point into different objects in every call.
  llvm::SmallBitVector getDistinctArguments(Operation *function) const {
    return distinctArguments.lookup(function);
  }

private:
  friend class SymbolTally;

  using OpRange = std::pair<Block::iterator, Block::iterator>;

  Operation *search(StringAttr name);

  Operation *tableOp;
  SmallVector<OpRange, 2> unsearched;
  DenseMap<StringAttr, Operation *> searched;
  std::optional<SymbolTable> table;
  DenseMap<StringAttr, std::unique_ptr<Entry>> entries;
  DenseMap<Operation *, llvm::SmallBitVector> distinctArguments;
  const Entry unknown;
  bool hasAll = false;
};

/// What the attributes and the name of `function` say that it does.
EffectSummary getDeclaredSummary(Operation *function, Layout &layout);

} // namespace mlir::memssa

#endif // MEMSSA_ANALYSIS_SYMBOLFACTS_H
