//===- Lowering.h - The passes that take a program to the LLVM dialect ----===//

#ifndef TOOLS_DIFFTEST_LOWERING_H
#define TOOLS_DIFFTEST_LOWERING_H

#include "Machine.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::memssa::difftest {

/// The pipeline that lowers `program`. It leaves out passes that would find
/// nothing to lower, since each costs about as much as the passes under test.
std::string chooseLowering(ModuleOp program, Platform platform);

} // namespace mlir::memssa::difftest

#endif // TOOLS_DIFFTEST_LOWERING_H
