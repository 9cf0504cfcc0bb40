//===- Packing.h - Elements narrower than a byte --------------------------===//

#ifndef TOOLS_DIFFTEST_PACKING_H
#define TOOLS_DIFFTEST_PACKING_H

#include "mlir/IR/Operation.h"

namespace mlir::memssa::difftest {

/// Packs the buffers of `function` into bytes by upstream's narrow-type
/// emulation, for which libMLIR has patterns but no pass.
LogicalResult packNarrowElements(Operation *function);

} // namespace mlir::memssa::difftest

#endif // TOOLS_DIFFTEST_PACKING_H
