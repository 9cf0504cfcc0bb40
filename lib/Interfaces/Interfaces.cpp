//===- Interfaces.cpp - Memory model interfaces ---------------------------===//

#include "memssa/Interfaces/Interfaces.h"

using namespace mlir;
using namespace mlir::memssa;

#include "memssa/Interfaces/OpInterfaces.cpp.inc"
#include "memssa/Interfaces/TypeInterfaces.cpp.inc"

std::optional<APInt> memssa::getConstantBits(Value value, Layout &layout) {
  if (auto scalar = value.getDefiningOp<ScalarOpInterface>())
    return scalar.getResultBits(layout);
  return std::nullopt;
}
