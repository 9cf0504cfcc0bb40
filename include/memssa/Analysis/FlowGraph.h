//===- FlowGraph.h - Blocks and regions as one graph ----------------------===//
//
// One control-flow graph for a region and for all regions in it that run in
// place. Its nodes are segments: a block is cut after each op whose regions are
// part of the graph. A concurrent region appears as a loop, which covers every
// order of its runs that is free of races.
//
// Segments are numbered as in `CycleOrder.h`. Unreachable ones are left out.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_ANALYSIS_FLOWGRAPH_H
#define MEMSSA_ANALYSIS_FLOWGRAPH_H

#include "memssa/Analysis/IntegerTable.h"
#include "memssa/Support/OperationOrder.h"

namespace mlir::memssa {

using SegmentId = uint32_t;
constexpr SegmentId kNoSegment = ~SegmentId(0);

struct Segment {
  iterator_range<Block::iterator> getOps() const {
    return {after ? std::next(after->getIterator()) : block->begin(),
            regionOp ? std::next(regionOp->getIterator()) : block->end()};
  }
  bool isHeader() const { return cycleEnd != kNoSegment; }
  bool isInCycle() const { return outermost != kNoSegment; }

  Block *block = nullptr;
  /// The op with regions that it follows. Null at the start of the block.
  Operation *after = nullptr;
  /// The op with regions that it ends with. Null at the end of the block.
  Operation *regionOp = nullptr;
  ArrayRef<SegmentId> successors;
  ArrayRef<SegmentId> predecessors;
  /// The most that the graph has seen. Erasing one is not notified.
  mutable uint32_t numBlockArguments = 0;
  /// The header of the innermost cycle around it, not counting its own.
  SegmentId parent = kNoSegment;
  /// The header of the outermost cycle that it is in.
  SegmentId outermost = kNoSegment;
  /// For a header, the last segment of its cycle.
  SegmentId cycleEnd = kNoSegment;
  /// Its outermost cycle is, or holds, a cycle with several entries.
  bool isIrreducible = false;
  /// It is the header of an outermost cycle that has no way out.
  bool isEndless = false;
  /// It is inside a concurrent region.
  bool isConcurrent = false;
};

/// The op before which the values at the end of a segment are all there.
inline Operation *getLastOp(const Segment &segment) {
  return segment.regionOp ? segment.regionOp : &segment.block->back();
}

class FlowGraph {
public:
  /// `region` must not be empty.
  FlowGraph(Region &region, IntegerTable &integers);
  FlowGraph(const FlowGraph &) = delete;

  Region &getRegion() const { return region; }
  SegmentId size() const { return segments.size(); }
  const Segment &operator[](SegmentId id) const { return segments[id]; }
  bool hasCycles() const { return anyCycle; }
  /// Some op has regions that are part of the graph.
  bool hasRegionOps() const { return pieces.size() != blocks.size(); }
  /// False if the regions of some op never complete. The edges after it are
  /// then missing here, but still count for MLIR's rule of dominance, so no
  /// value may be given new uses on the strength of this graph.
  bool hasAllEdges() const { return !anyMissingEdge; }
  /// When the graph was built.
  size_t getNumOps() const { return numOps; }

  /// The header of the innermost cycle that contains `id`.
  SegmentId getInnermostCycle(SegmentId id) const {
    return segments[id].isHeader() ? id : segments[id].parent;
  }
  bool isInCycle(SegmentId id, SegmentId header) const {
    return header <= id && id <= segments[header].cycleEnd;
  }

  /// Whether `id` is in each cycle that `other` is in.
  bool isInSameIteration(SegmentId id, SegmentId other) const {
    SegmentId cycle = getInnermostCycle(other);
    return cycle == kNoSegment || isInCycle(id, cycle);
  }

  /// These give `kNoSegment` for what is unreachable or outside the graph. The
  /// results of an op with regions belong to the segment after it.
  SegmentId getSegment(Operation *op) const;
  SegmentId getSegment(Value value) const;
  SegmentId getEntry(Block *block) const;
  /// Whether the regions of `op` were made part of the graph.
  bool isRegionOp(Operation *op) const;
  /// `op` or the ancestor of it that is in a segment, or null.
  Operation *findAncestorInGraph(Operation *op) const;

  /// The order of ops within a block. `MemorySSAUpdater` tells it of edits.
  OperationOrder &getOrder() const { return order; }

  enum class EdgeChange : uint8_t { None, SomeAreGone, Other };
  /// How the edges that depend on `op`, which has been modified, now differ
  /// from those of the graph.
  EdgeChange compareEdges(Operation *op, IntegerTable &integers) const;

private:
  class Builder;
  EdgeChange compareEdges(SegmentId id, IntegerTable &integers) const;

  Region &region;
  SmallVector<Segment, 0> segments;
  SmallVector<SegmentId, 0> edges;
  /// The segments as they were found, those of each block together.
  struct Piece {
    Operation *regionOp;
    SegmentId id;
  };
  SmallVector<Piece, 0> pieces;
  /// The first piece of each block, and the number of its pieces.
  llvm::SmallDenseMap<Block *, std::pair<uint32_t, uint32_t>, 8> blocks;
  mutable OperationOrder order;
  /// Filled on first use.
  mutable DenseSet<Operation *> regionOps;
  size_t numOps = 0;
  bool anyCycle = false, anyMissingEdge = false;
};

/// Whether `op`, which may be null, is a loop that can be given a guard.
bool canBeGuarded(Operation *op);
/// Whether it is a loop in a branch that shows that it
/// runs.
bool isGuarded(Operation *op);

} // namespace mlir::memssa

#endif // MEMSSA_ANALYSIS_FLOWGRAPH_H
