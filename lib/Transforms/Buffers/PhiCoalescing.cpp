//===- PhiCoalescing.cpp - Buffers that control flow passes on ------------===//
//
// A *web* is the memrefs that branches and loops pass into each other: their
// results, their iteration arguments, and the plain allocations that flow into
// those. If no member is live where one of the allocations is born, then only
// one buffer of the web is ever live, and one allocation can stand for all.
// Where the new buffer of an iteration does interfere with the one before, it
// stays apart and is copied on the edge. BufferRotation.cpp then removes that
// copy.
//
//===----------------------------------------------------------------------===//

#include "Reuse.h"

#include "Ownership.h"
#include "Renaming.h"
#include "Transforms/Optimizations.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/ShapedOpInterfaces.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::memssa;

namespace {
class Web {
public:
  Web(MemorySSA &ssa, const CarriedValue &start, Profitability &profit);

  bool plan();
  ArrayRef<Operation *> getErasedOps() const {
    return ownership ? ownership->getOps() : ArrayRef<Operation *>();
  }
  /// Adds to `carriers` the ops that it leaves carrying for nobody.
  void share(BatchRewriter &rewriter, SetVector<Operation *> &carriers);
  bool needsCopies() const { return !apart.empty(); }

  SmallVector<CarriedValue, 1> carried;

private:
  bool findBounds();
  bool haveOneShape();
  bool canRedoOwnership();
  bool canKeepOuterEnds();
  Operation *findBirth(const BufferUses &member);
  void markBirths();
  bool isBornInPlace(Operation *op, Value from, Value to);
  bool meetsBirth(const BufferUses &member, OpOperand &use);
  SmallVector<Value> findInterfering();
  void setApart(ArrayRef<Value> interfering);
  bool paysToHold(Operation *from, Operation *to);
  bool paysToShare();
  bool paysToRotate();
  void eraseNeedless(BatchRewriter &rewriter, Value buffer,
                     SetVector<Operation *> &carriers);

  Operation *findInTop(Operation *op) const {
    return end->getBlock()->findAncestorOpInBlock(*op);
  }
  bool isAfter(Operation *point, Operation *op) const {
    op = findInTop(op);
    return !op || order.isBeforeInBlock(point, op);
  }
  bool isCarried(const BufferUses &member, OpOperand &use) const {
    return use.get() == member.root && CarriedValue::get(flow, use);
  }

  MemoryGraph &graph;
  const FlowGraph &flow;
  OperationOrder &order;
  Profitability &profit;
  SmallVector<BufferUses, 0> members;
  SmallVector<RepointOpInterface> allocations;
  /// Some source is no member, as an argument of the function is not.
  bool hasForeign = false;
  /// Some member has a free.
  bool isFreed = false;
  /// The ops of the outermost block that hold the first and the last member,
  /// and the one up to which the shared buffer is held for certain.
  Operation *begin = nullptr, *end = nullptr, *last = nullptr;
  /// If set, all frees go, and unless `isReturned` a new one follows `last`.
  std::optional<OwnershipLogic> ownership;
  bool isReturned = false;
  /// The ops that go, whose uses keep no member alive.
  SetVector<Operation *> gone;
  /// The copies that would be of a buffer onto itself.
  SetVector<Operation *> copies;

  /// The allocations that stay apart, each with the op that yields it.
  llvm::MapVector<Value, Operation *> apart;

  /// The allocations that are born at each op, and that op for each of them.
  DenseMap<Operation *, SmallVector<Value, 1>> bornAt;
  DenseMap<Value, Operation *> births;
  /// The ops with a birth in their regions.
  DenseSet<Operation *> holders;
  /// The ops of both kinds, in order.
  DenseMap<Block *, SmallVector<Operation *>> marks;
};
} // namespace

Web::Web(MemorySSA &ssa, const CarriedValue &start, Profitability &profit)
    : graph(ssa.getGraph()), flow(graph.getFlow()), order(flow.getOrder()),
      profit(profit) {
  DenseSet<Value> seen;
  auto addCarried = [&](const std::optional<CarriedValue> &value) {
    if (value && seen.insert(value->targets.front()).second)
      carried.push_back(*value);
    return value.has_value();
  };
  auto addMember = [&](Value value) {
    for (OpOperand *use : members.emplace_back(graph, value).escapes)
      if (use->get() == value)
        addCarried(CarriedValue::get(flow, *use));
    isFreed |= !members.back().frees.empty();
  };
  addCarried(start);
  for (size_t next = 0; next < carried.size(); ++next) {
    CarriedValue value = carried[next];
    llvm::for_each(value.targets, addMember);
    for (OpOperand *use : value.sources) {
      Value source = use->get();
      if (addCarried(CarriedValue::get(flow, source)))
        continue;
      if (RepointOpInterface op = getPlainAllocation(ssa, source); !op) {
        hasForeign = true;
      } else if (seen.insert(source).second) {
        addMember(source);
        allocations.push_back(op);
      }
    }
  }
}

