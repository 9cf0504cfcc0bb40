//===- NestingLimit.h - Refuse input that nests too deeply ----------------===//
//
// MLIR parses, verifies, prints and frees IR by recursion. dse-opt and the
// bindings therefore bound the depth of their input, and give each thread a
// stack to match.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_HOST_NESTINGLIMIT_H
#define MEMSSA_LIB_HOST_NESTINGLIMIT_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <cstddef>

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::memssa {

/// In text, each open bracket is a level, and an alias counts as the text that
/// it stands for. In bytecode, each region, type and attribute is a level.
constexpr unsigned kMaxNestingDepth = 20000;

/// The parser, which needs most, takes about 3 KiB for a region. Pages that are
/// never touched cost no memory.
constexpr size_t kStackSize = size_t(kMaxNestingDepth) * 16 * 1024;

/// Where an input passes the limit.
struct NestingError : llvm::ErrorInfo<NestingError> {
  /// The message without the place in the input.
  std::string getReason() const;
  void log(llvm::raw_ostream &os) const override;
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  static char ID; // NOLINT(readability-identifier-naming)
  std::string inputName;
  /// Zero in bytecode, for which `op` describes the place instead.
  unsigned line = 0, column = 0;
  std::string op;
};

/// Fails with a `NestingError` if `input`, text or bytecode, nests deeper than
/// `kMaxNestingDepth`. Any other fault is left for the parser to report.
llvm::Error checkNestingDepth(llvm::MemoryBufferRef input,
                              const DialectRegistry &registry);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_HOST_NESTINGLIMIT_H
