//===- LoweringPipeline.h - From buffers to the LLVM dialect --------------===//

#ifndef MEMSSA_CONVERSION_LOWERINGPIPELINE_H
#define MEMSSA_CONVERSION_LOWERINGPIPELINE_H

#include "llvm/ADT/StringRef.h"

namespace mlir::memssa {

/// Upstream's passes that lower a bufferized module, `memfx` included. Masks go
/// first: `expand-realloc` never ends on some `vector.mask` ops.
constexpr llvm::StringLiteral kLoweringPipeline =
    "func.func(lower-vector-mask),expand-realloc,convert-linalg-to-loops,"
    "convert-vector-to-scf{full-unroll},expand-strided-metadata,lower-affine,"
    "convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,"
    "reconcile-unrealized-casts";

} // namespace mlir::memssa

#endif // MEMSSA_CONVERSION_LOWERINGPIPELINE_H
