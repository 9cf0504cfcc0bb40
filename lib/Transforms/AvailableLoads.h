//===- AvailableLoads.h - The nearest load of some bytes ------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_AVAILABLELOADS_H
#define MEMSSA_LIB_TRANSFORMS_AVAILABLELOADS_H

#include "memssa/Analysis/FlowDominance.h"
#include "memssa/Analysis/MemoryAccess.h"

namespace mlir::memssa {

/// The footprint of `access` if it is a load that may be replaced, or stand for
/// what memory holds.
const Footprint *getPlainLoad(const MemoryAccess &access);

/// The loads of a region by their location.
class AvailableLoads {
public:
  /// Just before `access`, which is in `segment` or starts the next one.
  struct Point {
    SegmentId segment;
    const MemoryAccess *access;
  };

  explicit AvailableLoads(const FlowDominance &dominance)
      : dominance(dominance) {}

  void add(const MemoryLocation &location, const MemoryAccess &load);
  /// The nearest load of `location` that dominates `point`.
  const MemoryAccess *findDominating(const MemoryLocation &location,
                                     Point point);
  /// The last load of `location` before `point` in the order of accesses.
  const MemoryAccess *findPreceding(const MemoryLocation &location,
                                    Point point) const;

private:
  struct Entry {
    const MemoryAccess *load;
    /// How many entries before this one are known not to dominate it.
    uint32_t skip = 0;
  };
  struct Loads {
    /// In the order of the dominator tree, and in that of accesses.
    SmallVector<Entry, 1> byDominance;
    SmallVector<const MemoryAccess *, 1> byPosition;
  };

  size_t countBefore(const Loads &loads, Point point) const;

  const FlowDominance &dominance;
  DenseMap<MemoryLocation, uint32_t> indices;
  SmallVector<Loads, 0> lists;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_AVAILABLELOADS_H
