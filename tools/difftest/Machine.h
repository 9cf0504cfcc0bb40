//===- Machine.h - Compile and run LLVM IR --------------------------------===//

#ifndef TOOLS_DIFFTEST_MACHINE_H
#define TOOLS_DIFFTEST_MACHINE_H

#include "runtime/Runtime.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Target/TargetMachine.h"

namespace mlir::memssa::difftest {

/// This process, or a child with 32-bit pointers.
enum class Platform { Host, I386 };

bool canRun(Platform platform);

/// Whether the runtime defines what a program declares as `name`.
bool isInRuntime(llvm::StringRef name);

class Machine {
public:
  explicit Machine(Platform platform);

  const llvm::Triple &getTriple() const { return compiler->getTargetTriple(); }
  std::string getDataLayout() const {
    return compiler->createDataLayout().getStringRepresentation();
  }

  /// Runs LLVM's -O2 pipeline.
  void optimize(llvm::Module &module) const;
  /// Returns what each entry function does.
  llvm::SmallVector<Behavior>
  run(llvm::Module &module, llvm::ArrayRef<llvm::StringRef> entries) const;

private:
  Platform platform;
  std::unique_ptr<llvm::TargetMachine> compiler;
};

} // namespace mlir::memssa::difftest

#endif // TOOLS_DIFFTEST_MACHINE_H