/// Whether one allocation at `begin` could stand for all.
bool Web::findBounds() {
  auto getDefiner = [](const BufferUses &member) {
    Operation *op = member.root.getDefiningOp();
    return op ? op : Value(member.root).getParentBlock()->getParentOp();
  };
  Block *top = getDefiner(members.front())->getBlock();
  for (BufferUses &member : members)
    if (getDefiner(member)->getParentRegion()->isProperAncestor(
            top->getParent()))
      top = getDefiner(member)->getBlock();
  for (BufferUses &member : members) {
    Operation *op = top->findAncestorOpInBlock(*getDefiner(member));
    if (!op)
      return false;
    begin = begin && order.isBeforeInBlock(begin, op) ? begin : op;
    last = end = end && order.isBeforeInBlock(op, end) ? end : op;
  }
  return haveOneShape();
}

/// Whether all allocations are as large as the first, whose sizes are known at
/// `begin`. One that takes its sizes from a member is, if those before it are.
bool Web::haveOneShape() {
  auto isKnown = [&](Operation *op) {
    return llvm::all_of(op->getOperands(), [&](Value size) {
      return !hasForeign && graph.getDominance().isAvailable(size, begin);
    });
  };
  auto *known = llvm::find_if(allocations, isKnown);
  if (known == allocations.end())
    return false;
  std::rotate(allocations.begin(), known, std::next(known));
  Operation *host = allocations.front();
  auto type = cast<MemRefType>(host->getResult(0).getType());

  DenseSet<Value> roots;
  for (const BufferUses &member : members)
    roots.insert(member.root);
  auto isSameSize = [&](OpOperand &size) {
    unsigned index = size.getOperandNumber();
    auto measure = size.get().getDefiningOp<ShapedDimOpInterface>();
    if (!measure || !roots.contains(measure.getShapedValue()))
      return size.get() == host->getOperand(index);
    std::optional<int64_t> dimension =
        getConstantIntValue(measure.getDimension());
    return dimension && uint64_t(*dimension) < uint64_t(type.getRank()) &&
           type.isDynamicDim(*dimension) &&
           type.getDynamicDimIndex(*dimension) == index;
  };
  return llvm::all_of(allocations, [&](Operation *op) {
    return op->getName() == host->getName() &&
           op->getResult(0).getType() == type &&
           llvm::all_of(op->getOpOperands(), isSameSize);
  });
}

/// Whether nobody else can free a member or use it later, but for the caller
/// that it is returned to. Then it does not matter how the members were freed.
/// An op that is handed one may free it on the paths that have no free:
///   keepOrFree(r, c); if (!c) free(r);
bool Web::canRedoOwnership() {
  if (hasForeign || !isFreed)
    return false;
  OwnershipLogic logic(graph, members);
  Operation *lastUse = end;
  auto extend = [&](OpOperand *use) {
    if (isAfter(lastUse, use->getOwner()))
      lastUse = findInTop(use->getOwner());
    return lastUse && lastUse->getNextNode();
  };
  for (const BufferUses &member : members) {
    if (!llvm::all_of(member.accesses, extend))
      return false;
    for (OpOperand *use : member.escapes) {
      const MemoryAccess *access = graph.lookup(use->getOwner());
      if (access && access->isReturn() &&
          use->getOwner()->getBlock() == end->getBlock())
        isReturned = true;
      else if (!isCarried(member, *use) && !logic.add(*use))
        return false;
    }
  }
  last = isReturned ? end->getBlock()->back().getPrevNode() : lastUse;
  gone.insert_range(logic.getOps());
  for (const BufferUses &member : members)
    for (OpOperand *free : member.frees)
      gone.insert(free->getOwner());
  ownership.emplace(std::move(logic));
  return true;
}

