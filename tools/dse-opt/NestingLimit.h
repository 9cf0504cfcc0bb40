//===- NestingLimit.h - Refuse input that nests too deeply ----------------===//
//
// MLIR parses, verifies, prints and frees IR by recursion. dse-opt therefore
// bounds the depth of its input, and gives each thread a stack to match.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_TOOLS_DSE_OPT_NESTINGLIMIT_H
#define MEMSSA_TOOLS_DSE_OPT_NESTINGLIMIT_H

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

/// Fails with a located message if `input`, text or bytecode, nests deeper than
/// `kMaxNestingDepth`. Any other fault is left for the parser to report.
llvm::Error checkNestingDepth(llvm::MemoryBufferRef input,
                              const DialectRegistry &registry);

} // namespace mlir::memssa

#endif // MEMSSA_TOOLS_DSE_OPT_NESTINGLIMIT_H
