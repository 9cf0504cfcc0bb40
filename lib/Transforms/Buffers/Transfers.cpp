//===- Transfers.cpp - Fills and copies that a device runs ----------------===//
//
// A token is defined before it is used, so work can wait only for earlier ops.
// Unless accesses race, they therefore give the same result as in the order of
// their ops, and the scan takes them in that order. It looks no further than a
// segment, and forgets all at an op that does more than access its operands.
//
//===----------------------------------------------------------------------===//

#include "Transfers.h"

#include "Transforms/Profitability.h"
#include "Transforms/Utils/BatchRewriter.h"
#include "memssa/Dialect/DeclaredEffects.h"
#include "llvm/ADT/IntEqClasses.h"

using namespace mlir;
using namespace mlir::memssa;

namespace {
/// An access, with what its work does if it hands any to a device.
struct TransferStep {
  /// Whether it can go without taking a wait with it.
  bool isErasable() const {
    return target && work->dependencies.size() == (work->token ? 1 : 0);
  }

  const MemoryAccess *access = nullptr;
  std::optional<QueuedWork> work;
  SmallVector<Footprint, 2> footprints;
  /// For a transfer, whose write is its last footprint. A fill has no source.
  OpOperand *source = nullptr, *target = nullptr;
  /// It may access more than its footprints.
  bool isOpaque = false;
  /// Each access after it waits for it, up to one for which the host waits.
  bool isAwaited = false;
};

/// The last step that may have read each object, or written it.
class LastTouches {
public:
  explicit LastTouches(AliasInfo &aliases) : aliases(aliases) {}

  void addAll(unsigned step) { byClass.fill(step); }
  void add(ObjectId object, const MemoryAccess &access, unsigned step) {
    byObject[object] = step;
    Reach reach = aliases.getReach(object, access);
    for (auto [index, last] : llvm::enumerate(byClass))
      if (auto aliasClass = static_cast<AliasClass>(index);
          reach.inGroup != Reach::InGroup::Nothing ||
          reach.classes.contains(aliasClass) ||
          reach.capturedIn.contains(aliasClass))
        last = step;
  }
  unsigned get(ObjectId object) const {
    return std::max(byObject.lookup(object),
                    byClass[static_cast<unsigned>(aliases.getClass(object))]);
  }

private:
  AliasInfo &aliases;
  DenseMap<ObjectId, unsigned> byObject;
  std::array<unsigned, kNumAliasClasses> byClass{};
};

/// Which steps have ended when the latest one starts. Steps are in one class if
/// one token stands for the end of them all. That of step 0 has ended.
class TokenOrder {
public:
  explicit TokenOrder(size_t numSteps) : classes(numSteps) {}

  /// Only the first use of a token inherits its class, so that the two sides of
  /// a fork stay apart: t = memset(a); u = memset(b) [t]; memset(b) [t];
  void start(unsigned step, const std::optional<QueuedWork> &work) {
    latest = step;
    if (!work)
      return;
    for (Value token : work->dependencies)
      if (unsigned earlier = std::exchange(producers[token], 0))
        classes.join(earlier, step);
    if (work->token)
      producers[work->token] = step;
    else
      classes.join(0, step);
  }
  bool hasEnded(unsigned step) {
    unsigned leader = classes.findLeader(step);
    // This shortens the path to the leader.
    classes.join(leader, step);
    return leader == 0 || leader == classes.findLeader(latest);
  }

private:
  llvm::IntEqClasses classes;
  DenseMap<Value, unsigned> producers;
  unsigned latest = 0;
};
} // namespace

static Footprint resolveWork(MemoryGraph &graph, const Effect &effect) {
  AddressTable &addresses = graph.getAddresses();
  Target target = addresses.resolve(effect.place);
  Footprint bytes;
  bytes.location = target.location;
  bytes.bounds = target.bounds;
  bytes.object = addresses.getBase(target.location.base).object;
  // A pointer that is not the root need not end the root's object.
  bool isCertain =
      effect.kind == Effect::Kind::Discard
          ? effect.place.pointer->get() == graph.getObject(bytes.object).root
          : target.isExact || effect.kind == Effect::Kind::Read;
  bytes.kind = isCertain ? effect.kind : Effect::Kind::MayWrite;
  return bytes;
}

static TransferStep describeStep(MemoryGraph &graph,
                                 const MemoryAccess &access) {
  TransferStep step;
  step.access = &access;
  Operation *op = access.getOp();
  Effects effects;
  if (auto model = dyn_cast_if_present<AccessOpInterface>(op);
      model && !isPinned(op))
    step.work =
        model.describeQueuedWork(graph.getModels().getLayout(), effects);
  if (!step.work) {
    llvm::append_range(step.footprints, access.getFootprints());
    step.isOpaque = access.getBehavior() != Behavior::None ||
                    access.isAtomic() || access.isExit();
    return step;
  }
  step.isOpaque = effects.behavior != Behavior::None;
  for (const Effect &effect : effects.list) {
    step.footprints.push_back(resolveWork(graph, effect));
    if (step.footprints.back().kind != Effect::Kind::Write)
      continue;
    step.target = effect.place.pointer;
    if (effect.contents == Contents::Copy)
      step.source = effects.list.front().place.pointer;
  }
  return step;
}

