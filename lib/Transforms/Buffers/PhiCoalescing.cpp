//===- PhiCoalescing.cpp - Buffers that control flow passes on ------------===//
//
// A *web* is the memrefs that branches and loops pass into each other: their
// results, their iteration arguments, and the plain allocations that flow into
// those. If no member is live where one of the allocations is born, then only
// one buffer of the web is ever live, and one allocation can stand for all. A
// loop whose new buffer does interfere with the one before gets two that swap
// roles.
//
//===----------------------------------------------------------------------===//

#include "Reuse.h"

#include "Transforms/Optimizations.h"
#include "Transforms/Utils/PhiBuilder.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::memssa;

static bool isBranchCarrier(Operation *op) {
  auto carrier = dyn_cast<CarryOpInterface>(op);
  return carrier && carrier.getCarryKind() == CarryKind::Branch;
}

bool memssa::isSimpleCarrier(const FlowGraph &flow, Operation *op) {
  auto carrier = dyn_cast<CarryOpInterface>(op);
  if (!carrier || !flow.isRegionOp(op))
    return false;
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (!isBranchCarrier(op) &&
      !(carrier.getCarryKind() == CarryKind::Loop && loop &&
        loop.getInits().size() == op->getNumResults()))
    return false;
  std::optional<OperationName> yield = getRegionFlow(op).yield;
  return llvm::all_of(op->getRegions(), [&](Region &region) {
    return region.hasOneBlock() && isYield(&region.front().back(), yield) &&
           region.front().back().getNumOperands() == op->getNumResults();
  });
}

/// The iteration argument of a carried result, or null in a branch.
static BlockArgument getIterArg(OpResult result) {
  return isBranchCarrier(result.getOwner())
             ? BlockArgument()
             : cast<LoopLikeOpInterface>(result.getOwner())
                   .getRegionIterArgs()[result.getResultNumber()];
}

/// What flows into a carried result. In a loop, the initial value comes first.
static SmallVector<Value, 2> getSources(OpResult result) {
  SmallVector<Value, 2> sources;
  unsigned index = result.getResultNumber();
  if (getIterArg(result))
    sources.push_back(
        cast<LoopLikeOpInterface>(result.getOwner()).getInits()[index]);
  for (Region &region : result.getOwner()->getRegions())
    sources.push_back(region.front().back().getOperand(index));
  return sources;
}

/// The result of a simple carrier that `value` is, or is the iteration argument
/// of, or null.
static OpResult getCarriedResult(const FlowGraph &flow, Value value) {
  if (auto result = dyn_cast<OpResult>(value))
    return isSimpleCarrier(flow, result.getOwner()) ? result : nullptr;
  Operation *op = value.getParentBlock()->getParentOp();
  if (!isSimpleCarrier(flow, op) || isBranchCarrier(op))
    return {};
  // An `affine.for` does not answer `getTiedLoopResult`.
  unsigned fromEnd = value.getParentBlock()->getNumArguments() -
                     cast<BlockArgument>(value).getArgNumber();
  return fromEnd <= op->getNumResults()
             ? op->getOpResult(op->getNumResults() - fromEnd)
             : nullptr;
}

/// The same for the result that `use` flows into.
static OpResult getCarriedResult(const FlowGraph &flow, OpOperand &use) {
  Operation *op = use.getOwner();
  if (op->hasTrait<OpTrait::IsTerminator>())
    return isSimpleCarrier(flow, op->getParentOp())
               ? op->getParentOp()->getOpResult(use.getOperandNumber())
               : nullptr;
  Value argument =
      isSimpleCarrier(flow, op) && !isBranchCarrier(op)
          ? cast<LoopLikeOpInterface>(op).getTiedLoopRegionIterArg(&use)
          : nullptr;
  return argument ? getCarriedResult(flow, argument) : nullptr;
}

namespace {
class Web {
public:
  Web(MemorySSA &ssa, OpResult start, RewriteLog log);

  enum class Plan : uint8_t { Nothing, Share, Swap };
  Plan plan();
  void share(BatchRewriter &rewriter);
  void swap(BatchRewriter &rewriter);

  SetVector<Value> results;

private:
  bool findBounds();
  bool sortEnds();
  void markBirths();
  bool meetsBirth(const BufferUses &member, OpOperand &use);
  bool canSwap(ArrayRef<Value> interfering);
  bool paysToShare();

  MemoryGraph &graph;
  const FlowGraph &flow;
  OperationOrder &order;
  Profitability profit;
  SmallVector<BufferUses, 0> members;
  SmallVector<RepointOpInterface> allocations;
  /// Some source is no member, as an argument of the function is not.
  bool hasForeign = false;
  /// The ops of the outermost block that hold the first and the last member.
  Operation *begin = nullptr, *end = nullptr;
  /// The frees up to `end`, which go.
  SmallVector<Operation *> innerFrees;
  bool hasOuterFree = false;

