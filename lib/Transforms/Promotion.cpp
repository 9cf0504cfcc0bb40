//===- Promotion.cpp - Keep a location in a value -------------------------===//
//
// Promotion builds no SSA of its own. It makes the location's value available
// before the loop, and copies the location onto itself at each exit:
//
//   for (i) *p += a[i];   =>   (void)*p; for (i) *p += a[i]; *p = *p;
//
// Forwarding then replaces the loads in and after the loop, and so leaves the
// stores in it dead. Sinking a store is the case without loads in the loop.
//
//===----------------------------------------------------------------------===//

#include "CodeMotion.h"
#include "Dereferenceability.h"
#include "ErasurePlan.h"
#include "Optimizations.h"
#include "PromotionPlan.h"
#include "memssa/Interfaces/Forwarding.h"

using namespace mlir;
using namespace mlir::memssa;

namespace {
/// A promotion under way.
struct Rewrite : Promotion {
  explicit Rewrite(Promotion plan) : Promotion(std::move(plan)) {}

  Value createLoad(Operation *position);
  Operation *createStore(Operation *position, Value value);

  /// How many loops are around the loop. Headers change with the graph.
  uint32_t depth = 0;
  SmallVector<Value, 1> exitValues;
  SmallVector<Operation *, 1> exitStores;
  /// Gives forwarding an initial value if no path needs the real one.
  Operation *placeholderStore = nullptr;

private:
  void setPromises(Operation *op);
};
} // namespace

void Rewrite::setPromises(Operation *op) {
  auto access = cast<ReplayOpInterface>(op);
  if (provenAlignment)
    access.limitAlignment(*provenAlignment);
  access.setTypeTag(typeTag);
}

Value Rewrite::createLoad(Operation *position) {
  OpBuilder builder(position);
  Value value = model.createLoad(builder, IRMapping());
  setPromises(value.getDefiningOp());
  return value;
}

Operation *Rewrite::createStore(Operation *position, Value value) {
  OpBuilder builder(position);
  Operation *store = model.createStore(builder, value, IRMapping());
  setPromises(store);
  return store;
}

/// All loads of an exit come before all its stores, which have fewer tags than
/// those that they stand for and so might hide a value from forwarding.
static void addExitAccesses(MutableArrayRef<Rewrite> rewrites) {
  DenseMap<std::pair<Operation *, BlockOperand *>, Operation *> positions;
  auto getPosition = [&](LoopExit exit) {
    Operation *&position = positions[{exit.loopOp, exit.edge}];
    if (!position)
      position =
          exit.edge ? getPositionOn(*exit.edge) : exit.loopOp->getNextNode();
    return position;
  };
  for (Rewrite &rewrite : rewrites)
    for (LoopExit exit : rewrite.exits)
      rewrite.exitValues.push_back(rewrite.createLoad(getPosition(exit)));
  for (Rewrite &rewrite : rewrites)
    for (auto [exit, value] : llvm::zip(rewrite.exits, rewrite.exitValues))
      rewrite.exitStores.push_back(
          rewrite.createStore(getPosition(exit), value));
}

/// Adds the accesses around the loops, and returns the loads to forward.
static DenseSet<Operation *> surroundLoops(MutableArrayRef<Rewrite> rewrites,
                                           const LoopEditor &editor) {
  addExitAccesses(rewrites);
  DenseSet<Operation *> loads;
  for (Rewrite &rewrite : rewrites) {
    loads.insert_range(rewrite.loads);
    for (Value value : rewrite.exitValues)
      loads.insert(value.getDefiningOp());
    Operation *entrance = editor.getEntrance(rewrite.header);
    OpBuilder builder(entrance);
    auto load =
        rewrite.exitValues.front().getDefiningOp<ValueBuilderOpInterface>();
    if (load && !rewrite.needsInitialValue)
      rewrite.placeholderStore =
          rewrite.createStore(entrance, load.createPlaceholder(builder));
    else
      loads.insert(rewrite.createLoad(entrance).getDefiningOp());
  }
  return loads;
}

