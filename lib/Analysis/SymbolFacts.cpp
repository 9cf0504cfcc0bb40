//===- SymbolFacts.cpp - Callees and globals ------------------------------===//

#include "memssa/Analysis/SymbolFacts.h"

#include "memssa/Dialect/DeclaredEffects.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::memssa;

/// A pass that is nested on functions starts afresh for each, and most name so
/// few symbols that searching for them is quicker than listing all.
static constexpr size_t kLookupsBeforeTable = 8;

EffectSummary memssa::getDeclaredSummary(Operation *function, Layout &layout) {
  EffectSummary summary, declared;
  if (auto facts = dyn_cast<FunctionFactsOpInterface>(function))
    facts.describeDeclaration(layout, summary);
  if (readDeclaredEffects(function, declared))
    summary.refine(declared);
  return summary;
}

SymbolTable &SymbolFacts::getTable() {
  return table ? *table : table.emplace(tableOp);
}

SymbolFacts::Entry *SymbolFacts::find(StringAttr name, Layout &layout) {
  if (!name || !tableOp)
    return nullptr;
  if (auto known = entries.find(name); known != entries.end())
    return known->second.get();
  Operation *op = !table && entries.size() < kLookupsBeforeTable
                      ? SymbolTable::lookupSymbolIn(tableOp, name)
                      : getTable().lookup(name);
  if (!op)
    return nullptr;

  auto entry = std::make_unique<Entry>();
  entry->op = op;
  if (auto global = dyn_cast<GlobalFactsOpInterface>(op))
    entry->global = global.describeGlobal(layout);
  else if (isa<FunctionOpInterface>(op))
    entry->summary = getDeclaredSummary(op, layout);
  return (entries[name] = std::move(entry)).get();
}
