//===- GlobalUses.h - Who takes the address of a global -------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_INTERPROCEDURAL_GLOBALUSES_H
#define MEMSSA_LIB_ANALYSIS_INTERPROCEDURAL_GLOBALUSES_H

#include "Analysis/MemoryGraph/EffectReader.h"
#include "memssa/Analysis/ModuleAnalysis.h"
#include "mlir/IR/AttrTypeSubElements.h"

namespace mlir::memssa {

/// Finds the uses of internal globals, one op at a time.
class GlobalUseFinder {
public:
  GlobalUseFinder(ModelCache &models, SymbolFacts &symbols,
                  SmallVectorImpl<ModuleAnalysis::GlobalUse> &uses)
      : models(models), symbols(symbols), uses(uses) {}

  void visit(Operation *op, const OpModel &model);

private:
  SymbolFacts::Entry *findCandidate(StringAttr name);
  void followAddress(Value address, ModuleAnalysis::GlobalUse &use);
  bool isAccess(OpOperand &operand, ModuleAnalysis::GlobalUse &use);
  void findMentions(Attribute attribute);

  ModelCache &models;
  SymbolFacts &symbols;
  SmallVectorImpl<ModuleAnalysis::GlobalUse> &uses;
};

/// What it takes for two pointers to be distinct.
enum class Distinct : uint8_t {
  /// Neither accesses what is written through the other.
  Accesses,
  /// They are in different allocations, which two `noalias` arguments need not
  /// be: they may be halves of one buffer, or equal and only read.
  Storage,
};

/// The arguments of `call` that each point into an object of their own: an
/// allocation, a global or a `noalias` argument that no other of them names.
llvm::SmallBitVector
findDistinctArguments(CallSiteOpInterface call, ModelCache &models,
                      SymbolFacts &symbols,
                      Distinct wanted = Distinct::Accesses);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_INTERPROCEDURAL_GLOBALUSES_H
