//===- CopyEditing.cpp - Hooks of copy optimisation -----------------------===//

#include "memssa/Interfaces/CopyEditing.h"

using namespace mlir;
using namespace mlir::memssa;

#include "memssa/Interfaces/CopyEditing.cpp.inc"
