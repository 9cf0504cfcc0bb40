//===- PhiTranslation.cpp - An address on one edge ------------------------===//

#include "PhiTranslation.h"

#include "Analysis/Address/ValueNumbering.h"
#include "Analysis/MemoryGraph/Speculation.h"
#include "memssa/Interfaces/Forwarding.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::memssa;

bool memssa::dependsOnArgumentsOnly(MemoryGraph &graph,
                                    const MemoryLocation &location,
                                    SegmentId segment) {
  bool isArgumentsOnly = true;
  graph.getAddresses().forEachValue(location, [&](Value value) {
    isArgumentsOnly &=
        isa<BlockArgument>(value) || graph.getDefiningSegment(value) != segment;
  });
  return isArgumentsOnly;
}

/// The first value of an induction variable.
static Value createFirstValue(OpBuilder &builder,
                              const InductionVariable &induction) {
  Value variable = induction.variable;
  if (induction.lower.size() == 1)
    if (auto [index, scale] = induction.lower.front();
        index.variable && index.variable.kind == IntVariable::Kind::Integer &&
        index.factor == 1 && scale.isConstant() && scale.factor == 1 &&
        index.variable.value.getType() == variable.getType())
      return index.variable.value;
  auto loop =
      dyn_cast<LoopLikeOpInterface>(variable.getParentBlock()->getParentOp());
  std::optional<OpFoldResult> lower =
      loop ? loop.getSingleLowerBound() : std::nullopt;
  if (!lower || isa<Value>(*lower))
    return lower ? cast<Value>(*lower) : Value();
  Operation *constant = loop->getDialect()->materializeConstant(
      builder,
      IntegerAttr::get(variable.getType(),
                       cast<IntegerAttr>(cast<Attribute>(*lower)).getInt()),
      variable.getType(), loop.getLoc());
  return constant ? constant->getResult(0) : Value();
}

/// What the edge passes for `value`, if that is an argument of a block.
Value PhiTranslation::getIncoming(Value value) const {
  const FlowGraph &flow = graph.getFlow();
  auto argument = dyn_cast<BlockArgument>(value);
  auto branch = dyn_cast<BranchOpInterface>(getLastOp(flow[from]));
  // Two edges from one branch may pass different values.
  if (!argument || !branch || llvm::count(flow[from].successors, to) != 1)
    return {};
  unsigned index =
      llvm::find(flow[from].successors, to) - flow[from].successors.begin();
  return branch.getSuccessorOperands(index)[argument.getArgNumber()];
}

std::optional<InductionVariable>
PhiTranslation::getVariable(Value value) const {
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument || !argument.getOwner()->isEntryBlock())
    return std::nullopt;
  RegionFlow regions = getRegionFlow(argument.getOwner()->getParentOp());
  if (regions.kind != RegionFlow::Kind::Sequential ||
      regions.variables.size() != 1 || regions.variables[0].variable != value)
    return std::nullopt;
  return regions.variables[0];
}

std::optional<Footprint> PhiTranslation::translate(const Footprint &footprint) {
  IntegerTable &integers = graph.getIntegers();
  bool isValid = true;
  auto forRoot = [&](Value root) -> std::optional<Address> {
    if (graph.getDefiningSegment(root) != to)
      return std::nullopt;
    Value incoming = getIncoming(root);
    isValid &= static_cast<bool>(incoming);
    return incoming ? std::optional(graph.getAddresses().resolve(incoming))
                    : std::nullopt;
  };
  auto forAtom = [&](const IntVariable &variable) -> std::optional<Polynomial> {
    if (graph.getDefiningSegment(variable.value) != to)
      return std::nullopt;
    std::optional<Polynomial> poly;
    // The offset of a pointer from its root is no part of what is passed.
    if (variable.kind != IntVariable::Kind::Integer ||
        !variable.value.getType().isIntOrIndex())
      isValid = false;
    else if (Value incoming = getIncoming(variable.value))
      poly = integers.resolve(IntVariable{incoming});
    else if (std::optional<InductionVariable> induction =
                 getVariable(variable.value))
      poly = from < to ? integers.resolve(induction->lower)
                       : integers.multiplyAdd(integers.getAtom(variable), 1,
                                              induction->step);
    isValid &= poly.has_value();
    return poly;
  };
  Footprint result = footprint;
  if (!substitute(graph, result, {forRoot, forAtom}) || !isValid)
    return std::nullopt;
  return result;
}

Value PhiTranslation::reload(Operation *load, OpLog &log) {
  auto model = dyn_cast<ValueBuilderOpInterface>(load);
  if (!model)
    return {};
  const FlowGraph &flow = graph.getFlow();
  OpBuilder builder(getLastOp(flow[from]), &log);
  size_t numOps = log.ops.size();
  IRMapping mapping;
  SmallVector<Operation *> stack{load};
  auto isMissing = [&](Value value) {
    return !mapping.contains(value) && flow.getSegment(value) == to;
  };
  Value result;
  while (!stack.empty()) {
    OperandRange operands = stack.back()->getOperands();
    auto missing = llvm::find_if(operands, isMissing);
    if (missing == operands.end()) {
      if (Operation *op = stack.pop_back_val(); op == load)
        result = model.createLoad(builder, mapping);
      else
        builder.clone(*op, mapping);
    } else if (Operation *op = (*missing).getDefiningOp()) {
      if (!isPure(graph, op, Purity::Movable))
        break;
      stack.push_back(op);
    } else if (Value incoming = getIncoming(*missing)) {
      mapping.map(*missing, incoming);
    } else if (std::optional<InductionVariable> induction =
                   getVariable(*missing);
               Value first = induction && from < to
                                 ? createFirstValue(builder, *induction)
                                 : Value()) {
      mapping.map(*missing, first);
    } else {
      break;
    }
  }
  while (!result && log.ops.size() > numOps)
    log.ops.pop_back_val()->erase();
  return result;
}
