//===- SymbolTally.cpp - What all uses of a symbol add up to --------------===//

#include "SymbolTally.h"

using namespace mlir;
using namespace mlir::memssa;

void SymbolTally::track(SymbolFacts::Entry &symbol, Node &node) {
  indices[&symbol] = tallies.size();
  touched.insert(tallies.size());
  tallies.push_back({&symbol, &node, 0, 0, 0, {}, {}});
  if (auto function = dyn_cast<FunctionOpInterface>(symbol.op))
    tallies.back().numDistinct.resize(function.getNumArguments());
}

SymbolTally::Tally *SymbolTally::touch(const SymbolFacts::Entry *symbol) {
  auto index = indices.find(symbol);
  if (index == indices.end())
    return nullptr;
  touched.insert(index->second);
  return &tallies[index->second];
}

void SymbolTally::count(Node &node, int sign) {
  for (const auto &[global, isRead, escapes] : node.globalUses) {
    Tally &tally = *touch(global);
    tally.numReads += isRead || escapes ? sign : 0;
    tally.numEscapes += escapes ? sign : 0;
    if (tally.users.empty() || tally.users.back() != &node)
      tally.users.push_back(&node);
  }
  for (const auto &[callee, distinct] : node.calls) {
    Tally *tally = touch(callee);
    if (!tally)
      continue;
    tally->numCalls += sign;
    for (unsigned argument : distinct.set_bits())
      if (argument < tally->numDistinct.size())
        tally->numDistinct[argument] += sign;
  }
}

/// Returns whether anything has changed.
bool SymbolTally::updateArguments(const Tally &tally) {
  llvm::SmallBitVector distinct(tally.numDistinct.size());
  if (tally.symbol->isHidden && tally.numCalls != 0)
    for (auto [argument, count] : llvm::enumerate(tally.numDistinct))
      distinct[argument] = count == tally.numCalls;
  if (distinct.none())
    return symbols.distinctArguments.erase(tally.symbol->op);
  return std::exchange(symbols.distinctArguments[tally.symbol->op], distinct) !=
         distinct;
}

SymbolTally::Changes SymbolTally::update() {
  Changes changes;
  for (uint32_t index : touched.takeVector()) {
    const Tally &tally = tallies[index];
    SymbolFacts::Entry &symbol = *tally.symbol;
    std::pair before(symbol.isHidden, symbol.isUnread);
    symbol.isHidden = tally.numEscapes == 0;
    symbol.isUnread = tally.numReads == 0;
    if (!symbol.global) {
      if (updateArguments(tally))
        changes.nodes.push_back(tally.definition);
    } else if (before != std::pair(symbol.isHidden, symbol.isUnread)) {
      changes.globals.insert(SymbolTable::getSymbolName(symbol.op));
      llvm::append_range(changes.nodes, tally.users);
    }
  }
  return changes;
}
