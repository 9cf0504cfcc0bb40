//===- DoubleBuffering.cpp - Swap two buffers in place of a copy ----------===//
//
// A time step computes a temporary from a grid and copies it back. The two
// cannot be one buffer, but the next iteration can read the temporary where it
// is:
//
//   for (..) { t = f(u); u[1:-1] = t; }
//   =>  v = u; for (..) { v[1:-1] = f(u); swap(u, v); }
//
// What the copy leaves out is the *halo*, which is set once.
//
//===----------------------------------------------------------------------===//

#include "CarriedValue.h"
#include "MergeWindow.h"
#include "Repointing.h"
#include "Reuse.h"
#include "memssa/Interfaces/Forwarding.h"

using namespace mlir;
using namespace mlir::memssa;

bool DoubleBuffer::canBeMade(const FlowGraph &flow, Operation *loop) {
  return isSimpleCarrier(flow, loop) &&
         cast<CarryOpInterface>(loop).getCarryKind() == CarryKind::Loop;
}

DoubleBuffer::DoubleBuffer(RewriterBase &rewriter, LoopLikeOpInterface old,
                           RepointOpInterface first, bool freesSpare) {
  rewriter.setInsertionPoint(old);
  second = rewriter.clone(*first)->getResult(0);
  Value no = first.createBool(rewriter, false);
  Value yes = first.createBool(rewriter, true);
  loop = *old.replaceWithAdditionalYields(
      rewriter, no, /*replaceInitOperandUsesInLoop=*/false,
      [&](OpBuilder &builder, Location, ArrayRef<BlockArgument> flag) {
        return SmallVector<Value>{
            first.createSelect(builder, flag[0], no, yes)};
      });
  auto select = [&](Value isSwapped, bool wantsCurrent) {
    Value a = first->getResult(0), b = second;
    return first.createSelect(rewriter, isSwapped, wantsCurrent ? b : a,
                              wantsCurrent ? a : b);
  };
  rewriter.setInsertionPointToStart(&loop->getRegion(0).front());
  current = select(loop.getRegionIterArgs().back(), true);
  next = select(loop.getRegionIterArgs().back(), false);
  rewriter.setInsertionPointAfter(loop);
  last = select(loop->getResults().back(), true);
  if (freesSpare)
    first.createFree(rewriter, select(loop->getResults().back(), false));
}

namespace {
struct Swap {
  const Copy *copy;
  RepointOpInterface grid;
  bool hasHalo, freesSpare;
  /// The uses of the grid up to the copy, from there on, and after the loop.
  SmallVector<OpOperand *> early, late, after;
  std::unique_ptr<Repointing> temporary;
};

class SwapPlanner {
public:
  explicit SwapPlanner(CopyBatch &batch)
      : batch(batch), graph(batch.graph), order(graph.getFlow().getOrder()),
        windows(batch) {}

  void plan(const Copy &copy);
  void apply();

private:
  bool sortUses(const BufferUses &grid, Swap &swap);
  bool isHaloConstant(const Copy &copy);
  bool planTemporary(Swap &swap, const BufferUses &grid);
  void rebase(OpOperand &use, Value from, Value to);

  CopyBatch &batch;
  MemoryGraph &graph;
  OperationOrder &order;
  MergeWindowFinder windows;
  SmallVector<Swap, 0> swaps;
  /// The loops and allocations that those depend on.
  DenseSet<Operation *> taken;
};
} // namespace

/// Whether the uses of the grid can all be given the right buffer.
bool SwapPlanner::sortUses(const BufferUses &grid, Swap &swap) {
  Operation *copy = swap.copy->op, *loop = copy->getParentOp();
  auto sort = [&](ArrayRef<OpOperand *> uses, bool areAccesses) {
    for (OpOperand *use : uses) {
      Operation *op = grid.findInBlock(use->getOwner());
      if (op != loop && order.isBeforeInBlock(loop, op)) {
        swap.after.push_back(use);
        // Another block may be reached without the loop having ended here.
        if (!op->isAncestor(use->getOwner()))
          return false;
      } else if (!areAccesses) {
        // keep(u); for (..) { t = f(u); u = t; useKept(); }
        return false;
      } else if (op == loop && use->getOwner() != copy) {
        Operation *user =
            copy->getBlock()->findAncestorOpInBlock(*use->getOwner());
        (order.isBeforeInBlock(user, copy) ? swap.early : swap.late)
            .push_back(use);
      }
    }
    return true;
  };
  return sort(grid.accesses, true) && sort(grid.frees, false) &&
         sort(grid.escapes, false);
}

/// A write to the halo would reach only one of the two buffers:
///   for (..) { u[0] += 1; t = f(u); u[1:-1] = t; }
bool SwapPlanner::isHaloConstant(const Copy &copy) {
  const FlowGraph &flow = graph.getFlow();
  SegmentId header = flow.getInnermostCycle(copy.access->getSegment());
  const Footprint &target = *copy.target.bytes;
  Window loop{&graph.getStart(header),
              &graph.getStart(flow[header].cycleEnd + 1)};
  return llvm::all_of(batch.index.getEntries(target.object, loop),
                      [&](const ConflictIndex::Entry &entry) {
                        return entry.footprint->isRead() ||
                               batch.aliases.covers(target, *entry.footprint);
                      });
}