/// Whether the one buffer is freed, or handed on, exactly where the last of the
/// old ones was. Each member may name it there, but none may earlier:
///   for (..) { t = alloc(); f(t); keep(t); yield t; }
bool Web::canKeepOuterEnds() {
  bool hasOuterEnd = false, hasCertainEnd = false;
  // r = c ? (free(a), a) : b; keep(r); if (!c) free(r);
  auto addOuterEnd = [&](OpOperand *use, bool takesOwnership) {
    hasOuterEnd = true;
    hasCertainEnd |=
        takesOwnership && use->getOwner()->getBlock() == end->getBlock();
  };
  for (const BufferUses &member : members) {
    for (OpOperand *use : member.escapes) {
      if (isCarried(member, *use))
        continue;
      if (!isAfter(end, use->getOwner()))
        return false;
      addOuterEnd(use, use->getOwner()->hasTrait<OpTrait::ReturnLike>());
    }
    for (OpOperand *use : member.frees) {
      if (isAfter(end, use->getOwner()))
        addOuterEnd(use, /*takesOwnership=*/true);
      else
        gone.insert(use->getOwner());
    }
  }
  // The owner of a foreign buffer would have to tell it from the shared one.
  return hasForeign ? !hasOuterEnd && gone.empty()
                    : hasCertainEnd || gone.empty();
}

/// The first use of an allocation, looking into a branch that has all of them
/// on one side.
Operation *Web::findBirth(const BufferUses &member) {
  auto uses = llvm::concat<OpOperand *const>(member.accesses, member.escapes,
                                             member.frees);
  for (Operation *birth = member.getFirst(order);;) {
    if (!isSimpleBranch(flow, birth))
      return birth;
    Operation *first = nullptr;
    for (OpOperand *use : uses) {
      Operation *op = use->getOwner();
      while (op && op->getParentOp() != birth)
        op = op->getParentOp();
      if (!op || (first && first->getBlock() != op->getBlock()))
        return birth;
      first = first && order.isBeforeInBlock(first, op) ? first : op;
    }
    birth = first;
  }
}

void Web::markBirths() {
  bornAt.clear();
  holders.clear();
  marks.clear();
  copies.clear();
  for (const BufferUses &member : members) {
    if (CarriedValue::get(flow, member.root))
      continue;
    Operation *op = births[member.root] =
        apart.contains(member.root) ? apart[member.root] : findBirth(member);
    bornAt[op].push_back(member.root);
    marks[op->getBlock()].push_back(op);
    while (op->getBlock() != end->getBlock() &&
           holders.insert(op = op->getParentOp()).second)
      marks[op->getBlock()].push_back(op);
  }
  for (auto &[block, ops] : marks)
    llvm::sort(ops, [&](Operation *a, Operation *b) {
      return order.isBeforeInBlock(a, b);
    });
}

/// Whether `op`, the first user of `to`, works as well if that is `from`.
bool Web::isBornInPlace(Operation *op, Value from, Value to) {
  const MemoryAccess *access = graph.lookup(op);
  std::optional<Copy> copy = access ? Copy::get(*access) : std::nullopt;
  if (!copy || hasForeign || copy->source.pointer != from ||
      copy->target.pointer != to)
    return updatesInPlace(graph, profit, op, from, to);
  copies.insert(op);
  return true;
}

/// Whether an allocation may be born on the way from `member` to `use`.
bool Web::meetsBirth(const BufferUses &member, OpOperand &use) {
  Value value = member.root;
  Operation *birth = births.lookup(value);
  Operation *start = birth ? birth : value.getDefiningOp();
  Block *home = birth ? birth->getBlock() : value.getParentBlock();
  for (Operation *op = use.getOwner();; op = op->getParentOp()) {
    bool isNested = op != use.getOwner();
    for (Value born : bornAt.lookup(op))
      if (born != value &&
          (isNested || op == birth || !isBornInPlace(op, value, born)))
        return true;
    // A birth anywhere in a loop comes before the use in the next iteration,
    // and one in another block may.
    if (isNested && holders.contains(op) && !isSimpleBranch(flow, op))
      return true;
    bool isHome = op->getBlock() == home;
    ArrayRef<Operation *> all = marks[op->getBlock()];
    const auto *after = llvm::partition_point(all, [&](Operation *other) {
      return order.isBeforeInBlock(other, op);
    });
    if (Operation *mark = after != all.begin() ? after[-1] : nullptr;
        mark && (!isHome || !start || order.isBeforeInBlock(start, mark) ||
                 (mark == birth && holders.contains(birth))))
      return true;
    // A use in another block of the region comes after all births, and so does
    // only a result of `end`.
    if (isHome || op->getParentRegion() == home->getParent())
      return !isHome && (start != end || (birth && holders.contains(birth)));
  }
}

SmallVector<Value> Web::findInterfering() {
  markBirths();
  SmallVector<Value> interfering;
  for (const BufferUses &member : members)
    if (!apart.contains(member.root) &&
        llvm::any_of(llvm::concat<OpOperand *const>(
                         member.accesses, member.escapes, member.frees),
                     [&](OpOperand *use) {
                       return !gone.contains(use->getOwner()) &&
                              meetsBirth(member, *use);
                     }))
      interfering.push_back(member.root);
  return interfering;
}

