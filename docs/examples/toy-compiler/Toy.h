//===- Toy.h - The toy dialect --------------------------------------------===//

#ifndef TOY_H
#define TOY_H

#include "memssa/Interfaces/Interfaces.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "ToyDialect.h.inc"
#define GET_OP_CLASSES
#include "ToyOps.h.inc"

namespace toy {

/// Registers --toy-declare-effects.
void registerDeclareEffectsPass();

} // namespace toy

#endif // TOY_H
