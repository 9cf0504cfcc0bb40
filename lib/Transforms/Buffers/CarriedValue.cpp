//===- CarriedValue.cpp - A value that a region op passes on --------------===//
//
// Each list of carried values ends a list of operands, arguments or results, so
// positions are counted from the end.
//
//===----------------------------------------------------------------------===//

#include "CarriedValue.h"

#include "Transforms/Utils/PhiBuilder.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::memssa;

static CarryKind getKind(Operation *op) {
  return cast<CarryOpInterface>(op).getCarryKind();
}

bool memssa::isSimpleCarrier(const FlowGraph &flow, Operation *op) {
  // Unreachable code may define a value in terms of itself.
  if (!isa<CarryOpInterface>(op) || !flow.isRegionOp(op) ||
      flow.getSegment(op) == kNoSegment)
    return false;
  if (getKind(op) == CarryKind::Loop) {
    auto loop = dyn_cast<LoopLikeOpInterface>(op);
    if (!loop || loop.getInits().size() != op->getNumResults())
      return false;
  }
  std::optional<OperationName> yield = getRegionFlow(op).yield;
  return llvm::all_of(op->getRegions(), [&](Region &region) {
    if (region.empty())
      return op->getNumResults() == 0;
    return region.hasOneBlock() && isYield(&region.front().back(), yield) &&
           (getKind(op) == CarryKind::While ||
            region.front().back().getNumOperands() == op->getNumResults());
  });
}

bool memssa::isSimpleBranch(const FlowGraph &flow, Operation *op) {
  return isSimpleCarrier(flow, op) && getKind(op) == CarryKind::Branch;
}

/// How many values go to the results, or with `isBack` to the first region of a
/// `while`.
static unsigned countCarried(Operation *op, bool isBack) {
  return isBack ? op->getRegion(0).getNumArguments() : op->getNumResults();
}

/// The last one has `fromEnd == 1`.
static std::optional<CarriedValue> getCarried(Operation *op, bool isBack,
                                              unsigned fromEnd) {
  if (fromEnd > countCarried(op, isBack))
    return std::nullopt;
  CarriedValue carried{op, {}, {}};
  auto addSource = [&](Operation *from) {
    carried.sources.push_back(from->getOpOperands().end() - fromEnd);
  };
  CarryKind kind = getKind(op);
  if (!isBack)
    carried.targets.push_back(op->getResult(op->getNumResults() - fromEnd));
  if (kind != CarryKind::Branch) {
    Region &to = isBack ? op->getRegions().front() : op->getRegions().back();
    carried.targets.push_back(to.getArguments().end()[-int(fromEnd)]);
  }
  if (kind == CarryKind::Loop || isBack)
    addSource(op);
  for (Region &from : op->getRegions())
    if (kind != CarryKind::While || from.getRegionNumber() == unsigned(isBack))
      addSource(&from.front().back());
  return carried;
}

std::optional<CarriedValue> CarriedValue::get(const FlowGraph &flow,
                                              Value target) {
  auto result = dyn_cast<OpResult>(target);
  Block *block = target.getParentBlock();
  Operation *op = result ? result.getOwner() : block->getParentOp();
  if (!isSimpleCarrier(flow, op))
    return std::nullopt;
  if (result)
    return getCarried(op, /*isBack=*/false,
                      op->getNumResults() - result.getResultNumber());
  if (getKind(op) == CarryKind::Branch)
    return std::nullopt;
  return getCarried(
      op, getKind(op) == CarryKind::While && block == &op->getRegion(0).front(),
      block->getNumArguments() - cast<BlockArgument>(target).getArgNumber());
}

std::optional<CarriedValue> CarriedValue::get(const FlowGraph &flow,
                                              OpOperand &source) {
  Operation *user = source.getOwner();
  bool isYielded = user->hasTrait<OpTrait::IsTerminator>();
  Operation *op = isYielded ? user->getParentOp() : user;
  if (!isSimpleCarrier(flow, op) ||
      (!isYielded && getKind(op) == CarryKind::Branch))
    return std::nullopt;
  return getCarried(op,
                    getKind(op) == CarryKind::While &&
                        user->getParentRegion() != &op->getRegion(0),
                    user->getNumOperands() - source.getOperandNumber());
}

std::vector<CarriedValue> CarriedValue::getAll(Operation *op) {
  std::vector<CarriedValue> all;
  for (bool isBack : {false, true})
    if (!isBack || getKind(op) == CarryKind::While)
      for (unsigned fromEnd = countCarried(op, isBack); fromEnd; --fromEnd)
        all.push_back(*getCarried(op, isBack, fromEnd));
  return all;
}

Value CarriedValue::getIterArg() const {
  return getKind(op) == CarryKind::Loop ? targets.back() : Value();
}

bool CarriedValue::isUnused() const {
  return llvm::all_of(targets, std::mem_fn(&Value::use_empty));
}

void memssa::eraseUnusedCarried(RewriterBase &rewriter, Operation *op) {
  std::vector<CarriedValue> all = CarriedValue::getAll(op);
  SmallVector<Value> kept(op->getResults());
  unsigned index = all.size();
  // From the last to the first, so that the operands that are left stay put.
  for (const CarriedValue &carried : llvm::reverse(all)) {
    --index;
    Value first = carried.targets.front();
    if (!carried.isUnused() ||
        !(isa<MemRefType>(first.getType()) || first.getType().isInteger(1)))
      continue;
    bool isResult = isa<OpResult>(first);
    for (OpOperand *source : carried.sources) {
      if (source->getOwner() != op)
        source->getOwner()->eraseOperand(source->getOperandNumber());
      else if (!cast<CarryOpInterface>(op).eraseInitialValue(
                   isResult ? index : index - op->getNumResults()))
        return;
    }
    if (isResult)
      kept.erase(kept.begin() + index);
    if (auto argument = dyn_cast<BlockArgument>(carried.targets.back()))
      argument.getOwner()->eraseArgument(argument.getArgNumber());
  }
  Operation *narrower = recreateWithResults(op, ValueRange(kept).getTypes());
  rewriter.replaceAllUsesWith(kept, narrower->getResults());
  rewriter.eraseOp(op);
}