  /// The allocations that are born at each op, and that op for each of them.
  DenseMap<Operation *, SmallVector<Value, 1>> bornAt;
  DenseMap<Value, Operation *> births;
  /// The ops with a birth in their regions.
  DenseSet<Operation *> holders;
  /// The ops of both kinds, in order.
  DenseMap<Block *, SmallVector<Operation *>> marks;
};
} // namespace

Web::Web(MemorySSA &ssa, OpResult start, RewriteLog log)
    : graph(ssa.getGraph()), flow(graph.getFlow()), order(flow.getOrder()),
      profit(graph, log) {
  DenseSet<Value> seen;
  auto add = [&](Value value) {
    if (!value || !seen.insert(value).second)
      return false;
    for (OpOperand *use : members.emplace_back(graph, value).escapes)
      if (OpResult next =
              use->get() == value ? getCarriedResult(flow, *use) : nullptr)
        results.insert(next);
    return true;
  };
  results.insert(start);
  for (size_t next = 0; next < results.size(); ++next) {
    auto result = cast<OpResult>(results[next]);
    add(result);
    add(getIterArg(result));
    for (Value source : getSources(result)) {
      if (OpResult carried = getCarriedResult(flow, source))
        results.insert(carried);
      else if (RepointOpInterface op = getPlainAllocation(ssa, source); !op)
        hasForeign = true;
      else if (add(source))
        allocations.push_back(op);
    }
  }
}

/// Whether one allocation at `begin` could stand for all.
bool Web::findBounds() {
  Block *top = members.front().root.getParentBlock();
  for (BufferUses &member : members)
    if (member.root.getParentRegion()->isProperAncestor(top->getParent()))
      top = member.root.getParentBlock();
  for (BufferUses &member : members) {
    if (isa<BlockArgument>(member.root))
      continue;
    Operation *op = top->findAncestorOpInBlock(*member.root.getDefiningOp());
    if (!op)
      return false;
    begin = begin && order.isBeforeInBlock(begin, op) ? begin : op;
    end = end && order.isBeforeInBlock(op, end) ? end : op;
  }
  return llvm::all_of(allocations, [&](Operation *op) {
    return areInterchangeable(op, allocations.front()) &&
           llvm::all_of(op->getOperands(), [&](Value size) {
             return !hasForeign &&
                    graph.getDominance().isAvailable(size, begin);
           });
  });
}

/// Whether the one buffer is freed, or handed on, exactly where the last of the
/// old ones was. Each member may name it there, but none may earlier:
///   for (..) { t = alloc(); f(t); keep(t); yield t; }
bool Web::sortEnds() {
  bool hasOuterEnd = false, hasCertainEnd = false;
  // r = c ? (free(a), a) : b; if (!c) free(r);
  auto addOuterEnd = [&](OpOperand *use, bool takesOwnership) {
    hasOuterEnd = true;
    hasCertainEnd |=
        takesOwnership && use->getOwner()->getBlock() == end->getBlock();
  };
  auto isOuter = [&](OpOperand *use) {
    Operation *op = end->getBlock()->findAncestorOpInBlock(*use->getOwner());
    return !op || order.isBeforeInBlock(end, op);
  };
  for (const BufferUses &member : members) {
    for (OpOperand *use : member.escapes) {
      if (use->get() == member.root && getCarriedResult(flow, *use))
        continue;
      if (!isOuter(use))
        return false;
      addOuterEnd(use, use->getOwner()->hasTrait<OpTrait::ReturnLike>());
    }
    for (OpOperand *use : member.frees) {
      if (!isOuter(use)) {
        innerFrees.push_back(use->getOwner());
        continue;
      }
      hasOuterFree = true;
      addOuterEnd(use, /*takesOwnership=*/true);
    }
  }
  // The owner of a foreign buffer would have to tell it from the shared one.
  return hasForeign ? !hasOuterEnd && innerFrees.empty()
                    : hasCertainEnd || innerFrees.empty();
}

