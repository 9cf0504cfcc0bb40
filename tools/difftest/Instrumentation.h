//===- Instrumentation.h - Effects that a plain run would not show --------===//
//
// Calls of the runtime are added to the final LLVM IR, where no optimiser sees
// them. They give these their meaning:
//
// - Atomic ops and fences, at which the second thread of runtime/Thread.cpp
//   runs.
// - Lifetime markers. A write to a dead local aborts.
// - Assumptions about alignment. A false one aborts.
// - A global with `_foreign` in its name, which another thread is writing. A
//   store to it aborts, and so does a load in a function with a sanitizer.
// - A global with `_halt` in its name, which is a device. A store of anything
//   but zero ends the run.
//
//===----------------------------------------------------------------------===//

#ifndef TOOLS_DIFFTEST_INSTRUMENTATION_H
#define TOOLS_DIFFTEST_INSTRUMENTATION_H

namespace llvm {
class Function;
} // namespace llvm

namespace mlir::memssa::difftest {

void instrument(llvm::Function &function);

} // namespace mlir::memssa::difftest

#endif // TOOLS_DIFFTEST_INSTRUMENTATION_H
