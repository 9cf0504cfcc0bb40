//===- ArgumentUses.h - What a function does with its arguments -----------===//

#ifndef MEMSSA_LIB_CONVERSION_LOWERING_ARGUMENTUSES_H
#define MEMSSA_LIB_CONVERSION_LOWERING_ARGUMENTUSES_H

#include "Transforms/Remarks/RewriteLog.h"
#include "memssa/Analysis/MemorySSA.h"

namespace mlir::memssa {

/// Sets of arguments, by position. Only strided memrefs are in any of them.
struct ArgumentUses {
  /// `ssa` is that of a function's body.
  ArgumentUses(MemorySSA &ssa, RewriteLog log);

  /// By an op of the function that is no call and no copy. LLVM gains nothing
  /// from knowing about the others, and loses by knowing about those of a
  /// stencil.
  llvm::SmallBitVector accessed, written;
  /// Neither captured nor freed, so that their allocated pointers are unused.
  llvm::SmallBitVector borrowed;
  /// Whether such an op writes any memory.
  bool writesMemory = false;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_CONVERSION_LOWERING_ARGUMENTUSES_H