/// Sets apart the buffers that a loop makes only to yield them, while the one
/// that it has been passed is still live.
void Web::setApart(ArrayRef<Value> interfering) {
  DenseSet<Block *> bodies;
  for (Value value : interfering)
    if (isa<BlockArgument>(value))
      bodies.insert(value.getParentBlock());
  for (const BufferUses &member : members) {
    Operation *op = member.root.getDefiningOp();
    if (!births.contains(member.root) || !bodies.contains(op->getBlock()) ||
        !findOutermostLoop(flow, op, end->getBlock()))
      continue;
    auto escapes =
        llvm::filter_to_vector<1>(member.escapes, [&](OpOperand *use) {
          return !gone.contains(use->getOwner());
        });
    // Two would both be copied onto the one buffer: yield f(a), g(a);
    if (escapes.size() == 1 &&
        escapes[0]->getOwner() == &op->getBlock()->back() &&
        bodies.erase(op->getBlock()))
      apart[member.root] = escapes[0]->getOwner();
  }
}

bool Web::paysToHold(Operation *from, Operation *to) {
  auto buffers =
      llvm::to_vector_of<const BufferUses *>(llvm::make_pointer_range(members));
  if (ownership)
    llvm::append_range(buffers,
                       llvm::make_pointer_range(ownership->getScratch()));
  return profit.shouldHold(from, to, buffers);
}

bool Web::paysToShare() {
  if (!llvm::is_contained(allocations, begin))
    return paysToHold(begin, last);
  // A buffer that comes first is held anyway until a free may reach it. If one
  // names it after the end, those before are for other buffers.
  Operation *from = nullptr;
  bool isFreedLast = false;
  for (const BufferUses &member : members)
    for (OpOperand *free : member.frees) {
      Operation *op = findInTop(free->getOwner());
      isFreedLast |= member.root.getDefiningOp() == begin &&
                     isAfter(end, free->getOwner());
      if (op && (!from || order.isBeforeInBlock(op, from)))
        from = op;
    }
  if (isFreedLast)
    from = isReturned ? nullptr : end->getNextNode();
  return !from || paysToHold(from, last);
}

/// The copies must be sure to go.
bool Web::paysToRotate() {
  Operation *loop = findInTop(apart.front().second);
  // Without frees, the second buffer lasts as long as the first.
  Operation *until = loop;
  for (const BufferUses &member : members)
    for (OpOperand *use : llvm::concat<OpOperand *const>(
             member.accesses, member.escapes, member.frees)) {
      if (!findInTop(use->getOwner()))
        return false;
      if (!isFreed && isAfter(until, use->getOwner()))
        until = findInTop(use->getOwner());
    }
  return apart.size() < Renaming::kMaxNames &&
         !apart.contains(allocations.front()->getResult(0)) &&
         llvm::all_of(
             apart,
             [&](const auto &entry) {
               return findInTop(entry.second) == loop;
             }) &&
         paysToHold(loop, until);
}

bool Web::plan() {
  if (allocations.empty() || !findBounds() ||
      !(canRedoOwnership() || canKeepOuterEnds()))
    return false;
  // With a foreign source the results stay, and only a loop gains.
  if (hasForeign && llvm::none_of(allocations, [&](Operation *op) {
        return flow.getInnermostCycle(flow.getSegment(op)) !=
               flow.getInnermostCycle(flow.getSegment(begin));
      }))
    return false;
  SmallVector<Value> interfering = findInterfering();
  if (!interfering.empty() && !hasForeign) {
    setApart(interfering);
    interfering = findInterfering();
  }
  // r = address(old) != address(new) ? clone(new) : old;
  if (ownership && !llvm::all_of(ownership->getCopies(), [&](Operation *op) {
        return copies.contains(op);
      }))
    return false;
  return interfering.empty() && paysToShare() &&
         (apart.empty() || paysToRotate());
}

/// Leaves only those frees and copies that `buffer` needs, which stands for the
/// members.
void Web::eraseNeedless(BatchRewriter &rewriter, Value buffer,
                        SetVector<Operation *> &carriers) {
  if (ownership && !isReturned) {
    rewriter.setInsertionPointAfter(last);
    allocations.front().createFree(rewriter, buffer);
  }
  if (ownership)
    ownership->erase(rewriter, allocations.front(), carriers);
  else
    for (Operation *free : gone)
      rewriter.eraseOp(free);
  for (Operation *copy : copies)
    rewriter.eraseOp(copy);
}

