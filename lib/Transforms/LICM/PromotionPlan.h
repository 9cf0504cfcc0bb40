//===- PromotionPlan.h - Locations that a loop can carry ------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_LICM_PROMOTIONPLAN_H
#define MEMSSA_LIB_TRANSFORMS_LICM_PROMOTIONPLAN_H

#include "LoopEditor.h"
#include "Transforms/Remarks/RewriteLog.h"
#include "memssa/Interfaces/Forwarding.h"
#include "memssa/Interfaces/LoopEditing.h"

namespace mlir::memssa {

/// A location that a loop accesses through plain loads and stores of one type,
/// and in no other way.
struct Promotion {
  Promotion(SegmentId header, Operation *store)
      : header(header), model(cast<ValueBuilderOpInterface>(store)) {}

  SegmentId header;
  /// The store after which new accesses are made.
  ValueBuilderOpInterface model;
  /// Set if no store is certain to run, so that new accesses rest on a proof.
  std::optional<uint32_t> provenAlignment;
  /// The proof covers only loads, so the exit stores only if the loop has done
  /// so.
  bool needsFlag = false;
  Attribute typeTag;
  /// The loop may use, or leave in place, what the location held before.
  bool needsInitialValue = true;
  SmallVector<Operation *, 2> loads, stores;
  SmallVector<LoopExit, 1> exits;
};

/// Finds the outermost loop for each location, and tells `editor` to hoist its
/// address. Each of these promotions can be carried out.
SmallVector<Promotion, 0> planPromotions(MemorySSA &ssa, LoopEditor &editor,
                                         RewriteLog log);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_LICM_PROMOTIONPLAN_H
