//===- LoweringPasses.h - From bufferized IR towards LLVM -----------------===//

#ifndef MEMSSA_CONVERSION_LOWERINGPASSES_H
#define MEMSSA_CONVERSION_LOWERINGPASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::memssa {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "memssa/Conversion/LoweringPasses.h.inc"

} // namespace mlir::memssa

#endif // MEMSSA_CONVERSION_LOWERINGPASSES_H
