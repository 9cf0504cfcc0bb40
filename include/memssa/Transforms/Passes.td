//===- Passes.td - Passes built on MemorySSA ------------------------------===//

#ifndef MEMSSA_TRANSFORMS_PASSES_TD
#define MEMSSA_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def DeadStoreEliminationPass : Pass<"memssa-dse"> {
  let summary = "Remove writes that nothing can observe";
}

#endif // MEMSSA_TRANSFORMS_PASSES_TD
