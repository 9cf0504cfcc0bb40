//===- ValueSearch.h - Find what a load will give -------------------------===//
//
// Walks up MemorySSA from a load to the stores, fills and earlier loads that
// decide its bytes, and plans a join wherever paths with different answers
// meet. It is SSA construction on demand (Braun et al., "Simple and efficient
// construction of static single assignment form", 2013), one load at a time.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_FORWARDING_VALUESEARCH_H
#define MEMSSA_LIB_TRANSFORMS_FORWARDING_VALUESEARCH_H

#include "Analysis/Address/ValueNumbering.h"
#include "Analysis/ControlFlow/NestDistance.h"
#include "AvailableLoads.h"
#include "KnownContents.h"
#include "Transforms/Utils/PhiBuilder.h"
#include "memssa/Analysis/ClobberWalker.h"

#include "Analysis/ControlFlow/FlowDominance.h"
#include <deque>

namespace mlir::memssa {

class ValueSearch {
public:
  ValueSearch(MemorySSA &ssa, AvailableLoads &loads, const EqualValues &equal)
      : ssa(ssa), graph(ssa.getGraph()), flow(graph.getFlow()),
        walker(ssa.getWalker()), dominance(graph.getDominance()), loads(loads),
        equal(equal), nest(ssa), joinable(flow.size()) {}

  /// What can take the place of `load`, or null. If so, this has inserted the
  /// ops that it needs: conversions and, with `mayMoveLoad`, perhaps a load on
  /// the one edge that lacks the value.
  Source find(const MemoryAccess &load, bool mayMoveLoad);

  /// Whether `value` comes from one of those ops.
  bool hasMade(Value value) const { return made.contains(value); }
  /// The joins that the answers so far need.
  SmallVector<Join *> getJoins();

private:
  using Point = AvailableLoads::Point;
  /// Some bytes at some point.
  struct Goal {
    ClobberWalker::Query query;
    AvailableLoads::ListId loads = 0;
    /// The index of the `Subject`, once it has been needed.
    uint32_t subject = 0;
    Point point;
    /// How often the bytes have been renamed across a back edge.
    unsigned iterations = 0;
  };
  /// What searches must have in common to share joins.
  using Subject = std::tuple<MemoryLocation, Interval, Type, TagId>;
  struct SubjectInfo : DenseMapInfo<Subject> {
    static unsigned getHashValue(const Subject &subject) {
      const auto &[location, bounds, type, tag] = subject;
      return DenseMapInfo<MemoryLocation>::getHashValue(location) +
             DenseMapInfo<Type>::getHashValue(type) +
             37 * (tag + DenseMapInfo<Interval>::getHashValue(bounds));
    }
  };
  /// A subject in the high half, and a segment in the low.
  using Key = uint64_t;
  /// A join whose inputs are being looked for.
  struct Frame {
    Join *join;
    Goal goal;
    Key key;
  };
  /// An input that needs new ops, which are made only once the search succeeds.
  struct Pending {
    Recipe recipe;
    Join *join;
    unsigned input;
  };
  /// The outcome of one step: a recipe, or a join to look through, or neither.
  struct Step {
    std::optional<Recipe> recipe;
    SegmentId join = kNoSegment;
  };

  void setBytes(Goal &goal, const Footprint &bytes);
  Step step(Goal &goal);
  std::optional<Recipe> readDef(const MemoryAccess &def,
                                const Footprint &bytes);
  bool followCopy(const MemoryAccess &def, Goal &goal);
  bool mayBeCarried();
  bool encloses(SegmentId outer, SegmentId inner);
  bool canJoin(SegmentId segment);
  bool isVisible(Value value, Point point);
  SegmentId findJoin(Point point, SegmentId source);
  bool isHopeless(const Goal &goal, SegmentId segment);
  Join *getJoin(Goal &goal, SegmentId segment);
  bool addInput(Frame frame);
  bool complete(size_t depth);
  bool mayReloadOn(SegmentId from, const Join &join);
  Value make(const Recipe &recipe, Operation *before);
  bool solve(Join &root, bool mayMoveLoad);
  void rollBack(size_t numJoins, size_t numPending);
  Source getOnlyInput(Join &join, Source answer);
  void commit(size_t firstJoin);

  MemorySSA &ssa;
  MemoryGraph &graph;
  const FlowGraph &flow;
  ClobberWalker &walker;
  const FlowDominance &dominance;
  AvailableLoads &loads;
  const EqualValues &equal;
  NestDistance nest;

  SmallVector<std::optional<bool>, 64> joinable;
  DenseSet<Value, ValueAddressInfo> made;
  /// The first access of a segment after which a load is not sure to run.
  DenseMap<SegmentId, const MemoryAccess *> firstObstacles;
  std::deque<Join> joins;
  SmallVector<Key, 32> keys;
  /// Null where the value is known not to be available.
  llvm::SmallDenseMap<Key, Join *, 32> known;
  llvm::SmallDenseMap<Subject, uint32_t, 8, SubjectInfo> subjects;

  // The current search.
  const MemoryAccess *load = nullptr;
  /// Null until it has been needed.
  ValueBuilderOpInterface builder;
  int budget = 0;
  SmallVector<Frame, 8> stack;
  SmallVector<Pending, 8> pending;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_FORWARDING_VALUESEARCH_H
