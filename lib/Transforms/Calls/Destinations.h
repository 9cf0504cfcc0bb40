//===- Destinations.h - Let callees write in place ------------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_CALLS_DESTINATIONS_H
#define MEMSSA_LIB_TRANSFORMS_CALLS_DESTINATIONS_H

#include "Transforms/PassDriver.h"

namespace mlir::memssa {

/// Changes the signatures of private functions in `root` where `transform` then
/// removes a copy or an allocation from a caller. `transformAll` applies it to
/// all of `root`, and must have run before. Returns whether anything changed.
bool passDestinations(Operation *root, RegionTransform transform,
                      function_ref<bool()> transformAll, PassRecord &record);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_CALLS_DESTINATIONS_H