void Web::markBirths() {
  for (const BufferUses &member : members) {
    if (getCarriedResult(flow, member.root))
      continue;
    Operation *op = births[member.root] = member.getFirst(order);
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

/// Whether an allocation may be born on the way from `member` to `use`.
bool Web::meetsBirth(const BufferUses &member, OpOperand &use) {
  Value value = member.root;
  Operation *birth = births.lookup(value);
  Operation *start = birth ? birth : value.getDefiningOp();
  for (Operation *op = use.getOwner();; op = op->getParentOp()) {
    bool isNested = op != use.getOwner();
    for (Value born : bornAt.lookup(op))
      if (born != value && (isNested || op == birth ||
                            !updatesInPlace(graph, profit, op, value, born)))
        return true;
    // A birth anywhere in a loop comes before the use in the next iteration,
    // and one in another block may.
    if (isNested && holders.contains(op) &&
        !(isBranchCarrier(op) && isSimpleCarrier(flow, op)))
      return true;
    bool isHome = op->getBlock() == value.getParentBlock();
    ArrayRef<Operation *> all = marks[op->getBlock()];
    const auto *after = llvm::partition_point(
        all, [&](Operation *mark) { return order.isBeforeInBlock(mark, op); });
    if (Operation *last = after != all.begin() ? after[-1] : nullptr;
        last && (!isHome || !start || order.isBeforeInBlock(start, last) ||
                 (last == birth && holders.contains(birth))))
      return true;
    // A use in another block of the region comes after all births, and so does
    // only a result of `end`.
    if (isHome || op->getParentRegion() == value.getParentRegion())
      return !isHome && (start != end || (birth && holders.contains(birth)));
  }
}

/// Whether it is one loop whose argument meets only the buffer after it.
bool Web::canSwap(ArrayRef<Value> interfering) {
  auto result = cast<OpResult>(results.front());
  BlockArgument old = getIterArg(result);
  return results.size() == 1 && allocations.size() == 2 && old &&
         interfering == ArrayRef<Value>(old) &&
         DoubleBuffer::canBeMade(flow, result.getOwner()) &&
         allocations.front()->getBlock() == result.getOwner()->getBlock() &&
         allocations.back()->getBlock() == old.getOwner();
}

bool Web::paysToShare() {
  // A buffer that comes first and is never freed is held all the time anyway.
  if (innerFrees.empty() && llvm::is_contained(allocations, begin))
    return true;
  return profit.shouldHold(begin, end,
                           llvm::to_vector(llvm::make_pointer_range(members)));
}

Web::Plan Web::plan() {
  if (allocations.empty() || !findBounds() || !sortEnds())
    return Plan::Nothing;
  // With a foreign source the results stay, and only a loop gains.
  if (hasForeign && llvm::none_of(allocations, [&](Operation *op) {
        return flow.getInnermostCycle(flow.getSegment(op)) !=
               flow.getInnermostCycle(flow.getSegment(begin));
      }))
    return Plan::Nothing;
  markBirths();
  DenseSet<Operation *> gone(llvm::from_range, innerFrees);
  SmallVector<Value> interfering;
  for (const BufferUses &member : members)
    if (llvm::any_of(llvm::concat<OpOperand *const>(
                         member.accesses, member.escapes, member.frees),
                     [&](OpOperand *use) {
                       return !gone.contains(use->getOwner()) &&
                              meetsBirth(member, *use);
                     }))
      interfering.push_back(member.root);
  if (interfering.empty())
    return paysToShare() ? Plan::Share : Plan::Nothing;
  if (!canSwap(interfering))
    return Plan::Nothing;
  // The size of a select is no affine symbol, as that of an allocation is.
  BufferUses fresh(graph, allocations.back()->getResult(0));
  return fresh.measures.empty() &&
                 profit.shouldHoldSpare(results.front().getDefiningOp(), fresh,
                                        members.front(),
                                        hasOuterFree || !innerFrees.empty())
             ? Plan::Swap
             : Plan::Nothing;
}

void Web::share(BatchRewriter &rewriter) {
  for (Operation *free : innerFrees)
    rewriter.eraseOp(free);
  RepointOpInterface host = allocations.front();
  if (host != begin)
    rewriter.moveOpBefore(host, begin);
  for (RepointOpInterface guest : llvm::drop_begin(allocations))
    joinAllocations(rewriter, host, guest);
  if (hasForeign)
    return;
  for (Value result : results) {
    rewriter.replaceAllUsesWith(result, host->getResult(0));
    if (Value argument = getIterArg(cast<OpResult>(result)))
      rewriter.replaceAllUsesWith(argument, host->getResult(0));
  }
}

/// Takes out of `op` the memrefs that it carries for nobody.
static void eraseUnusedMemRefs(BatchRewriter &rewriter, Operation *op) {
  BitVector isUnused(op->getNumResults());
  for (OpResult result : op->getResults()) {
    BlockArgument argument = getIterArg(result);
    isUnused[result.getResultNumber()] = isa<MemRefType>(result.getType()) &&
                                         result.use_empty() &&
                                         (!argument || argument.use_empty());
  }
  if (!isBranchCarrier(op)) {
    Block &body = op->getRegion(0).front();
    unsigned first = getIterArg(op->getOpResult(0)).getArgNumber();
    for (int index = isUnused.find_last(); index >= 0;
         index = isUnused.find_prev(index)) {
      if (!cast<CarryOpInterface>(op).eraseInitialValue(index))
        return;
      body.eraseArgument(first + index);
    }
  }
  for (Region &region : op->getRegions())
    region.front().back().eraseOperands(isUnused);
  SmallVector<Value> kept = llvm::to_vector_of<Value>(
      llvm::make_filter_range(op->getResults(), [&](OpResult result) {
        return !isUnused[result.getResultNumber()];
      }));
  Operation *narrower = recreateWithResults(op, ValueRange(kept).getTypes());
  rewriter.replaceAllUsesWith(kept, narrower->getResults());
  rewriter.eraseOp(op);
}

void Web::swap(BatchRewriter &rewriter) {
  auto result = cast<OpResult>(results.front());
  unsigned index = result.getResultNumber();
  for (Operation *free : innerFrees)
    rewriter.eraseOp(free);
  RepointOpInterface first = allocations.front(), fresh = allocations.back();
  if (fresh.getObjectAlignment() > first.getObjectAlignment())
    first.raiseAlignment(*fresh.getObjectAlignment());
  DoubleBuffer buffers(rewriter, cast<LoopLikeOpInterface>(result.getOwner()),
                       first,
                       /*freesSpare=*/hasOuterFree || !innerFrees.empty());
  result = buffers.loop->getOpResult(index);
  rewriter.replaceOp(fresh, buffers.next);
  rewriter.replaceAllUsesWith(getIterArg(result), buffers.current);
  rewriter.replaceAllUsesWith(result, buffers.last);
  eraseUnusedMemRefs(rewriter, buffers.loop);
}

/// The carried memrefs of the graph that something uses.
static SmallVector<OpResult> findCarriedMemRefs(const FlowGraph &flow) {
  SmallVector<OpResult> carried;
  for (SegmentId id : llvm::seq(flow.size()))
    if (Operation *op = flow[id].regionOp;
        op && llvm::any_of(op->getResultTypes(), llvm::IsaPred<MemRefType>) &&
        isSimpleCarrier(flow, op))
      for (OpResult result : op->getResults())
        if (BlockArgument argument = getIterArg(result);
            isa<MemRefType>(result.getType()) &&
            !(result.use_empty() && (!argument || argument.use_empty())))
          carried.push_back(result);
  return carried;
}

/// Replaces each of `carried` that a loop passes on unchanged by its initial
/// value.
static bool foldTrivialPhis(MemorySSA &ssa, ArrayRef<OpResult> carried,
                            RewriteLog log) {
  BatchRewriter rewriter(ssa);
  SetVector<Operation *> loops;
  for (OpResult result : carried) {
    Value argument = getIterArg(result);
    SmallVector<Value, 2> sources = getSources(result);
    if (!argument || (sources[1] != argument && sources[1] != sources[0]) ||
        !log.allows(RewriteKind::CoalescedPhi, result.getOwner()))
      continue;
    rewriter.replaceAllUsesWith({argument, result}, {sources[0], sources[0]});
    loops.insert(result.getOwner());
  }
  for (Operation *loop : loops)
    eraseUnusedMemRefs(rewriter, loop);
  return !loops.empty();
}

bool memssa::coalescePhis(MemorySSA &ssa, RewriteLog log) {
  MemoryGraph &graph = ssa.getGraph();
  const FlowGraph &flow = graph.getFlow();
  if (!flow.hasRegionOps() || !flow.hasAllEdges() || graph.hasHiddenEdges())
    return false;
  SmallVector<OpResult> carried = findCarriedMemRefs(flow);
  if (carried.empty())
    return false;
  if (foldTrivialPhis(ssa, carried, log))
    return true;

  std::deque<Web> shared, swapped;
  DenseSet<Value> seen;
  for (OpResult result : carried) {
    if (seen.contains(result))
      continue;
    Web web(ssa, result, log);
    seen.insert_range(web.results);
    Web::Plan plan = web.plan();
    if (plan == Web::Plan::Swap)
      swapped.push_back(std::move(web));
    else if (plan == Web::Plan::Share &&
             log.allows(RewriteKind::CoalescedPhi, result.getOwner()))
      shared.push_back(std::move(web));
  }

  BatchRewriter rewriter(ssa);
  SetVector<Operation *> carriers;
  for (Web &web : shared) {
    web.share(rewriter);
    for (Value result : web.results)
      carriers.insert(result.getDefiningOp());
  }
  for (Operation *op : carriers)
    eraseUnusedMemRefs(rewriter, op);
  if (!shared.empty())
    return true;

  // A swap replaces its loop, so each loop has at most one in a batch.
  SmallVector<Web *> swaps;
  for (Web &web : swapped)
    if (Operation *loop = web.results.front().getDefiningOp();
        !carriers.contains(loop) &&
        log.allows(RewriteKind::SwappedBuffers, loop)) {
      carriers.insert(loop);
      swaps.push_back(&web);
    }
  for (Web *web : swaps)
    web->swap(rewriter);
  return !swaps.empty();
}
