//===- PhiTranslation.h - An address on one edge --------------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_FORWARDING_PHITRANSLATION_H
#define MEMSSA_LIB_TRANSFORMS_FORWARDING_PHITRANSLATION_H

#include "memssa/Analysis/MemoryGraph.h"

namespace mlir::memssa {

/// The ops that a builder has inserted, in order.
struct OpLog : OpBuilder::Listener {
  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) override {
    ops.push_back(op);
  }

  SmallVector<Operation *> ops;
};

/// The values that the arguments of a segment take on one edge into it.
class PhiTranslation {
public:
  PhiTranslation(MemoryGraph &graph, SegmentId from, SegmentId to)
      : graph(graph), from(from), to(to) {}

  /// The bytes of `footprint`, which no value after the start of the segment
  /// names, in terms of the values at the end of the predecessor. Nothing if it
  /// depends on a value of the segment that the edge does not explain.
  std::optional<Footprint> translate(const Footprint &footprint);

  /// Repeats `load`, an op of the segment, at the end of the predecessor, with
  /// the pure ops of its address. Null, with nothing changed, if that fails.
  Value reload(Operation *load, OpLog &log);

private:
  Value getIncoming(Value value) const;
  std::optional<InductionVariable> getVariable(Value value) const;

  MemoryGraph &graph;
  SegmentId from, to;
};

/// Whether all that `segment` defines of `location` is its block's arguments.
bool dependsOnArgumentsOnly(MemoryGraph &graph, const MemoryLocation &location,
                            SegmentId segment);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_FORWARDING_PHITRANSLATION_H
