//===- MemoryGraph.h - A region, decoded once -----------------------------===//
//
// One walk over a region asks each op for its effects and keeps the answers: a
// flow graph, the accesses in order, the objects, and where pointers are
// captured. Nothing later needs to ask an op again.
//
// Regions that do not run in place are not part of the graph. What they use is
// captured, and they can be given graphs of their own.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_ANALYSIS_MEMORYGRAPH_H
#define MEMSSA_ANALYSIS_MEMORYGRAPH_H

#include "memssa/Analysis/AddressTable.h"
#include "memssa/Analysis/MemoryAccess.h"

namespace mlir::memssa {

class FlowDominance;

class MemoryGraph {
public:
  /// What depends on blocks and edges alone.
  struct Control {
    Control(Region &region, IntegerTable &integers);
    ~Control();

    FlowGraph flow;
    std::unique_ptr<FlowDominance> dominance;
  };

  /// `region` must satisfy `canAnalyze`. `known` may come from an earlier graph
  /// of it.
  MemoryGraph(Region &region, ModelCache &models, SymbolFacts &symbols,
              std::unique_ptr<Control> known = nullptr);
  MemoryGraph(const MemoryGraph &) = delete;

  /// Whether `region` has blocks whose ops are known to run in order.
  static bool canAnalyze(Region &region);

  const FlowGraph &getFlow() const { return flow; }
  const FlowDominance &getDominance();
  ModelCache &getModels() { return models; }
  SymbolFacts &getSymbols() { return symbols; }
  IntegerTable &getIntegers() { return integers; }
  AddressTable &getAddresses() { return addresses; }
  ShapeTable &getShapes() { return addresses.getShapes(); }
  const Object &getObject(ObjectId id) const { return addresses.getObject(id); }

  MemoryAccess &getStart(SegmentId id) { return starts[id]; }
  /// The last access, or else the start, of the segment before `id`.
  MemoryAccess &getAccessBefore(SegmentId id) {
    return starts[id].getPrevious();
  }
  /// Comes after every access.
  MemoryAccess &getEnd() { return starts.back(); }
  /// The accesses of a segment, without its start.
  auto getAccesses(SegmentId id) {
    return getRange(std::next(starts[id].getIterator()), starts[id + 1]);
  }
  /// All accesses of the segments from `first` to `last`.
  auto getAccesses(SegmentId first, SegmentId last) {
    return getRange(starts[first].getIterator(), starts[last + 1]);
  }
  auto getAccesses() { return getAccesses(0, flow.size() - 1); }
  /// For a client that learns of equal addresses. It may only restate a
  /// footprint as the same bytes.
  MutableArrayRef<Footprint> getMutableFootprints(MemoryAccess &access) {
    return access.footprints;
  }
  size_t getNumAccesses() const { return numAccesses; }
  /// Null if `op` has none.
  MemoryAccess *lookup(Operation *op);

  /// The last segment that defines a value on which `location` depends, or
  /// zero. The location names other bytes each time that segment runs.
  SegmentId getDefiningSegment(const MemoryLocation &location) const;
  SegmentId getDefiningSegment(Value value) const;
  SegmentId getDefiningSegment(BaseId base) const;

  /// Makes the address of `object` known to anyone, or, with a `holder`, to
  /// whoever reads that footprint of `access`.
  struct Capture {
    MemoryAccess *access;
    ObjectId object;
    const Footprint *holder;
  };
  /// Those of erased accesses are among them.
  ArrayRef<Capture> getCaptures() const { return captures; }
  /// Some op returns twice, so the order of accesses says nothing about time.
  bool hasHiddenEdges() const { return returnsTwice; }
  /// Whether there may be a call without effects, or a `CostlyOpInterface`.
  bool hasCostlyOps() const { return anyCostlyOp; }
  /// False if no access has ever been an allocation.
  bool hasAllocations() const { return anyAllocation; }
  /// Whether some access has a tag for which `AliasTags::storesChangeType`.
  bool hasTypedAccesses() const { return numTypedFootprints != 0; }
  /// Ops whose regions access memory but are not part of the graph.
  ArrayRef<Operation *> getOpaqueOps() const { return opaqueOps; }

private:
  friend class AccessDecoder;
  friend class MemorySSA;

  static MemoryAccess &toAccess(OrderNode &node) {
    return static_cast<MemoryAccess &>(node);
  }
  using AccessRange =
      iterator_range<llvm::mapped_iterator<OrderList::iterator,
                                           MemoryAccess &(*)(OrderNode &)>>;
  static AccessRange getRange(OrderList::iterator begin, MemoryAccess &end) {
    return llvm::map_range(llvm::make_range(begin, end.getIterator()),
                           &toAccess);
  }

  /// Decodes an op that has been inserted into `segment`. Null if it has no
  /// access.
  MemoryAccess *insert(Operation *op, SegmentId segment);
  /// Strips `access` of its effects, but leaves it in the list.
  void retire(MemoryAccess &access);
  void applyWholeGraphRules(MemoryAccess &access);

  ModelCache &models;
  SymbolFacts &symbols;
  IntegerTable integers;
  std::unique_ptr<Control> control;
  const FlowGraph &flow;
  AddressTable addresses;
  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, /*SlabSize=*/16384>
      allocator;
  SmallVector<MemoryAccess, 8> starts;
  OrderList list;
  size_t numAccesses = 0;
  SmallVector<Capture, 16> captures;
  SmallVector<Operation *, 0> opaqueOps;
  /// Filled on first use.
  std::optional<DenseMap<Operation *, MemoryAccess *>> accessOfOp;
  /// By base, its defining segment. An insertion may be a move, so an entry
  /// holds only as long as `numInsertions` stays the same.
  struct Definition {
    SegmentId segment = kNoSegment;
    uint32_t numInsertions = 0;
  };
  mutable SmallVector<Definition, 0> definitions;
  uint32_t numInsertions = 0;
  bool returnsTwice = false, anyAllocation = false, anyCostlyOp = false;
  bool reopensAliasScopes = false;
  size_t numTypedFootprints = 0;
};

} // namespace mlir::memssa

#endif // MEMSSA_ANALYSIS_MEMORYGRAPH_H
