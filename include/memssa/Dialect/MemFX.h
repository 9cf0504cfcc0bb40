//===- MemFX.h - The memfx dialect ----------------------------------------===//

#ifndef MEMSSA_DIALECT_MEMFX_H
#define MEMSSA_DIALECT_MEMFX_H

#include "memssa/Dialect/MemFXAttrs.h"
#include "memssa/Interfaces/Interfaces.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/MemorySlotInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "memssa/Dialect/MemFXDialect.h.inc"

#define GET_TYPEDEF_CLASSES
#include "memssa/Dialect/MemFXTypes.h.inc"

namespace mlir::memfx {

/// The alignment of a stack object or a global that states none.
constexpr uint64_t defaultAlignment = 16;

/// Whether `memfx.load` and `memfx.store` take `type`.
bool isStorable(Type type);

} // namespace mlir::memfx

#define GET_OP_CLASSES
#include "memssa/Dialect/MemFXOps.h.inc"

#endif // MEMSSA_DIALECT_MEMFX_H
