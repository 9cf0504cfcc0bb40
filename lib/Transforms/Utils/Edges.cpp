//===- Edges.cpp - Put code on the edges of a flow graph ------------------===//

#include "Edges.h"

#include "memssa/Interfaces/LoopEditing.h"
#include "memssa/Models/Models.h"

using namespace mlir;
using namespace mlir::memssa;

bool memssa::endsWithJump(const Segment &segment) {
  return !segment.regionOp && !segment.block->empty() &&
         isa<JumpOpInterface>(segment.block->back());
}

Block *memssa::splitEdges(RewriterBase &rewriter,
                          ArrayRef<BlockOperand *> edges) {
  Block *target = edges.front()->get();
  auto jump = cast<JumpOpInterface>(edges.front()->getOwner());
  Block *block = rewriter.createBlock(target);
  for (BlockArgument argument : target->getArguments())
    block->addArgument(argument.getType(), argument.getLoc());
  jump.createJump(rewriter, target, block->getArguments());
  for (BlockOperand *edge : edges)
    rewriter.modifyOpInPlace(edge->getOwner(), [&] { edge->set(block); });
  return block;
}

Operation *memssa::getPositionOn(RewriterBase &rewriter, BlockOperand &edge) {
  return &(edge.get()->hasOneUse() ? edge.get() : splitEdges(rewriter, &edge))
              ->front();
}

bool memssa::keepsItsCode(const FlowGraph &flow, SegmentId header) {
  Block *block = flow[header].block;
  return (block->isEntryBlock() && disablesCodeMotion(block->getParentOp())) ||
         llvm::any_of(flow[header].predecessors, [&](SegmentId from) {
           return from >= header && !flow[from].block->empty() &&
                  disablesCodeMotion(&flow[from].block->back());
         });
}
