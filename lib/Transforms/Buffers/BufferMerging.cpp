//===- BufferMerging.cpp - Put a buffer where it is copied to -------------===//
//
// A *temporary* is one life of a local object that nothing captures and that is
// copied as a whole into a *host*. Its accesses can use the host instead, and
// the copy can go, if nothing can tell that the host is written early. This
// makes a call, a linalg op or a loop write its result in place, and it merges
// two buffers whose lives meet only at the copy.
//
// The *anchor* is the last op that dominates the copy and all earlier accesses
// of the temporary. The host's address must be known there, and in the *window*
// from there to the copy nothing else may touch it.
//
// In one batch no object is both a temporary and a host, so a chain of N
// buffers takes log N batches.
//
//===----------------------------------------------------------------------===//

#include "Analysis/MemoryGraph/EffectReader.h"
#include "Analysis/MemoryGraph/Speculation.h"
#include "MergeWindow.h"
#include "Repointing.h"
#include "memssa/Dialect/DeclaredEffects.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::memssa;

namespace {
struct Merge {
  Operation *copy;
  ObjectId temporary;
  Operation *anchor;
  /// The ops that move to the anchor, in their new order.
  SetVector<Operation *> hoisted;
  std::unique_ptr<Repointing> accesses;
};

/// From the first copy to the last read of the merges in this batch whose
/// temporaries are read after their copies. The index does not know that those
/// reads are now of the host.
struct LateReads {
  bool reaches(const MergeWindow &window) const {
    return lastRead && !lastRead->isBefore(*window.accesses.begin);
  }

  const MemoryAccess *firstCopy = nullptr, *lastRead = nullptr;
};

class BufferMerger {
public:
  explicit BufferMerger(CopyBatch &batch)
      : batch(batch), graph(batch.graph), windows(batch) {}

  void run();

private:
  bool isCandidate(const Copy &copy);
  bool mayWriteEarly(const Copy &copy, const MergeWindow &window);
  bool isHostUnused(const Copy &copy, const MergeWindow &window);
  bool mayHostBeFreed(const Copy &copy);
  bool mayHostBeUnborn(const Copy &copy);
  std::optional<ObjectId> getViewedObject(Operation *op);
  bool hoist(Operation *op, const MergeWindow &window, Merge &merge);
  bool hoistOperand(Value value, const MergeWindow &window, Merge &merge);
  bool clearWindow(const Copy &copy, const MergeWindow &window, Merge &merge);
  bool repoint(const Copy &copy, const MergeWindow &window, Merge &merge);
  void plan(const Copy &copy);
  LateReads &getLateReads(const Copy &copy);
  bool mayClobberLateReads(const Copy &copy, const MergeWindow &window);
  void commit(const Copy &copy, const MergeWindow &window, Merge merge);

  CopyBatch &batch;
  MemoryGraph &graph;
  MergeWindowFinder windows;
  SmallVector<Merge, 0> merges;
  /// An object counts as a host if one of its views is hoisted.
  DenseSet<ObjectId> temporaries, hosts;
  /// The earliest anchor that each op is wanted at.
  DenseMap<Operation *, Operation *> destinations;
  /// The first access that may free each host on the heap, or null.
  DenseMap<ObjectId, const MemoryAccess *> firstFrees;
  /// The first op that begins the life of each host, or null.
  DenseMap<ObjectId, Operation *> firstStarts;
  /// The first access of each life that has been placed.
  DenseSet<std::pair<ObjectId, const MemoryAccess *>> placedRanges;
  /// For each isolated host, and for all others together.
  DenseMap<ObjectId, LateReads> lateReadsByHost;
  LateReads sharedLateReads;
};
} // namespace

bool BufferMerger::isCandidate(const Copy &copy) {
  ObjectId temporary = copy.source.bytes->object;
  ObjectId host = copy.target.bytes->object;
  // Writes to an unread global are dead, so it must stay unread:
  //   t = 1; use(t); unread = t;
  if (graph.getObject(host).isUnread)
    return false;
  return batch.isWhole(copy.source) && graph.getObject(temporary).origin &&
         temporary != host && batch.ssa.getAliasInfo().isIsolated(temporary) &&
         !hosts.contains(temporary) && !temporaries.contains(host);
}

