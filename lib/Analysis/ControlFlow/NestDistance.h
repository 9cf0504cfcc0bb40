//===- NestDistance.h - Levels between two places -------------------------===//
//
// In a nest of N levels, a question that climbs the nest makes a pass
// quadratic. These take O(log n).
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_CONTROLFLOW_NESTDISTANCE_H
#define MEMSSA_LIB_ANALYSIS_CONTROLFLOW_NESTDISTANCE_H

#include "Support/AncestorTree.h"
#include "memssa/Analysis/ConflictIndex.h"

namespace mlir::memssa {

class NestDistance {
public:
  explicit NestDistance(MemorySSA &ssa) : ssa(ssa) {}

  /// The same as `Region::isAncestor`.
  bool encloses(Region *outer, Region *inner) {
    return outer == inner || regions.isAncestor(getNode(outer), getNode(inner));
  }
  /// Whether the value of `bytes` must leave more than `levels` regions, or
  /// enter as many loops, to get to the start of `segment`. It comes from their
  /// last write or from `lastLoad`, which may be null.
  bool isFurtherThan(unsigned levels, const Footprint &bytes, SegmentId segment,
                     const MemoryAccess *lastLoad);

private:
  struct Depth {
    uint32_t regions, loops;
  };

  AncestorTree::Node getNode(Region *region);
  void findDepths();

  MemorySSA &ssa;
  /// All of these are filled on first use.
  AncestorTree regions;
  DenseMap<Region *, AncestorTree::Node> nodes;
  SmallVector<Depth, 0> depths;
  uint32_t maxDepth = 0;
  std::optional<ConflictIndex> writers;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_CONTROLFLOW_NESTDISTANCE_H
