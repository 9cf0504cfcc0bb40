//===- TracedCells.h - Dead cells that know their causes ------------------===//
//
// Takes the place of `DeadCells` in the dataflow, and records its history in a
// `CauseTree`. It has no rules of its own: the cells that a step affects are
// what `DeadCells` makes of it on an empty or a full state.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_LIVENESS_TRACEDCELLS_H
#define MEMSSA_LIB_ANALYSIS_LIVENESS_TRACEDCELLS_H

#include "CauseTree.h"
#include "DeadCells.h"

namespace mlir::memssa {

/// Whether the analysis knows `op` only by upstream's interfaces, or not at
/// all.
bool isUnmodelled(Operation *op);

/// What to trace: the writes and ends that make cells dead, or what keeps them
/// live. Each kind of reader counts those before it too, and ignores those
/// after it.
enum class Trace : uint8_t {
  Killers,
  Exits,
  /// Reads through a pointer that is derived from the object itself.
  DirectReads,
  ModelledOps,
  AllOps,
};

struct TracedState {
  TracedState(BitSet dead = BitSet::Empty,
              CauseTree::Node node = CauseTree::kRoot)
      : dead(dead), node(node) {}
  operator BitSet() const { return dead; }

  BitSet dead;
  CauseTree::Node node;
};

class TracedCells : public DeadCells {
public:
  struct Step {
    enum class Kind : uint8_t { None, Access, Exit, Loop, Endless, Definition };

    Kind kind = Kind::None;
    /// The start of a segment for the last three kinds. With `None`, of one
    /// whose
    /// successors had not been visited yet, if any.
    const MemoryAccess *access = nullptr;
  };

  TracedCells(MemorySSA &ssa, Trace trace);

  // What the dataflow calls. It also takes this for the pool of its states.
  TracedCells &getPool() { return *this; }
  TracedState intersect(TracedState a, TracedState b);
  TracedState intersectAll(MutableArrayRef<TracedState> states);
  bool isDead(const MemoryAccess &candidate, TracedState state);
  TracedState applyWrites(const MemoryAccess &access, TracedState state);
  TracedState applyReads(const MemoryAccess &access, TracedState state,
                         BitSet after);
  TracedState applyLoops(SegmentId segment, TracedState state);
  TracedState applyDefinitions(SegmentId segment, TracedState state);
  TracedState applyExit(const MemoryAccess &start, TracedState state);

  // These are for when it has run.
  /// Whether the dataflow has a part in the fate of `store`.
  bool isTracked(const Footprint &store) const {
    return filter.contains(store);
  }
  bool isLive(const MemoryAccess &candidate, const Footprint &store) const {
    return !DeadCells::isDead(store, statesAfter.lookup(&candidate));
  }
  /// Whether `store` is known to write no bytes, if only as its loop never
  /// runs.
  bool isEmpty(const Footprint &store);
  /// For each way in which a live store might have been dead, a step that
  /// prevents it.
  SmallVector<Step> findReaders(const MemoryAccess &candidate,
                                const Footprint &store);
  /// Visits steps that kill bytes of a dead store, with the object that they
  /// are of. Some come repeatedly, and with very many some are left out.
  void findKillers(const MemoryAccess &candidate, const Footprint &store,
                   function_ref<void(Step, ObjectId)> visit);

private:
  BitSetPool &getSets() { return DeadCells::getPool(); }
  BitSet getComplement(BitSet set) {
    return getSets().subtract(BitSet::Full, set);
  }
  uint32_t estimateSize(BitSet set);
  CauseTree::Node addStep(CauseTree::Node parent, BitSet marks, Step step);
  CauseTree::Node addFork(CauseTree::Node usual, CauseTree::Node other,
                          BitSet diverted);
  CauseTree::Node joinKillers(CauseTree::Node a, CauseTree::Node b);
  CauseTree::Node joinReaders(TracedState a, TracedState b);
  BitSet getDirectReads(const MemoryAccess &access, BitSet revived);
  SmallVector<MemoryLocation> getLocations(const Footprint &store);
  SmallVector<BitRange> getRanges(const MemoryLocation &location);
  void forEachKiller(CauseTree::Node start, uint32_t cell,
                     function_ref<void(CauseTree::Node)> visit);

  Trace trace;
  std::optional<CauseTree> tree;
  /// By node, what made it, and whether its way to the root passes an exit.
  struct Origin {
    Step step;
    bool reachesExit = false;
  };
  SmallVector<Origin, 0> origins;
  DenseMap<const MemoryAccess *, TracedState> statesAfter;
  /// The latest node at the start of each segment of a cycle.
  DenseMap<SegmentId, CauseTree::Node> startNodes;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_LIVENESS_TRACEDCELLS_H