/// Whether a path that misses the copy finds nothing of value in the host:
///   x = 1; t = 2; if (c) x = t; use(x);
bool BufferMerger::isHostUnused(const Copy &copy, const MergeWindow &window) {
  const AccessIndex::Entry *last = nullptr;
  for (const AccessIndex::Entry &entry :
       batch.getIndex().getEntries(copy.target.bytes->object)) {
    if (entry.access == copy.access)
      break;
    if (!leavesUndefined(*entry.access, *entry.footprint))
      return false;
    last = &entry;
  }
  // One in the window is hoisted.
  return last && windows.isInSameIteration(*last->access, copy) &&
         (!last->access->isBefore(*window.accesses.begin) ||
          batch.dominance.properlyDominates(last->access->getOp(),
                                            window.anchor));
}

/// Whether a path that misses the copy may have ended the life of the host:
///   if (c) free(x); t = 1; assert(!c); *x = t;
bool BufferMerger::mayHostBeFreed(const Copy &copy) {
  ObjectId host = copy.target.bytes->object;
  if (const Object &object = graph.getObject(host);
      object.kind == Object::Kind::Stack &&
      !batch.isStaticallyAllocated(object) &&
      batch.getIndex().mayMarkStack({object.origin, &graph.getEnd()}))
    return true;
  auto [known, isNew] = firstFrees.try_emplace(host);
  if (isNew) {
    // An op that frees its operand on some paths only "may write" it.
    auto mayFree = [&](const AccessIndex::Entry &entry) {
      return entry.access != graph.getObject(host).origin &&
             !isa_and_nonnull<LifeStartOpInterface>(entry.access->getOp()) &&
             !entry.footprint->isRead() &&
             (entry.access->isDiscard() ||
              (graph.getObject(host).kind == Object::Kind::Heap &&
               (!entry.access->isRemovable() ||
                isa<CallSiteOpInterface>(entry.access->getOp()))));
    };
    LiveRange entries = batch.getIndex().getEntries(host);
    if (const auto *first = llvm::find_if(entries, mayFree);
        first != entries.end())
      known->second = first->access;
  }
  const MemoryAccess *free = known->second;
  if (!free || free->isBefore(*copy.access))
    return free;
  const FlowGraph &flow = graph.getFlow();
  return !windows.isInSameIteration(*graph.getObject(host).origin, copy) &&
         flow.isInCycle(free->getSegment(),
                        flow[copy.access->getSegment()].outermost);
}

/// Whether a path that misses the copy may not have begun the life of the host:
///   if (c) lifetime.start(x); t = 1; assert(c); x = t;
bool BufferMerger::mayHostBeUnborn(const Copy &copy) {
  ObjectId host = copy.target.bytes->object;
  auto [known, isNew] = firstStarts.try_emplace(host);
  if (isNew)
    for (const AccessIndex::Entry &entry :
         llvm::reverse(batch.getIndex().getEntries(host)))
      if (isa<LifeStartOpInterface>(entry.access->getOp()))
        known->second = entry.access->getOp();
  // One in the window is hoisted.
  return known->second && !batch.dominance.properlyDominates(
                              known->second, copy.access->getOp());
}

/// If the copy may not run, its target may be no valid memory, and whoever gets
/// control instead may look at it:
///   t = 1; may_throw(); *out = t;
bool BufferMerger::mayWriteEarly(const Copy &copy, const MergeWindow &window) {
  if (window.isCopyCertain())
    return true;
  const Footprint &target = *copy.target.bytes;
  const Object &host = graph.getObject(target.object);
  if (!host.isLocal() || !allowsSpeculativeAccesses(graph) ||
      graph.getFlow()[copy.access->getSegment()].isConcurrent ||
      !batch.ssa.getAliasInfo().getReach(target.object, *copy.access).empty())
    return false;
  auto isFixed = [](const MemoryLocation &extent) {
    return extent.isDense() && extent.span.isFinite();
  };
  // A raw pointer from an allocator may be null.
  if ((host.kind == Object::Kind::Heap &&
       !isa<MemRefType>(host.root.getType())) ||
      (host.origin && (mayHostBeFreed(copy) || mayHostBeUnborn(copy))))
    return false;
  bool isInBounds =
      isFixed(host.extent) &&
      isFixed(graph.getObject(copy.source.bytes->object).extent) &&
      target.location.base == host.extent.base &&
      graph.getShapes().getRuns(target.location) &&
      host.extent.span.contains(target.location.span);
  return isInBounds && isNeverPoison(graph, copy.target.pointer) &&
         (!window.mayBranchAway || isHostUnused(copy, window));
}

