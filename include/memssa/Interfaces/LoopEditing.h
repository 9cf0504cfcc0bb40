//===- LoopEditing.h - Hooks for code motion ------------------------------===//
//
// The interfaces through which transforms create guards and blocks.
// `LoopEditing.td` has the contract of each.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_INTERFACES_LOOPEDITING_H
#define MEMSSA_INTERFACES_LOOPEDITING_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/OpDefinition.h"

#include "memssa/Interfaces/LoopEditing.h.inc"

#endif // MEMSSA_INTERFACES_LOOPEDITING_H
