//===- AvailableLoads.cpp - The nearest load of some bytes ----------------===//

#include "AvailableLoads.h"

using namespace mlir;
using namespace mlir::memssa;

const Footprint *memssa::getPlainLoad(const MemoryAccess &access) {
  ArrayRef<Footprint> footprints = access.getFootprints();
  bool isPlain =
      access.getKind() == MemoryAccess::Kind::Use && access.isRemovable() &&
      !access.isAtomic() && access.getBehavior() == Behavior::None &&
      footprints.size() == 1 && footprints.front().contents == Contents::Value;
  return isPlain ? footprints.data() : nullptr;
}

size_t AvailableLoads::countBefore(const Loads &loads, Point point) const {
  auto isBefore = [&](const Entry &entry) {
    SegmentId own = entry.load->getSegment();
    return own == point.segment ? entry.load->isBefore(*point.access)
                                : dominance.getPreorder(own) <
                                      dominance.getPreorder(point.segment);
  };
  return llvm::partition_point(loads.byDominance, isBefore) -
         loads.byDominance.begin();
}

static auto findPosition(ArrayRef<const MemoryAccess *> loads,
                         const MemoryAccess &access) {
  return llvm::partition_point(
             loads,
             [&](const MemoryAccess *load) { return load->isBefore(access); }) -
         loads.begin();
}

void AvailableLoads::add(const MemoryLocation &location,
                         const MemoryAccess &load) {
  auto [entry, isNew] = indices.try_emplace(location, lists.size());
  Loads &loads = isNew ? lists.emplace_back() : lists[entry->second];
  loads.byDominance.insert(loads.byDominance.begin() +
                               countBefore(loads, {load.getSegment(), &load}),
                           {&load});
  loads.byPosition.insert(
      loads.byPosition.begin() + findPosition(loads.byPosition, load), &load);
}

const MemoryAccess *
AvailableLoads::findDominating(const MemoryLocation &location, Point point) {
  auto entry = indices.find(location);
  if (entry == indices.end())
    return nullptr;
  Loads &loads = lists[entry->second];
  // A dominator of the point also dominates all that lies between them in this
  // order, so what does not dominate one of those can be passed over.
  size_t count = countBefore(loads, point), left = count;
  while (left != 0 &&
         !dominance.dominates(loads.byDominance[left - 1].load->getSegment(),
                              point.segment))
    left -= 1 + loads.byDominance[left - 1].skip;
  if (count != loads.byDominance.size() &&
      loads.byDominance[count].load == point.access &&
      point.access->getSegment() == point.segment)
    loads.byDominance[count].skip = count - left;
  return left != 0 ? loads.byDominance[left - 1].load : nullptr;
}

const MemoryAccess *
AvailableLoads::findPreceding(const MemoryLocation &location,
                              Point point) const {
  auto entry = indices.find(location);
  if (entry == indices.end())
    return nullptr;
  ArrayRef<const MemoryAccess *> loads = lists[entry->second].byPosition;
  size_t count = findPosition(loads, *point.access);
  return count != 0 ? loads[count - 1] : nullptr;
}
