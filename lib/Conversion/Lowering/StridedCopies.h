//===- StridedCopies.h - Copies as loops over rows ------------------------===//
//
// Upstream lowers a `memref.copy` with a side that is not contiguous to
// `memrefCopy`, which calls `memcpy` for each element, in row-major order. The
// loops that replace it keep that order, so sides that overlap, and layouts
// that repeat an element, give the same result.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_CONVERSION_LOWERING_STRIDEDCOPIES_H
#define MEMSSA_LIB_CONVERSION_LOWERING_STRIDEDCOPIES_H

#include "memssa/Analysis/MemorySSA.h"

namespace mlir::memssa {

struct StridedCopy {
  Operation *op;
  int64_t elementSize;
  /// Otherwise no row may become a `memcpy`: from `a[:, 0:3]` to `a[:, 1:4]`,
  /// the first column goes to all others.
  bool areSidesApart;
};

/// The copies in the region of `ssa` that can and should become loops.
SmallVector<StridedCopy> findStridedCopies(MemorySSA &ssa);

/// Replaces the copy by loops.
void expandStridedCopy(StridedCopy copy);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_CONVERSION_LOWERING_STRIDEDCOPIES_H
