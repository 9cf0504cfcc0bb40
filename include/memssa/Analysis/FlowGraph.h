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

  /// These give `kNoSegment` for what is unreachable or outside the graph. The
  /// results of an op with regions belong to the segment after it.
  SegmentId getSegment(Operation *op) const;
  SegmentId getSegment(Value value) const;
  SegmentId getEntry(Block *block) const;

private:
  class Builder;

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
  size_t numOps = 0;
  bool anyCycle = false, anyMissingEdge = false;
};

/// Whether `op`, which may be null, is a loop in a branch that shows that it
/// runs.
bool isGuarded(Operation *op);

} // namespace mlir::memssa

#endif // MEMSSA_ANALYSIS_FLOWGRAPH_H
