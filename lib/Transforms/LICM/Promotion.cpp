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
// If the loop may not store and nothing shows that a store is harmless, the
// copy depends on a flag. That starts out as a local, and is forwarded
// likewise.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Alias/Dereferenceability.h"
#include "CodeMotion.h"
#include "PromotionPlan.h"
#include "Support/AncestorTree.h"
#include "Transforms/Optimizations.h"
#include "Transforms/Utils/ErasurePlan.h"
#include "memssa/Interfaces/Forwarding.h"

using namespace mlir;
using namespace mlir::memssa;

namespace {
/// A promotion under way.
struct Rewrite : Promotion {
  explicit Rewrite(Promotion plan) : Promotion(std::move(plan)) {}

  /// Returns the position in a new branch on the flag.
  Operation *addFlag(Operation *position);
  Value createLoad(Operation *position);
  Operation *createStore(Operation *position, Value value);

  /// How many loops are around the loop. Headers change with the graph.
  uint32_t depth = 0;
  SmallVector<Operation *, 1> exitStores;
  /// Gives forwarding an initial value if no path needs the real one.
  Operation *placeholderStore = nullptr;
  /// The cell that says whether the loop has stored.
  Value flag;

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

Operation *Rewrite::addFlag(Operation *position) {
  auto loop = cast<FlagOpInterface>(exits.front().loopOp);
  OpBuilder builder(loop);
  flag = loop.createFlag(builder);
  loop.setFlag(builder, flag, false);
  for (Operation *store : stores) {
    builder.setInsertionPoint(store);
    loop.setFlag(builder, flag, true);
  }
  builder.setInsertionPoint(position);
  loads.push_back(loop.testFlag(builder, flag));
  loads.back()->moveAfter(loop);
  return &*builder.getInsertionPoint();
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

static void addExitAccesses(MutableArrayRef<Rewrite> rewrites) {
  DenseMap<std::pair<Operation *, BlockOperand *>, Operation *> positions;
  for (Rewrite &rewrite : rewrites) {
    for (LoopExit exit : rewrite.exits) {
      Operation *&shared = positions[{exit.loopOp, exit.edge}];
      if (!shared)
        shared =
            exit.edge ? getPositionOn(*exit.edge) : exit.loopOp->getNextNode();
      Operation *position =
          rewrite.needsFlag ? rewrite.addFlag(shared) : shared;
      // Forwarding would search through the branches on all earlier flags.
      Value value = rewrite.createLoad(
          rewrite.needsFlag ? exit.loopOp->getNextNode() : position);
      rewrite.loads.push_back(value.getDefiningOp());
      rewrite.exitStores.push_back(rewrite.createStore(position, value));
    }
  }
}

/// Adds the accesses around the loops, and returns the loads to forward.
static DenseSet<Operation *> surroundLoops(MutableArrayRef<Rewrite> rewrites,
                                           const LoopEditor &editor) {
  addExitAccesses(rewrites);
  DenseSet<Operation *> loads;
  for (Rewrite &rewrite : rewrites) {
    loads.insert_range(rewrite.loads);
    Operation *preheader = editor.getPreheader(rewrite.header);
    OpBuilder builder(preheader);
    auto load = dyn_cast<ValueBuilderOpInterface>(rewrite.loads.back());
    if (load && !rewrite.needsInitialValue)
      rewrite.placeholderStore =
          rewrite.createStore(preheader, load.createPlaceholder(builder));
    else
      loads.insert(rewrite.createLoad(preheader).getDefiningOp());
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
  bool run(ArrayRef<Rewrite> rewrites, RewriteLog log);

private:
  bool isForwarded(const Rewrite &rewrite, const MemoryAccess &store,
                   ArrayRef<const MemoryAccess *> loads);
  void planErasure(const Rewrite &rewrite, bool isDone);

  MemorySSA &ssa;
  MemoryGraph &graph;
  ErasurePlan plan;
  AncestorTree loops;
};
} // namespace

Finisher::Finisher(MemorySSA &ssa)
    : ssa(ssa), graph(ssa.getGraph()), plan(ssa) {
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
    return load && load->getSegment() > flow[header].cycleEnd;
  });
}

void Finisher::planErasure(const Rewrite &rewrite, bool isDone) {
  if (rewrite.placeholderStore)
    plan.add(rewrite.placeholderStore);
  if (isDone)
    for (Operation *op : rewrite.stores)
      plan.add(op);
  else
    for (Operation *op : rewrite.exitStores)
      plan.add(rewrite.flag ? op->getParentOp() : op);
  if (!rewrite.flag)
    return;
  auto isRead = [&](Operation *op) {
    return op->getNumResults() != 0 && !plan.contains(op);
  };
  if (llvm::none_of(rewrite.flag.getUsers(), isRead))
    for (Operation *op : rewrite.flag.getUsers())
      if (!plan.contains(op))
        plan.add(op);
}

bool Finisher::run(ArrayRef<Rewrite> rewrites, RewriteLog log) {
  DenseMap<MemoryLocation, SmallVector<const MemoryAccess *, 2>> loads;
  for (const Rewrite &rewrite : rewrites)
    loads[graph.lookup(rewrite.model)->getFootprints().front().location];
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
    if (isDone)
      log.note(RewriteKind::PromotedLocation, rewrite.model);
    planErasure(rewrite, isDone);
  }
  plan.apply();
  return hasPromoted;
}

bool memssa::promoteLocations(MemorySSA &ssa, LoopNest &nest, RewriteLog log) {
  LoopEditor editor(ssa, nest);
  SmallVector<Rewrite, 0> rewrites;
  for (Promotion &plan : planPromotions(ssa, nest, editor, log)) {
    Rewrite &rewrite = rewrites.emplace_back(std::move(plan));
    rewrite.depth = nest.getLoops().getDepth(rewrite.header);
  }
  if (rewrites.empty())
    return false;

  bool hasChanged = editor.apply();
  MemorySSAUpdater(ssa).invalidate();
  DenseSet<Operation *> loads = surroundLoops(rewrites, editor);
  // This is part of each promotion, not a rewrite to skip or report.
  forwardLoads(ssa, RewriteLog(),
               [&](Operation *op) { return loads.contains(op); });
  return Finisher(ssa).run(rewrites, log) || hasChanged;
}
