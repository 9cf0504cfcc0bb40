//===- Target.h - The machine that code is for ----------------------------===//

#ifndef MEMSSA_INTERFACES_TARGET_H
#define MEMSSA_INTERFACES_TARGET_H

#include "mlir/IR/Operation.h"
#include "llvm/TargetParser/Triple.h"

namespace mlir::memssa {

/// The triple of the module that `op` is, or is directly part of. It is empty
/// if there is none. That of an outer module need not hold for a device's.
llvm::Triple getTargetTriple(Operation *op);

/// The innermost op around `op` whose regions run on a device, or null.
Operation *getOffloader(Operation *op);

/// Whether `op` may run on a device, which has little of the C library: CUDA
/// has `malloc`, but no `calloc`.
bool mayRunOnDevice(Operation *op);

} // namespace mlir::memssa

#endif // MEMSSA_INTERFACES_TARGET_H
