//===- Linalg.h - What the models of linalg share -------------------------===//

#ifndef MEMSSA_LIB_MODELS_LINALG_LINALG_H
#define MEMSSA_LIB_MODELS_LINALG_LINALG_H

#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"

namespace mlir::memssa::models {

/// The source, if `op` does nothing but copy one buffer to another unchanged.
OpOperand *getCopySource(linalg::LinalgOp op);

} // namespace mlir::memssa::models

#endif // MEMSSA_LIB_MODELS_LINALG_LINALG_H
