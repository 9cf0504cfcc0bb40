//===- RemarkEmission.h - Pass remarks to MLIR's engine -------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_REMARKS_REMARKEMISSION_H
#define MEMSSA_LIB_TRANSFORMS_REMARKS_REMARKEMISSION_H

#include "memssa/Transforms/Remarks.h"

namespace mlir::memssa {

struct WantedRemarks {
  bool counts = false, rewrites = false, keptWrites = false;
};

/// What the filters of the context's remark engine let through.
WantedRemarks getWantedRemarks(MLIRContext *context);

/// The engine is not thread-safe, so only one thread at a time may call these.
void emit(const Remark &remark);
void emit(const RewriteCounts &counts, Location location, StringRef function);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_REMARKS_REMARKEMISSION_H