std::optional<ObjectId> BufferMerger::getViewedObject(Operation *op) {
  if (!isa<RebaseOpInterface>(op))
    return std::nullopt;
  return graph.getAddresses().getObjectId(op->getResult(0));
}

/// Plans to compute `value` before the anchor.
bool BufferMerger::hoistOperand(Value value, const MergeWindow &window,
                                Merge &merge) {
  auto isAvailable = [&](Value operand) {
    return merge.hoisted.contains(operand.getDefiningOp()) ||
           batch.dominance.properlyDominates(operand, window.anchor);
  };
  SmallVector<Value> stack{value};
  while (!stack.empty()) {
    if (isAvailable(stack.back())) {
      stack.pop_back();
      continue;
    }

    Operation *op = stack.back().getDefiningOp();
    if (!op || op->getNumRegions() != 0 || !isPure(op) || isPinned(op) ||
        graph.lookup(op) || !(window.isCopyCertain() || isSafeToSpeculate(op)))
      return false;
    // A view of a temporary stays, as its clone is to stand beside it:
    //   v = t[0:n]; use(v); out[dim(v):] = t;
    if (std::optional<ObjectId> viewed = getViewedObject(op);
        viewed && (viewed == merge.temporary || temporaries.contains(*viewed)))
      return false;
    auto missing = llvm::find_if_not(op->getOperands(), isAvailable);
    if (missing == op->operand_end())
      merge.hoisted.insert(op);
    else
      stack.push_back(*missing);
  }
  return true;
}

bool BufferMerger::hoist(Operation *op, const MergeWindow &window,
                         Merge &merge) {
  bool isMovable = true;
  auto hoistOperands = [&](Operation *user) {
    for (Value operand : user->getOperands())
      if (!op->isAncestor(operand.getParentBlock()->getParentOp()))
        isMovable = isMovable && hoistOperand(operand, window, merge);
    return true;
  };
  hoistOperands(op);
  forEachNestedOp(op, hoistOperands);
  merge.hoisted.insert(op);
  return isMovable;
}

/// Whether nothing in the window touches the host, once its allocation and what
/// initialises it have moved to the anchor:
///   produce(t); padded = alloc(); fill(padded); copy(padded[1:-1], t);
bool BufferMerger::clearWindow(const Copy &copy, const MergeWindow &window,
                               Merge &merge) {
  AccessIndex &index = batch.getIndex();
  const Footprint &target = *copy.target.bytes;
  if (index.mayTouchByAlias(target, window.accesses))
    return false;
  const AccessIndex::Entry *last = index.findLastNamed(target, window.accesses);
  if (!last)
    return true;

  const Object &host = graph.getObject(target.object);
  for (const auto &[access, footprint] :
       ArrayRef(index.getEntries(target.object, window.accesses).begin(),
                last + 1)) {
    Window passed{window.accesses.begin, access};
    if (!access->isRemovable() || access->isAtomic() ||
        access->may(Behavior::ReadsShared) ||
        access->getFootprints().size() != 1 || footprint->isRead() ||
        access->getOp()->getBlock() != window.anchor->getBlock() ||
        (footprint->isStore() && !window.isCopyCertain()) ||
        (access->isAllocation() && !batch.isStaticallyAllocated(host) &&
         index.mayMarkStack(passed)) ||
        index.mayTouchByAlias(*footprint, passed) ||
        !hoist(access->getOp(), window, merge))
      return false;
  }
  return true;
}

