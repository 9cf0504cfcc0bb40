//===- LoopEditor.cpp - Move code out of loops ----------------------------===//

#include "LoopEditor.h"

#include "Analysis/MemoryGraph/Speculation.h"
#include "Transforms/Utils/Edges.h"
#include "memssa/Interfaces/LoopEditing.h"

using namespace mlir;
using namespace mlir::memssa;

//===----------------------------------------------------------------------===//
// Planning
//===----------------------------------------------------------------------===//

bool LoopEditor::canHavePreheader(SegmentId header) const {
  if (flow[header].isIrreducible || flow[header].after)
    return false;
  Operation *op = loops.getLoopOp(header);
  return llvm::all_of(loops.getEntering(header), [&](SegmentId from) {
    return op ? flow[from].regionOp == op : endsWithJump(flow[from]);
  });
}

LoopEditor::LoopFacts LoopEditor::getFacts(SegmentId header) {
  SmallVector<SegmentId> missing;
  for (SegmentId id = header; id != kNoSegment && !facts.contains(id);
       id = flow[id].parent)
    missing.push_back(id);
  for (SegmentId id : llvm::reverse(missing)) {
    SegmentId parent = flow[id].parent,
              first = parent != kNoSegment ? facts.at(parent).firstMovable : 0;
    facts[id] = {canHavePreheader(id), keepsItsCode(flow, id) ? id + 1 : first};
  }
  return facts.at(header);
}

SegmentId LoopEditor::findOutermost(SegmentId id,
                                    function_ref<bool(SegmentId)> isWanted) {
  SegmentId innermost = flow.getInnermostCycle(id);
  auto isUsable = [&](SegmentId header) {
    return header > loops.getMotionScope(id) &&
           header >= getFacts(innermost).firstMovable &&
           getFacts(header).allowsPreheader && isWanted(header);
  };
  if (innermost == kNoSegment || !isUsable(innermost))
    return kNoSegment;
  return loops.getNest().climb(innermost, isUsable);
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
      if (limit.otherwise < loop && !isPure(graph, op, Purity::Speculatable))
        limit.otherwise = entry.segment;
      entry.limit = limit;
    } else if (auto [entry, isNew] = known.try_emplace(op); isNew) {
      OperandLimit own = getOwnLimit(op->getResult(0));
      entry->second = {own, own.ifCertain};
      if (!flow[own.ifCertain].isInCycle() ||
          !isPure(graph, op, Purity::Movable))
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
  Operation *loopOp = loops.getLoopOp(header);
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
  preheader.needsGuard |= mustRun && loops.mayBeSkipped(header);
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
bool LoopEditor::makePreheader(RewriterBase &rewriter, SegmentId header,
                               Preheader &preheader) {
  if (Operation *op = loops.getLoopOp(header)) {
    preheader.position = op;

    rewriter.setInsertionPoint(op);
    if (preheader.needsGuard)
      cast<GuardOpInterface>(op).guard(rewriter);
    return preheader.needsGuard;
  }
  ArrayRef<SegmentId> entering = loops.getEntering(header);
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
  preheader.position = &splitEdges(rewriter, edges)->back();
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

bool LoopEditor::apply(RewriterBase &rewriter) {
  bool isReshaped = false;
  SmallVector<Operation *> moves, positions;
  for (auto &[header, preheader] : preheaders) {
    isReshaped |= makePreheader(rewriter, header, preheader);
    for (Value value : preheader.values)
      collectMoves(value, header, moves);
    positions.resize(moves.size(), preheader.position);
  }

  for (auto [op, position] : llvm::zip_equal(moves, positions))
    rewriter.moveOpBefore(op, position);
  return isReshaped || !moves.empty();
}