/// The accesses in order, with an opaque step before each segment.
static SmallVector<TransferStep, 0> getTransferSteps(MemoryGraph &graph) {
  SmallVector<TransferStep, 0> steps;
  for (SegmentId id : llvm::seq(graph.getFlow().size())) {
    steps.emplace_back().isOpaque = true;
    for (const MemoryAccess &access : graph.getAccesses(id))
      steps.push_back(describeStep(graph, access));
  }
  const TransferStep *next = nullptr;
  for (TransferStep &step : llvm::reverse(steps)) {
    step.isAwaited =
        step.work &&
        (!step.work->token ||
         (next && next->isAwaited &&
          llvm::is_contained(next->work->dependencies, step.work->token)));
    next = &step;
  }
  return steps;
}

static void eraseTransfers(BatchRewriter &rewriter,
                           ArrayRef<const TransferStep *> steps) {
  SmallVector<Operation *> ops;
  for (const TransferStep *step : steps)
    ops.push_back(step->access->getOp());
  for (const TransferStep *step : steps)
    if (Value token = step->work->token)
      rewriter.replaceAllUsesWith(token, step->work->dependencies.front());
  rewriter.erase(ops);
}

bool memssa::eraseDeadTransfers(MemorySSA &ssa, RewriteLog log) {
  MemoryGraph &graph = ssa.getGraph();
  if (!graph.hasTransfers())
    return false;
  AliasInfo &aliases = ssa.getAliasInfo();
  SmallVector<TransferStep, 0> steps = getTransferSteps(graph);
  TokenOrder order(steps.size());
  LastTouches reads(aliases);
  DenseMap<ObjectId, unsigned> lastTransfers;
  SmallVector<const TransferStep *> dead;
  for (auto [now, step] : llvm::enumerate(steps)) {
    order.start(now, step.work);
    if (step.isOpaque) {
      reads.addAll(now);
      continue;
    }
    for (const Footprint &bytes : step.footprints)
      if (bytes.isRead())
        reads.add(bytes.object, *step.access, now);
    for (const Footprint &bytes : step.footprints) {
      unsigned then = lastTransfers.lookup(bytes.object);
      // An op that does not wait for the transfer may run before it:
      //   t = memset(a) [s]; memset(a) [other]; wait [t]; use(a);
      if (!then || bytes.isRead() || bytes.kind == Effect::Kind::MayWrite ||
          reads.get(bytes.object) > then || !order.hasEnded(then) ||
          !aliases.covers(bytes, steps[then].footprints.back()))
        continue;
      lastTransfers.erase(bytes.object);
      StringRef role =
          bytes.kind == Effect::Kind::Write ? "OverwrittenBy" : "EndOfLife";
      if (log.allows(RewriteKind::DeadWrite, steps[then].access->getOp(),
                     {{role, step.access->getOp()}}))
        dead.push_back(&steps[then]);
    }
    if (step.isErasable() && step.work->token)
      lastTransfers[step.footprints.back().object] = now;
  }
  if (dead.empty())
    return false;
  BatchRewriter rewriter(ssa);
  eraseTransfers(rewriter, dead);
  return true;
}

bool memssa::shortenRoundTrips(MemorySSA &ssa, RewriteLog log) {
  MemoryGraph &graph = ssa.getGraph();
  if (!graph.hasTransfers())
    return false;
  SmallVector<TransferStep, 0> steps = getTransferSteps(graph);
  TokenOrder order(steps.size());
  LastTouches writes(ssa.getAliasInfo());
  Profitability profit(graph, log);
  DenseMap<Value, unsigned> lastCopies;
  SmallVector<const TransferStep *> redundant;
  SmallVector<std::pair<OpOperand *, Value>> redirected;
  for (auto [now, step] : llvm::enumerate(steps)) {
    order.start(now, step.work);
    if (step.isOpaque) {
      writes.addAll(now);
      continue;
    }
    unsigned then = step.source ? lastCopies.lookup(step.source->get()) : 0;
    const TransferStep &first = steps[then];
    // The first copy's own write counts against its source, which it may
    // overlap.
    auto isSourceUnchanged = [&] {
      return writes.get(first.footprints.front().object) < then;
    };
    bool isRoundTrip = then && order.hasEnded(then) && isSourceUnchanged() &&
                       writes.get(first.footprints.back().object) == then;
    for (const Footprint &bytes : step.footprints)
      if (!bytes.isRead())
        writes.add(bytes.object, *step.access, now);
    if (step.source)
      lastCopies[step.target->get()] = now;
    if (!isRoundTrip)
      continue;

    Operation *op = step.access->getOp(), *firstOp = first.access->getOp();
    Value source = first.source->get();
    auto getShape = [](Value memref) {
      return cast<ShapedType>(memref.getType()).getShape();
    };
    if (source == step.target->get()) {
      if (step.isErasable() &&
          log.allows(RewriteKind::RedundantWrite, op, {{"Copy", firstOp}}))
        redundant.push_back(&step);
      continue;
    }
    // The source must also stay as it is until the second copy has ended:
    //   copy(h, d); t = copy(e, h) [s]; dealloc(d); wait [t];
    if (step.isAwaited && isSourceUnchanged() &&
        getShape(source) == getShape(step.source->get()) &&
        profit.shouldSkipStop(firstOp, op, first.footprints.front().object,
                              first.footprints.back().object) &&
        log.allows(RewriteKind::RedirectedRead, op, {{"Copy", firstOp}}))
      redirected.emplace_back(step.source, source);
  }
  if (redundant.empty() && redirected.empty())
    return false;
  BatchRewriter rewriter(ssa);
  for (std::pair<OpOperand *, Value> read : redirected)
    rewriter.modifyOpInPlace(read.first->getOwner(),
                             [&] { read.first->set(read.second); });
  eraseTransfers(rewriter, redundant);
  return true;
}