void Web::share(BatchRewriter &rewriter, SetVector<Operation *> &carriers) {
  RepointOpInterface host = allocations.front();
  if (host != begin)
    rewriter.moveOpBefore(host, begin);
  eraseNeedless(rewriter, host->getResult(0), carriers);
  for (RepointOpInterface guest : llvm::drop_begin(allocations)) {
    Operation *yield = apart.lookup(guest->getResult(0));
    if (!yield) {
      joinAllocations(rewriter, host, guest);
      continue;
    }
    // Its own sizes may be those of a member.
    rewriter.setInsertionPoint(guest);
    auto twin = cast<RepointOpInterface>(rewriter.clone(*host));
    joinAllocations(rewriter, twin, guest);
    if (twin.getObjectAlignment() > host.getObjectAlignment())
      host.raiseAlignment(*twin.getObjectAlignment());
    rewriter.setInsertionPoint(yield);
    host.createCopy(rewriter, twin->getResult(0), host->getResult(0));
    if (isFreed)
      host.createFree(rewriter, twin->getResult(0));
  }
  if (hasForeign)
    return;
  for (const CarriedValue &value : carried) {
    carriers.insert(value.op);
    for (Value target : value.targets)
      rewriter.replaceAllUsesWith(target, host->getResult(0));
  }
}

/// The carried memrefs of the graph that something uses.
static SmallVector<CarriedValue, 0> findCarriedMemRefs(const FlowGraph &flow) {
  auto hasMemRef = [](TypeRange types) {
    return llvm::any_of(types, llvm::IsaPred<MemRefType>);
  };
  SmallVector<CarriedValue, 0> all;
  for (SegmentId id : llvm::seq(flow.size()))
    if (Operation *op = flow[id].regionOp;
        op && hasMemRef(op->getResultTypes()) && isSimpleCarrier(flow, op))
      for (const CarriedValue &value : CarriedValue::getAll(op))
        if (isa<MemRefType>(value.targets.front().getType()) &&
            !value.isUnused())
          all.push_back(value);
  return all;
}

/// Replaces each of `all` that a loop passes on unchanged by its initial value.
static bool foldTrivialPhis(MemorySSA &ssa, ArrayRef<CarriedValue> all,
                            RewriteLog log) {
  BatchRewriter rewriter(ssa);
  SetVector<Operation *> loops;
  for (const CarriedValue &value : all) {
    Value argument = value.getIterArg();
    Value initial = value.sources.front()->get();
    Value next = value.sources.back()->get();
    if (!argument || (next != argument && next != initial) ||
        !log.allows(RewriteKind::CoalescedPhi, value.op))
      continue;
    rewriter.replaceAllUsesWith(value.targets, {initial, initial});
    loops.insert(value.op);
  }
  for (Operation *loop : loops)
    eraseUnusedCarried(rewriter, loop);
  return !loops.empty();
}

bool memssa::coalescePhis(MemorySSA &ssa, RewriteLog log) {
  MemoryGraph &graph = ssa.getGraph();
  const FlowGraph &flow = graph.getFlow();
  if (!flow.hasRegionOps() || !flow.hasAllEdges() || graph.hasHiddenEdges())
    return false;
  SmallVector<CarriedValue, 0> all = findCarriedMemRefs(flow);
  if (all.empty())
    return false;
  if (foldTrivialPhis(ssa, all, log) || narrowCarriedTypes(ssa, all, log))
    return true;

  Profitability profit(graph, log);
  std::deque<Web> webs;
  DenseSet<Value> seen;
  DenseSet<Operation *> taken;
  for (const CarriedValue &start : all) {
    if (seen.contains(start.targets.front()))
      continue;
    Web &web = webs.emplace_back(ssa, start, profit);
    for (const CarriedValue &value : web.carried)
      seen.insert(value.targets.front());
    // Two webs may have logic in common.
    if (web.plan() &&
        llvm::none_of(web.getErasedOps(),
                      [&](Operation *op) { return taken.contains(op); }) &&
        log.allows(RewriteKind::CoalescedPhi, start.op))
      taken.insert_range(web.getErasedOps());
    else
      webs.pop_back();
  }

  BatchRewriter rewriter(ssa);
  SetVector<Operation *> carriers;
  for (Web &web : webs)
    web.share(rewriter, carriers);
  for (Operation *op : carriers)
    eraseUnusedCarried(rewriter, op);
  rewriter.endBatch();
  if (llvm::any_of(webs, std::mem_fn(&Web::needsCopies)))
    while (renameCopiedBuffers(ssa, log))
      ;
  return !webs.empty();
}
