//===- AllPasses.td - The source of the pass reference --------------------===//

include "memssa/Conversion/Passes.td"
include "memssa/Transforms/Passes.td"
