//===- Functions.h - Facts of functions that lower to llvm.func -----------===//
//
// `func.func` and `gpu.func` have no linkage or aliasing attributes of their
// own, but pass those of the LLVM dialect on when they are lowered.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_MODELS_COMMON_FUNCTIONS_H
#define MEMSSA_LIB_MODELS_COMMON_FUNCTIONS_H

#include "memssa/Interfaces/Interfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::memssa::models {

void describeLoweredDeclaration(FunctionOpInterface function,
                                EffectSummary &summary);
ArgumentFacts describeLoweredArgument(FunctionOpInterface function,
                                      unsigned index);
bool hasDefinitiveLoweredBody(FunctionOpInterface function);
bool isLoweredBodyOffLimits(FunctionOpInterface function);
bool isExportedWhenLowered(FunctionOpInterface function);
bool isSanitizedWhenLowered(FunctionOpInterface function);

template <typename Op>
struct FunctionModel
    : FunctionFactsOpInterface::ExternalModel<FunctionModel<Op>, Op> {
  void describeDeclaration(Operation *op, Layout &,
                           EffectSummary &summary) const {
    describeLoweredDeclaration(cast<Op>(op), summary);
  }
  ArgumentFacts describeArgument(Operation *op, unsigned index) const {
    return describeLoweredArgument(cast<Op>(op), index);
  }
  bool hasDefinitiveBody(Operation *op) const {
    return hasDefinitiveLoweredBody(cast<Op>(op));
  }
  bool isOffLimits(Operation *op) const {
    return isLoweredBodyOffLimits(cast<Op>(op));
  }
  bool isExported(Operation *op) const {
    return isExportedWhenLowered(cast<Op>(op));
  }
  bool isSanitized(Operation *op) const {
    return isSanitizedWhenLowered(cast<Op>(op));
  }
};

} // namespace mlir::memssa::models

#endif // MEMSSA_LIB_MODELS_COMMON_FUNCTIONS_H
