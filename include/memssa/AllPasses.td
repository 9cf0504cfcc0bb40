//===- AllPasses.td - The source of the pass reference --------------------===//

include "memssa/Conversion/LoweringPasses.td"
include "memssa/Conversion/Passes.td"
include "memssa/Transforms/Passes.td"
