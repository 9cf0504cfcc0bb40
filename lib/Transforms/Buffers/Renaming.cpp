//===- Renaming.cpp - Buffers that swap roles in loops --------------------===//

#include "Renaming.h"

#include "CarriedValue.h"
#include "Transforms/Utils/PhiBuilder.h"

using namespace mlir;
using namespace mlir::memssa;

void memssa::rebase(CopyBatch &batch, OpOperand &use, Value from, Value to) {
  SmallVector<Operation *> views;
  for (Value view = use.get(); view != from; view = views.back()->getOperand(0))
    views.push_back(view.getDefiningOp());
  batch.release(use.get());
  // A `vector.mask` has no room for another op.
  Operation *user = use.getOwner();
  while (user->getParentRegion() != &batch.ssa.getRegion() &&
         !getRegionFlow(user->getParentOp()).runsInPlace())
    user = user->getParentOp();
  OpBuilder::InsertionGuard guard(batch.rewriter);
  batch.rewriter.setInsertionPoint(user);
  for (Operation *view : llvm::reverse(views)) {
    Operation *clone = batch.rewriter.clone(*view);
    clone->setOperand(0, to);
    to = clone->getResult(0);
  }
  batch.rewriter.modifyOpInPlace(use.getOwner(), [&] { use.set(to); });
}

Operation *memssa::findOutermostLoop(const FlowGraph &flow, Operation *op,
                                     Block *top) {
  // A loop that runs only once is no cycle.
  if (op->getBlock() == top || op->getParentRegion() == &flow.getRegion() ||
      flow.getInnermostCycle(flow.getSegment(op)) ==
          flow.getInnermostCycle(flow.getSegment(op->getParentOp())))
    return nullptr;
  Operation *loop = nullptr;
  while (op->getBlock() != top) {
    loop = op = op->getParentOp();
    if (op == flow.getRegion().getParentOp() || !isSimpleCarrier(flow, op) ||
        isSimpleBranch(flow, op))
      return nullptr;
  }
  return loop;
}

//===----------------------------------------------------------------------===//
// Planning
//===----------------------------------------------------------------------===//

void Renaming::addExchange(Operation *op, unsigned a, unsigned b) {
  exchanges.insert(op);
  for (Step step{op, a, b};; step = {op = op->getParentOp()}) {
    SmallVector<Step, 2> &before = steps[op->getBlock()];
    if (before.empty())
      before.emplace_back();
    if (before.back().op == op)
      return;
    before.push_back(step);
    if (op->getBlock() == top)
      return;
    for (Region &region : op->getParentOp()->getRegions())
      steps.try_emplace(&region.front(), 1);
  }
}

void Renaming::addUse(OpOperand &use, Value root, unsigned name) {
  Operation *op = use.getOwner();

  while (!steps.contains(op->getBlock()))
    op = op->getParentOp();
  OperationOrder &order = batch.graph.getFlow().getOrder();
  SmallVector<Step, 2> &all = steps[op->getBlock()];
  Step *next = llvm::partition_point(all, [&](const Step &step) {
    return !step.op || order.isBeforeInBlock(step.op, op);
  });
  if (next[-1].op || op->getBlock() != top)
    next[-1].uses.push_back({use, root, name});
}

void Renaming::addUses(const BufferUses &buffer, unsigned name) {

  for (OpOperand *use : llvm::concat<OpOperand *const>(
           buffer.accesses, buffer.frees, buffer.escapes))
    if (!exchanges.contains(use->getOwner()))
      addUse(*use, buffer.root, name);
}

//===----------------------------------------------------------------------===//
// Rewriting
//===----------------------------------------------------------------------===//

/// The one of `among` whose number is `bits`, the highest of which comes first.
Value Renaming::select(ValueRange bits, ArrayRef<RepointOpInterface> among) {
  RepointOpInterface first = among.front();
  if (among.size() == 1)
    return first->getResult(0);
  size_t half = size_t(1) << (bits.size() - 1);
  Value low = select(bits.drop_front(), among.take_front(half));
  Value high = select(bits.drop_front(), among.drop_front(half));
  return first.createSelect(batch.rewriter, bits.front(), high, low);
}

Renaming::State Renaming::getState(ValueRange bits) {
  State state{bits, {}};
  for (; !bits.empty(); bits = bits.drop_front(bitsPerName))
    batch.release(state.buffers.emplace_back(
        select(bits.take_front(bitsPerName), allocations)));
  return state;
}

void Renaming::enterLoop(Operation *loop, State &state) {
  RewriterBase &rewriter = batch.rewriter;
  size_t count = state.bits.size();
  SmallVector<Type> types(count, rewriter.getI1Type());
  cast<CarryOpInterface>(loop).appendInitialValues(state.bits);
  for (Region &region : loop->getRegions()) {
    Block &block = region.front();
    block.addArguments(types, SmallVector<Location>(count, loop->getLoc()));
    rewriter.setInsertionPointToStart(&block);
    State inner = getState(block.getArguments().take_back(count));
    visit(&block, inner);
    block.back().insertOperands(block.back().getNumOperands(), inner.bits);
  }
  rewriter.setInsertionPointAfter(loop);
  RepointOpInterface first = allocations.front();
  for (Value &bit : state.bits)
    results->add(loop, bit = first.createBool(rewriter, false));
  state = getState(state.bits);
  if (loop->getBlock() == top)
    for (const auto &action : actions)
      action(state.buffers);
}

void Renaming::visit(Block *block, State &state) {
  for (const auto &[op, a, b, uses] : steps.at(block)) {
    if (a != b) {
      std::swap(state.buffers[a], state.buffers[b]);
      Value *bits = state.bits.data();
      std::swap_ranges(bits + a * bitsPerName, bits + (a + 1) * bitsPerName,
                       bits + b * bitsPerName);
    } else if (op) {
      enterLoop(op, state);
    }
    for (const Use &use : uses)
      rebase(batch, *use.operand, use.root, state.buffers[use.name]);
  }
}

void Renaming::apply(ArrayRef<RepointOpInterface> all,
                     PendingResults &pending) {
  allocations = all;
  results = &pending;
  bitsPerName = llvm::Log2_64_Ceil(all.size());
  uint64_t alignment = 1;
  for (RepointOpInterface op : all)
    alignment = std::max(alignment, *op.getObjectAlignment());
  for (RepointOpInterface op : all)
    if (op.getObjectAlignment() < alignment)
      batch.rewriter.modifyOpInPlace(op, [&] { op.raiseAlignment(alignment); });

  RepointOpInterface first = all.front();
  batch.rewriter.setInsertionPoint(steps.at(top)[1].op);
  std::array truths{first.createBool(batch.rewriter, false),
                    first.createBool(batch.rewriter, true)};
  State state;
  for (size_t name : llvm::seq(all.size()))
    for (size_t bit = bitsPerName; bit-- != 0;)
      state.bits.push_back(truths[(name >> bit) & 1]);
  visit(top, state);
}

void PendingResults::finish(RewriterBase &rewriter) {
  for (auto &[loop, placeholders] : loops) {
    SmallVector<Type> types(loop->getResultTypes());
    types.append(placeholders.size(), rewriter.getI1Type());
    ResultRange all = recreateWithResults(loop, types)->getResults();
    rewriter.replaceOp(loop, all.drop_back(placeholders.size()));
    for (auto [placeholder, result] :
         llvm::zip_equal(placeholders, all.take_back(placeholders.size())))
      rewriter.replaceOp(placeholder.getDefiningOp(), result);
  }
}
