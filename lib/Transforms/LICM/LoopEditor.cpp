//===- LoopEditor.cpp - Move code out of loops ----------------------------===//

#include "LoopEditor.h"

#include "Analysis/MemoryGraph/Speculation.h"
#include "memssa/Interfaces/LoopEditing.h"

using namespace mlir;
using namespace mlir::memssa;

/// One update may scan a whole block, so past this many a rebuild is safer.
static constexpr size_t kMaxUpdates = 64;

Block *memssa::splitEdges(ArrayRef<BlockOperand *> edges) {
  Block *target = edges.front()->get();
  auto jump = cast<JumpOpInterface>(edges.front()->getOwner());
  OpBuilder builder(jump.getContext());
  Block *block = builder.createBlock(target);
  for (BlockArgument argument : target->getArguments())
    block->addArgument(argument.getType(), argument.getLoc());
  jump.createJump(builder, target, block->getArguments());
  for (BlockOperand *edge : edges)
    edge->set(block);
  return block;
}

Operation *memssa::getPositionOn(BlockOperand &edge) {
  return &(edge.get()->hasOneUse() ? edge.get() : splitEdges(&edge))->front();
}

LoopEditor::LoopEditor(MemorySSA &ssa, LoopNest &nest)
    : ssa(ssa), graph(ssa.getGraph()), flow(graph.getFlow()), nest(nest),
      reader(graph.getModels(), graph.getSymbols()) {}

//===----------------------------------------------------------------------===//
// Planning
//===----------------------------------------------------------------------===//

bool LoopEditor::isPure(Operation *op) {
  if (op->getNumRegions() != 0 || op->getNumSuccessors() != 0)
    return false;
  const OpModel &model = graph.getModels().getModel(op);
  // An op that has no effects, and says no more, may depend on which threads
  // run it together.
  if (!model.has<PointerOpInterface>() && !model.has<ScalarOpInterface>() &&
      !model.has<CallSiteOpInterface>() && !isa<ConditionallySpeculatable>(op))
    return false;
  if (reader.isInert(op, model))
    return true;
  const Effects &effects = reader.read(op, model);
  return effects.list.empty() && !effects.allocation &&
         effects.behavior == Behavior::None;
}

OperandLimit LoopEditor::getLimit(Value value) {
  auto getOwnLimit = [&](Value leaf) {
    SegmentId segment = graph.getDefiningSegment(leaf);
    return OperandLimit{segment, segment};
  };
  auto isLeaf = [](Value next) {
    Operation *op = next.getDefiningOp();
    return !op || op->getNumRegions() != 0;
  };
  if (isLeaf(value))
    return getOwnLimit(value);

  // Operands first, with a stack of our own, as chains can be very long.
  SmallVector<std::pair<Operation *, bool>> stack{
      {value.getDefiningOp(), false}};
  while (!stack.empty()) {
    auto [op, isReady] = stack.pop_back_val();
    if (isReady) {
      OperandLimit limit;
      for (Value operand : op->getOperands())
        limit.add(isLeaf(operand) ? getOwnLimit(operand)
                                  : known.at(operand.getDefiningOp()).limit);
      Known &entry = known[op];
      // Only an op that can leave its loop is worth a closer look.
      SegmentId loop = flow.getInnermostCycle(entry.segment);
      if (limit.otherwise < loop && !isSafeToSpeculate(op))
        limit.otherwise = entry.segment;
      entry.limit = limit;
    } else if (auto [entry, isNew] = known.try_emplace(op); isNew) {
      OperandLimit own = getOwnLimit(op->getResult(0));
      entry->second = {own, own.ifCertain};
      if (!flow[own.ifCertain].isInCycle() || !isPure(op))
        continue;
      stack.push_back({op, true});
      for (Value operand : op->getOperands())
        if (!isLeaf(operand))
          stack.push_back({operand.getDefiningOp(), false});
    }
  }
  return known.at(value.getDefiningOp()).limit;
}