bool BufferMerger::repoint(const Copy &copy, const MergeWindow &window,
                           Merge &merge) {
  merge.accesses =
      std::make_unique<Repointing>(batch, copy, copy.source, copy.target,
                                   window.anchor, window.isCopyCertain());
  // A callee that may write it may free it, on a path that misses the copy.
  bool mayBeFreed =
      !window.isCopyCertain() &&
      graph.getObject(copy.source.bytes->object).kind == Object::Kind::Heap;
  for (const MemoryAccess *access : window.users) {
    std::optional<Repointing::Uses> uses = merge.accesses->check(*access);
    if (!uses || (uses->needs.seesObject && mayBeFreed) ||
        (copy.access->isBefore(*access) &&
         !batch.isUnchanged(copy, copy.target, *access, uses->needs.isByValue)))
      return false;
    merge.accesses->add(*uses);
  }
  return true;
}

LateReads &BufferMerger::getLateReads(const Copy &copy) {
  ObjectId host = copy.target.bytes->object;
  return batch.ssa.getAliasInfo().isIsolated(host) ? lateReadsByHost[host]
                                                   : sharedLateReads;
}

/// a = 1; x = a; b = 2; use(a); x = b;
bool BufferMerger::mayClobberLateReads(const Copy &copy,
                                       const MergeWindow &window) {
  const LateReads &lateReads = getLateReads(copy);
  Window since{lateReads.firstCopy, copy.access};
  AccessIndex &index = batch.getIndex();
  return lateReads.reaches(window) &&
         (index.findLastNamed(*copy.target.bytes, window.accesses) ||
          index.findLastNamed(*copy.target.bytes, since) ||
          index.mayTouchByAlias(*copy.target.bytes, since));
}

void BufferMerger::plan(const Copy &copy) {
  std::optional<MergeWindow> window = windows.find(copy);
  if (!window ||
      placedRanges.contains({copy.source.bytes->object, window->users.front()}))
    return;
  Merge merge{copy.op, copy.source.bytes->object, window->anchor, {}, nullptr};
  if (!mayClobberLateReads(copy, *window) && mayWriteEarly(copy, *window) &&
      clearWindow(copy, *window, merge) &&
      hoistOperand(copy.target.pointer, *window, merge) &&
      repoint(copy, *window, merge) &&
      batch.log.allows(RewriteKind::MergedBuffer, copy.op))
    commit(copy, *window, std::move(merge));
}

void BufferMerger::commit(const Copy &copy, const MergeWindow &window,
                          Merge merge) {
  if (const MemoryAccess *last = window.users.back();
      copy.access->isBefore(*last)) {
    LateReads &lateReads = getLateReads(copy);
    if (!lateReads.firstCopy)
      lateReads = {copy.access, last};
    else if (lateReads.lastRead->isBefore(*last))
      lateReads.lastRead = last;
  }
  placedRanges.insert({copy.source.bytes->object, window.users.front()});
  temporaries.insert(copy.source.bytes->object);
  hosts.insert(copy.target.bytes->object);
  for (Operation *op : merge.hoisted) {
    if (std::optional<ObjectId> viewed = getViewedObject(op))
      hosts.insert(*viewed);
    Operation *&anchor = destinations[op];
    if (!anchor || batch.dominance.properlyDominates(merge.anchor, anchor))
      anchor = merge.anchor;
  }
  merges.push_back(std::move(merge));
}

void BufferMerger::run() {
  for (const Copy &copy : batch.getCopies())
    if (isCandidate(copy))
      plan(copy);

  for (const Merge &merge : merges) {
    for (Operation *op : merge.hoisted) {
      if (Operation *&anchor = destinations[op]; anchor == merge.anchor)
        op->moveBefore(std::exchange(anchor, nullptr));
    }
  }
  for (const Merge &merge : merges) {
    merge.accesses->apply();
    batch.erase(merge.copy);
  }
}

void memssa::mergeBuffers(CopyBatch &batch) { BufferMerger(batch).run(); }
