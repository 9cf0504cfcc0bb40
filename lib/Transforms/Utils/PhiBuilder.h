//===- PhiBuilder.h - Pass values to where they are needed ----------------===//
//
// A *phi* is a new value at the start of a segment, with one input from each
// predecessor. It becomes a block argument, or a region argument or result of
// an op with `CarryOpInterface`. Each such op is rebuilt only once.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_UTILS_PHIBUILDER_H
#define MEMSSA_LIB_TRANSFORMS_UTILS_PHIBUILDER_H

#include "memssa/Analysis/FlowGraph.h"
#include "memssa/Interfaces/Forwarding.h"

namespace mlir::memssa {

struct ValuePhi;
using Source = llvm::PointerUnion<Value, ValuePhi *>;

struct ValuePhi {
  SegmentId segment;
  /// A load of the same type.
  ValueBuilderOpInterface load;
  /// In the order of the segment's predecessors.
  SmallVector<Source, 2> inputs;
  /// What it turned out to be: its only input, or the value that was built.
  Source equal;
};

/// What `source` stands for.
inline Source resolve(Source source) {
  while (auto *phi = dyn_cast_if_present<ValuePhi *>(source)) {
    if (!phi->equal)
      break;
    source = phi->equal;
  }
  return source;
}

/// The op that a segment follows or begins a region of, or null.
Operation *getCarrier(const Segment &segment);

/// Whether a phi can be built at the start of `segment`.
bool canHavePhi(const FlowGraph &flow, SegmentId segment);

/// Builds `phis`, gives the uses of each replaced value to its source, and
/// erases the ops of those values with the pure ops that only they used. This
/// outdates `flow`.
void replaceWithPhis(const FlowGraph &flow, ArrayRef<ValuePhi *> phis,
                     ArrayRef<std::pair<Value, Source>> replacements);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_UTILS_PHIBUILDER_H
