//===- Runtime.h - The world around a generated program -------------------===//
//
// Generated programs call the functions and access the globals that are defined
// here. Everything that a program lets this world see goes into one hash.
//
//===----------------------------------------------------------------------===//

#ifndef TOOLS_DIFFTEST_RUNTIME_H
#define TOOLS_DIFFTEST_RUNTIME_H

#include "llvm/ADT/StringMap.h"

#include <cstdint>

namespace mlir::memssa::difftest {

/// The address of each function and global that a program may declare.
const llvm::StringMap<void *> &getRuntimeSymbols();

/// Calls the entry function of a program on every input, and returns the hash
/// of what it showed on the way and left in memory. `publicGlobal` is null or
/// the 16 bytes that the program defines for all to see.
uint64_t runOnAllInputs(void *entry, const void *publicGlobal);

} // namespace mlir::memssa::difftest

#endif // TOOLS_DIFFTEST_RUNTIME_H
