//===- Executable.h - Programs linked into one module ---------------------===//

#ifndef TOOLS_DIFFTEST_EXECUTABLE_H
#define TOOLS_DIFFTEST_EXECUTABLE_H

#include "Machine.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringMap.h"

#include <map>

namespace mlir::memssa::difftest {

class Executable {
public:
  explicit Executable(Platform platform, bool usesO2 = false)
      : platform(platform), usesO2(usesO2) {}

  /// Takes the contents of `program`, whose entry function is `entry`.
  void link(ModuleOp program, StringRef entry);
  /// Adds what each program does to `behaviors`.
  void run(llvm::StringMap<Behavior> &behaviors);

private:
  struct Merged {
    void take(ModuleOp other);

    OwningOpRef<ModuleOp> module;
    DenseSet<StringAttr> symbols;
  };

  OwningOpRef<ModuleOp> lower();

  Platform platform;
  bool usesO2;
  std::map<std::string, Merged> byLowering;
  SmallVector<StringRef> entries;
};

} // namespace mlir::memssa::difftest

#endif // TOOLS_DIFFTEST_EXECUTABLE_H