OperandLimit LoopEditor::getLimit(ValueRange values) {
  OperandLimit limit;
  for (Value value : values)
    limit.add(getLimit(value));
  return limit;
}

std::optional<SmallVector<LoopExit>>
LoopEditor::findExits(SegmentId header) const {
  SmallVector<LoopExit> exits;
  Operation *loopOp = nest.getLoopOp(header);
  if (loopOp)
    exits.push_back({loopOp, nullptr});
  for (SegmentId id = header; id <= flow[header].cycleEnd; ++id) {
    for (auto [index, to] : llvm::enumerate(flow[id].successors)) {
      if (flow.isInCycle(to, header) || (loopOp && flow[to].after == loopOp))
        continue;
      if (!endsWithJump(flow[id]))
        return std::nullopt;
      exits.push_back(
          {nullptr, &flow[id].block->back().getBlockOperands()[index]});
    }
  }
  if (flow[header].isEndless || exits.empty() ||
      (loopOp && !loopOp->getNextNode()))
    return std::nullopt;
  return exits;
}

void LoopEditor::hoist(ValueRange values, SegmentId header, bool mustRun) {
  Preheader &preheader = preheaders[header];
  llvm::append_range(preheader.values, values);
  preheader.needsGuard |= mustRun && nest.mayBeSkipped(header);
}

void LoopEditor::hoist(Operation *op, SegmentId segment, SegmentId header,
                       bool mustRun) {
  known[op] = {{header - 1, header - 1}, segment};
  hoist(op->getResults(), header, mustRun);
}

//===----------------------------------------------------------------------===//
// Editing
//===----------------------------------------------------------------------===//

/// Returns whether that took a guard or a block.
bool LoopEditor::makePreheader(SegmentId header, Preheader &preheader) {
  if (Operation *op = nest.getLoopOp(header)) {
    preheader.position = op;
    OpBuilder builder(op);
    if (preheader.needsGuard)
      cast<GuardOpInterface>(op).guard(builder);
    return preheader.needsGuard;
  }
  ArrayRef<SegmentId> entering = getEntering(flow, header);
  if (entering.size() == 1 && flow[entering[0]].successors.size() == 1) {
    preheader.position = &flow[entering[0]].block->back();
    return false;
  }
  SmallVector<BlockOperand *> edges;
  for (auto [index, from] : llvm::enumerate(entering))
    if (index == 0 || from != entering[index - 1])
      for (BlockOperand &edge : flow[from].block->back().getBlockOperands())
        if (edge.get() == flow[header].block)
          edges.push_back(&edge);
  preheader.position = &splitEdges(edges)->back();
  return true;
}

/// Appends the ops in the loop on which `value` depends, operands first.
void LoopEditor::collectMoves(Value value, SegmentId header,
                              SmallVectorImpl<Operation *> &moves) {
  SmallVector<std::pair<Operation *, bool>> stack{
      {value.getDefiningOp(), false}};
  while (!stack.empty()) {
    auto [op, isReady] = stack.pop_back_val();
    if (isReady) {
      moves.push_back(op);
      continue;
    }
    auto entry = known.find(op);
    if (entry == known.end() || entry->second.segment < header ||
        std::exchange(entry->second.isMoved, true))
      continue;
    stack.push_back({op, true});
    for (Value operand : llvm::reverse(op->getOperands()))
      stack.push_back({operand.getDefiningOp(), false});
  }
}

bool LoopEditor::apply() {
  bool isReshaped = false;
  SmallVector<Operation *> moves, positions;
  for (auto &[header, preheader] : preheaders) {
    isReshaped |= makePreheader(header, preheader);
    for (Value value : preheader.values)
      collectMoves(value, header, moves);
    positions.resize(moves.size(), preheader.position);
  }

  MemorySSAUpdater updater(ssa);
  if (isReshaped || moves.size() > kMaxUpdates)
    updater.invalidate();
  for (auto [op, position] : llvm::zip_equal(moves, positions))
    updater.moveBefore(op, position);
  return isReshaped || !moves.empty();
}