/// Whether all uses of the temporary can go to the target of the copy.
bool SwapPlanner::planTemporary(Swap &swap, const BufferUses &grid) {
  const Copy &copy = *swap.copy;
  std::optional<MergeWindow> window = windows.find(copy);
  if (!window || window->anchor->getBlock() != copy.op->getBlock() ||
      copy.access->isBefore(*window->users.back()) || window->copyIn ||
      !(window->isCopyCertain() || copy.hasStaticShapes()))
    return false;
  swap.temporary =
      std::make_unique<Repointing>(batch, copy, copy.source, copy.target,
                                   window->anchor, window->isCopyCertain());
  for (const MemoryAccess *access : window->users) {
    std::optional<Repointing::Uses> uses = swap.temporary->check(*access);
    if (!uses || uses->needs.seesObject ||
        !swap.temporary->pays(*access, *uses))
      return false;
    swap.temporary->add(*uses);
  }
  // If it stayed, the second buffer would raise the peak.
  BufferUses uses(graph, graph.getObject(copy.source.bytes->object).root);
  swap.freesSpare |= !uses.frees.empty();
  return uses.escapes.empty() && uses.measures.empty() &&
         uses.accesses.size() == swap.temporary->getOperands().size() + 1 &&
         batch.profit.shouldHoldSpare(copy.op->getParentOp(), uses, grid,
                                      swap.freesSpare);
}

void SwapPlanner::plan(const Copy &copy) {
  Operation *loop = copy.op->getParentOp();
  ObjectId temporary = copy.source.bytes->object;
  Value root = graph.getObject(copy.target.bytes->object).root;
  if (!root || root.getParentBlock() != loop->getBlock() ||
      temporary == copy.target.bytes->object || !batch.isWhole(copy.source) ||
      !batch.aliases.isIsolated(temporary) ||
      !DoubleBuffer::canBeMade(graph.getFlow(), loop))
    return;
  Swap swap{&copy,
            getPlainAllocation(batch.ssa, root),
            copy.target.pointer != root,
            false,
            {},
            {},
            {},
            nullptr};
  RepointOpInterface source =
      getPlainAllocation(batch.ssa, graph.getObject(temporary).root);
  if (!swap.grid || !source || taken.contains(loop) ||
      taken.contains(swap.grid))
    return;
  // Each iteration must write the same part.
  for (Value view = copy.target.pointer; view != root;
       view = view.getDefiningOp()->getOperand(0))
    if (!getAsView(view.getDefiningOp()) ||
        !llvm::all_of(view.getDefiningOp()->getOperands().drop_front(),
                      [&](Value operand) {
                        return batch.getDominance().isAvailable(operand, loop);
                      }))
      return;
  auto part = cast<MemRefType>(copy.target.pointer.getType());
  auto whole = cast<MemRefType>(root.getType());
  BufferUses grid(graph, root);
  swap.freesSpare = !grid.frees.empty();
  // A loop that is replaced takes its operands and those of its yield with it.
  SmallVector<Operation *> touched{loop, swap.grid, source};
  for (OpOperand *use : grid.escapes)
    touched.push_back(use->getOwner()->hasTrait<OpTrait::IsTerminator>()
                          ? use->getOwner()->getParentOp()
                          : use->getOwner());
  if (llvm::any_of(touched,
                   [&](Operation *op) {
                     return op != graph.getFlow().getRegion().getParentOp() &&
                            taken.contains(op);
                   }) ||
      part.getRank() != whole.getRank() || !sortUses(grid, swap) ||
      (swap.hasHalo && !isHaloConstant(copy)) || !planTemporary(swap, grid) ||
      (swap.hasHalo && !batch.profit.shouldSwap(*copy.access, part, whole)) ||
      !batch.log.allows(RewriteKind::SwappedBuffers, copy.op))
    return;
  taken.insert_range(touched);
  swaps.push_back(std::move(swap));
}

/// Makes `use`, which is `from` or a view of it, the same view of `to`.
void SwapPlanner::rebase(OpOperand &use, Value from, Value to) {
  SmallVector<Operation *> views;
  for (Value view = use.get(); view != from; view = views.back()->getOperand(0))
    views.push_back(view.getDefiningOp());
  batch.release(use.get());
  // A `vector.mask` has no room for another op.
  Operation *user = use.getOwner();
  while (user->getParentRegion() != &batch.ssa.getRegion() &&
         !getRegionFlow(user->getParentOp()).runsInPlace())
    user = user->getParentOp();
  batch.rewriter.setInsertionPoint(user);
  for (Operation *view : llvm::reverse(views)) {
    Operation *clone = batch.rewriter.clone(*view);
    clone->setOperand(0, to);
    to = clone->getResult(0);
  }
  batch.rewriter.modifyOpInPlace(use.getOwner(), [&] { use.set(to); });
}

void SwapPlanner::apply() {
  for (Swap &swap : swaps) {
    CopyOpInterface copy = swap.copy->op;
    Value grid = swap.grid->getResult(0);
    swap.temporary->apply();
    DoubleBuffer buffers(batch.rewriter,
                         cast<LoopLikeOpInterface>(copy->getParentOp()),
                         swap.grid, swap.freesSpare);
    for (OpOperand *use : swap.early)
      rebase(*use, grid, buffers.current);
    for (OpOperand *use : swap.temporary->getOperands())
      rebase(*use, grid, buffers.next);
    for (OpOperand *use : swap.late)
      rebase(*use, grid, buffers.next);
    for (OpOperand *use : swap.after)
      rebase(*use, grid, buffers.last);
    if (swap.hasHalo) {
      batch.rewriter.setInsertionPoint(buffers.loop);
      CopyOperands sides = *copy.getCopyOperands();
      Operation *halo = batch.rewriter.clone(*copy);
      halo->setOperand(sides.source->getOperandNumber(), grid);
      halo->setOperand(sides.target->getOperandNumber(), buffers.second);
    }
    batch.erase(copy);
  }
}

void memssa::swapBuffers(CopyBatch &batch) {
  if (!batch.graph.getFlow().hasRegionOps())
    return;
  SwapPlanner planner(batch);
  for (const Copy &copy : batch.getCopies())
    planner.plan(copy);
  planner.apply();
}