namespace {
/// Erases the stores in each loop if forwarding has done its part, and
/// otherwise those on its exits.
class Finisher {
public:
  explicit Finisher(MemorySSA &ssa);

  /// Returns whether any location has been promoted.
  bool run(ArrayRef<Rewrite> rewrites);

private:
  bool isForwarded(const Rewrite &rewrite, const MemoryAccess &store,
                   ArrayRef<const MemoryAccess *> loads);

  MemorySSA &ssa;
  MemoryGraph &graph;
  AncestorTree loops;
};
} // namespace

Finisher::Finisher(MemorySSA &ssa) : ssa(ssa), graph(ssa.getGraph()) {
  for (SegmentId id = 0; id < graph.getFlow().size(); ++id)
    loops.add(graph.getFlow()[id].parent);
}

bool Finisher::isForwarded(const Rewrite &rewrite, const MemoryAccess &store,
                           ArrayRef<const MemoryAccess *> loads) {
  const FlowGraph &flow = graph.getFlow();
  SegmentId header = loops.climb(
      flow.getInnermostCycle(store.getSegment()),
      [&](SegmentId outer) { return loops.getDepth(outer) >= rewrite.depth; });
  const auto *next =
      llvm::partition_point(loads, [&](const MemoryAccess *load) {
        return load->getSegment() < header;
      });
  if (next != loads.end() && flow.isInCycle((*next)->getSegment(), header))
    return false;
  return llvm::none_of(rewrite.exitStores, [&](Operation *op) {
    const MemoryAccess &exit = *graph.lookup(op);
    Operation *source = exit.getFootprints().front().value.getDefiningOp();
    const MemoryAccess *load = source ? ssa.getAccess(source) : nullptr;
    return load && load->getSegment() == exit.getSegment();
  });
}

bool Finisher::run(ArrayRef<Rewrite> rewrites) {
  DenseMap<MemoryLocation, SmallVector<const MemoryAccess *, 2>> loads;
  for (const Rewrite &rewrite : rewrites)
    loads[graph.lookup(rewrite.model)->getFootprints().front().location];
  ErasurePlan plan(ssa);
  for (const MemoryAccess &access : graph.getAccesses()) {
    const Footprint *bytes = getPlainFootprint(access);
    auto entry =
        bytes && bytes->isRead() ? loads.find(bytes->location) : loads.end();
    if (entry == loads.end())
      continue;
    if (bytes->value.use_empty())
      plan.add(access.getOp());
    else
      entry->second.push_back(&access);
  }

  bool hasPromoted = false;
  for (const Rewrite &rewrite : rewrites) {
    const MemoryAccess &store = *graph.lookup(rewrite.model);
    bool isDone = isForwarded(rewrite, store,
                              loads[store.getFootprints().front().location]);
    hasPromoted |= isDone;
    for (Operation *op : isDone ? ArrayRef<Operation *>(rewrite.stores)
                                : ArrayRef<Operation *>(rewrite.exitStores))
      plan.add(op);
    if (rewrite.placeholderStore)
      plan.add(rewrite.placeholderStore);
  }
  plan.apply();
  return hasPromoted;
}

bool memssa::promoteLocations(MemorySSA &ssa) {
  LoopNest nest(ssa.getGraph());
  LoopEditor editor(ssa, nest);
  SmallVector<Rewrite, 0> rewrites;
  for (Promotion &plan : planPromotions(ssa, nest, editor)) {
    Rewrite &rewrite = rewrites.emplace_back(std::move(plan));
    rewrite.depth = nest.getLoops().getDepth(rewrite.header);
  }
  if (rewrites.empty())
    return false;

  bool hasChanged = editor.apply();
  MemorySSAUpdater(ssa).invalidate();
  DenseSet<Operation *> loads = surroundLoops(rewrites, editor);
  forwardLoads(ssa, [&](Operation *op) { return loads.contains(op); });
  return Finisher(ssa).run(rewrites) || hasChanged;
}
