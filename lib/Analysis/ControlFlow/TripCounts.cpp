//===- TripCounts.cpp - How often a loop runs -----------------------------===//

#include "LoopInfo.h"

using namespace mlir;
using namespace mlir::memssa;

using Predicate = Comparison::Predicate;

static Comparison negate(const Comparison &c) {
  switch (c.predicate) {
  case Predicate::Equal:
    return {Predicate::NotEqual, c.lhs, c.rhs};
  case Predicate::NotEqual:
    return {Predicate::Equal, c.lhs, c.rhs};
  case Predicate::SignedLess:
    return {Predicate::SignedLessOrEqual, c.rhs, c.lhs};
  case Predicate::SignedLessOrEqual:
    return {Predicate::SignedLess, c.rhs, c.lhs};
  case Predicate::UnsignedLess:
    return {Predicate::UnsignedLessOrEqual, c.rhs, c.lhs};
  case Predicate::UnsignedLessOrEqual:
    return {Predicate::UnsignedLess, c.rhs, c.lhs};
  }
  llvm_unreachable("unknown predicate");
}

std::optional<Comparison>
memssa::getEdgeCondition(const FlowGraph &flow, SegmentId from, SegmentId to) {
  const Segment &source = flow[from];
  if (source.successors.size() != 2 ||
      source.successors[0] == source.successors[1] || source.block->empty())
    return std::nullopt;
  Operation *op = source.regionOp ? source.regionOp : &source.block->back();
  auto branch = dyn_cast<ConditionOpInterface>(op);
  auto scalar =
      branch ? branch.getBranchCondition().getDefiningOp<ScalarOpInterface>()
             : ScalarOpInterface();
  std::optional<Comparison> comparison =
      scalar ? scalar.getComparison() : std::nullopt;
  if (!comparison)
    return std::nullopt;
  const Segment &target = flow[to];
  bool isFirst = source.regionOp
                     ? target.block->getParent() == &op->getRegion(0)
                     : target.block == op->getSuccessor(0);
  return isFirst ? *comparison : negate(*comparison);
}

namespace {
/// Works out how often one cycle runs.
class LoopRecognizer {
public:
  LoopRecognizer(MemoryGraph &graph, SegmentId header, SegmentId exiting)
      : graph(graph), flow(graph.getFlow()), integers(graph.getIntegers()),
        addresses(graph.getAddresses()), header(flow[header]) {
    loop.header = header;
    loop.end = flow[header].cycleEnd;
    loop.exiting = exiting;
  }

  std::unique_ptr<CountedLoop> recognize() {
    loop.entry = header.predecessors.front();
    bool counts = header.block->isEntryBlock() && !header.after
                      ? readVariables()
                      : matchBranches();
    return counts ? std::make_unique<CountedLoop>(std::move(loop)) : nullptr;
  }

private:
  /// A value as a distance from some origin: zero, or the base of an address.
  struct Position {
    std::optional<ObjectId> object;
    Polynomial distance;
  };

  bool readVariables();
  bool matchBranches();
  Value getIncoming(SegmentId from, BlockArgument argument);
  Position getPosition(Value value);
  std::optional<Polynomial> getDistance(const Position &from,
                                        const Position &to);
  std::optional<CountedLoop::Variable> matchVariable(BlockArgument argument);
  bool mayWrap(BlockArgument argument, int64_t step, Polynomial lead,
               Polynomial first, Polynomial bound);
  std::optional<Polynomial> getCount(BlockArgument argument,
                                     const CountedLoop::Variable &variable,
                                     Comparison stays);
  void findGuard(Polynomial count);

  MemoryGraph &graph;
  const FlowGraph &flow;
  IntegerTable &integers;
  AddressTable &addresses;
  const Segment &header;
  CountedLoop loop;
};
} // namespace

bool LoopRecognizer::readVariables() {
  for (const InductionVariable &stated :
       getRegionFlow(header.block->getParentOp()).variables) {
    std::optional<Polynomial> lower = integers.resolveExactly(stated.lower);
    std::optional<Polynomial> upper = integers.resolveExactly(stated.upper);
    std::optional<Polynomial> count =
        lower && upper ? integers.subtract(*upper, *lower) : std::nullopt;
    if (count && count->isConstant())
      count = llvm::divideCeilSigned(count->constant, stated.step);
    else if (count)
      count = integers.divide(*count, stated.step);
    if (!count)
      return false;
    Polynomial poly = integers.resolve(IntVariable{stated.variable});
    if (poly.isConstant() && !(*count == 1))
      return false;
    if (!poly.isConstant())
      loop.variables.push_back({integers.getTerms(poly.terms).front().first, 0,
                                *lower, Address(), stated.step, *count});
  }
  return !loop.variables.empty() && loop.exiting == header.cycleEnd;
}

Value LoopRecognizer::getIncoming(SegmentId from, BlockArgument argument) {
  auto branch = dyn_cast<BranchOpInterface>(flow[from].block->back());
  if (!branch)
    return {};
  unsigned index = llvm::find(branch->getSuccessors(), header.block).getIndex();
  return branch.getSuccessorOperands(index)[argument.getArgNumber()];
}

LoopRecognizer::Position LoopRecognizer::getPosition(Value value) {
  if (value.getType().isIntOrIndex())
    return {std::nullopt, integers.resolve(IntVariable{value})};
  Address address = addresses.resolve(value);
  const Base &base = addresses.getBase(address.base);
  return {base.object, Polynomial(address.offset, base.terms)};
}

std::optional<Polynomial> LoopRecognizer::getDistance(const Position &from,
                                                      const Position &to) {
  if (from.object != to.object)
    return std::nullopt;
  return integers.subtract(to.distance, from.distance);
}

std::optional<CountedLoop::Variable>
LoopRecognizer::matchVariable(BlockArgument argument) {
  Value first = getIncoming(header.predecessors.front(), argument);
  Value next = getIncoming(header.cycleEnd, argument);
  bool isInteger = argument.getType().isIntOrIndex();
  // The strides of a memref may change from one iteration to the next.
  if (!first || !next || isa<BaseMemRefType>(argument.getType()) ||
      !(isInteger || mayBePointer(argument.getType())))
    return std::nullopt;
  Position own = getPosition(argument);
  std::optional<Polynomial> step = getDistance(own, getPosition(next));
  if (!step || !step->isConstant() || step->constant == 0 ||
      !llvm::isInt<32>(step->constant))
    return std::nullopt;

  CountedLoop::Variable variable;
  variable.step = step->constant;
  if (own.object) {
    variable.pointer = *own.object;
    variable.firstAddress = addresses.resolve(first);
  } else {
    variable.atom = integers.getTerms(own.distance.terms).front().first;
    variable.firstInteger = integers.resolve(IntVariable{first});
  }
  return variable;
}

/// Whether a counter that goes from `first` towards `bound`, and is tested
/// `lead` ahead, may wrap and so pass a signed test once more:
///   for (i = INT64_MAX; i + 1 < n; ++i)
bool LoopRecognizer::mayWrap(BlockArgument argument, int64_t step,
                             Polynomial lead, Polynomial first,
                             Polynomial bound) {
  // An index has at least 32 bits. Half of them leave room for any step here.
  unsigned bits = argument.getType().isIndex() ? 31 : 63;
  auto hasRoom = [&](Polynomial value) {
    Bounds bounds = integers.getBounds(value);
    return llvm::isIntN(bits, step) &&
           llvm::isIntN(bits, step > 0 ? bounds.max : bounds.min);
  };
  Value next = getIncoming(header.cycleEnd, argument);
  if (lead.isExact && getPosition(next).distance.isExact)
    return false;
  // A step of one from before the bound gets no further than the bound.
  bool advancesFirst = !(lead == 0);
  return (advancesFirst && !hasRoom(first)) ||
         (std::abs(step) != 1 && !hasRoom(bound));
}

/// An index has 32 or 64 bits.
static bool mayBeNarrower(Type a, Type b) {
  return (a.isIndex() ? 32 : a.getIntOrFloatBitWidth()) <
         (b.isIndex() ? 64 : b.getIntOrFloatBitWidth());
}

/// How often `stays`, which compares `argument` plus a constant with a bound,
/// holds before it first fails.
std::optional<Polynomial>
LoopRecognizer::getCount(BlockArgument argument,
                         const CountedLoop::Variable &variable,
                         Comparison stays) {
  bool isRising = variable.step > 0;
  auto isInvariant = [&](Value value) {
    return graph.getDefiningSegment(value) < loop.header;
  };
  if (stays.predicate == Predicate::NotEqual ? isInvariant(stays.lhs)
                                             : !isRising)
    std::swap(stays.lhs, stays.rhs);
  Position first =
      getPosition(getIncoming(header.predecessors.front(), argument));
  Position bound = getPosition(stays.rhs);
  std::optional<Polynomial> lead =
      getDistance(getPosition(argument), getPosition(stays.lhs));
  std::optional<Polynomial> span = getDistance(first, bound);
  // A test of any later value could wrap before the counter does.
  if (!lead || !span || !(*lead == 0 || *lead == variable.step) ||
      !(isInvariant(stays.rhs) || bound.distance.isConstant()))
    return std::nullopt;

  if (Type own = argument.getType(), tested = stays.lhs.getType();
      !first.object && own != tested) {
    // A cast may cut the counter: for (i = 1 << 32; index(i) < n;)
    if (mayBeNarrower(tested, own) &&
        !integers.getBounds(first.distance).fitIn(32))
      return std::nullopt;
    // Or it may wrap short of the bound: for (i = 0; (int128)i < n; ++i)
    if (mayBeNarrower(own, tested) &&
        !integers.getBounds(bound.distance).fitIn(32) &&
        !getPosition(getIncoming(header.cycleEnd, argument)).distance.isExact)
      return std::nullopt;
  }

  // Addresses are known only modulo their width, and so have no order.
  bool isKnown = span->isConstant() && llvm::isInt<32>(span->constant);
  if (first.object ? !isKnown || stays.predicate != Predicate::NotEqual
                   : !span->isExact)
    return std::nullopt;
  switch (stays.predicate) {
  case Predicate::NotEqual:
    break;
  case Predicate::SignedLess:
    if (mayWrap(argument, variable.step, *lead, first.distance, bound.distance))
      return std::nullopt;
    break;
  case Predicate::UnsignedLess:
    // A negative bound is far ahead: for (i = 0; i <u -1; i += 4)
    if (!isRising || integers.getBounds(first.distance).min < 0 ||
        (span->isConstant() && span->constant < 0))
      return std::nullopt;
    break;
  default:
    return std::nullopt;
  }

  span = integers.subtract(*span, *lead);
  span = span ? integers.multiplyAdd(*span, isRising ? 1 : -1, 0) : span;
  if (!span)
    return std::nullopt;
  int64_t stride = std::abs(variable.step);
  if (span->isConstant() && stays.predicate != Predicate::NotEqual)
    return llvm::divideCeilSigned(span->constant, stride);
  return integers.divide(*span, stride);
}

/// A rotated loop runs at least once, whatever its count says, and an earlier
/// test skips it if the count is not positive. That test is its real entry.
void LoopRecognizer::findGuard(Polynomial count) {
  SegmentId inside = loop.header, guard = loop.entry;
  while (flow[guard].successors.size() == 1 && guard + 1 == inside &&
         flow[guard].predecessors.size() == 1)
    inside = std::exchange(guard, flow[guard].predecessors.front());
  std::optional<Comparison> enters = getEdgeCondition(flow, guard, inside);
  if (!enters || !enters->lhs.getType().isIntOrIndex())
    return;
  Position low = getPosition(enters->lhs), high = getPosition(enters->rhs);
  std::optional<Polynomial> span = getDistance(low, high);
  if (!span || !span->isExact)
    return;

  bool isCount = *span == count;
  if (enters->predicate == Predicate::SignedLess && isCount)
    loop.isExact = true;
  else if (enters->predicate == Predicate::NotEqual)
    isCount |= getDistance(high, low) == count;
  else
    isCount &= enters->predicate == Predicate::UnsignedLess &&
               integers.getBounds(high.distance).min >= 0 &&
               integers.getBounds(low.distance).min >= 0;
  if (isCount) {
    loop.entry = guard;
    loop.isCertain = true;
  }
}

bool LoopRecognizer::matchBranches() {
  // A test at the top must be all that the header does, as it runs once more.
  bool testsLast = loop.exiting == header.cycleEnd;
  if (header.after || flow[loop.entry].regionOp ||
      (!testsLast && (loop.exiting != loop.header ||
                      !graph.getAccesses(loop.exiting).empty())))
    return false;
  SegmentId onward =
      *llvm::find_if(flow[loop.exiting].successors, [&](SegmentId successor) {
        return flow.isInCycle(successor, loop.header);
      });
  std::optional<Comparison> stays =
      getEdgeCondition(flow, loop.exiting, onward);
  if (!stays)
    return false;

  std::optional<Polynomial> count;
  for (BlockArgument argument : header.block->getArguments()) {
    if (std::optional<CountedLoop::Variable> variable =
            matchVariable(argument)) {
      loop.variables.push_back(*variable);
      if (!count)
        count = getCount(argument, *variable, *stays);
    }
  }
  if (count && testsLast)
    count = integers.multiplyAdd(*count, 1, 1);
  if (!count)
    return false;

  // All variables advance together, so one dimension serves them all.
  for (CountedLoop::Variable &variable : loop.variables)
    variable.count = *count;
  loop.isLockstep = true;
  loop.isExact = integers.getBounds(*count).min > 0 ||
                 (!testsLast && stays->predicate == Predicate::SignedLess);
  loop.isCertain = flow[loop.entry].successors.size() == 1;
  if (testsLast && !loop.isExact)
    findGuard(*count);
  return true;
}

std::unique_ptr<CountedLoop>
memssa::recognizeLoop(MemoryGraph &graph, SegmentId header, SegmentId exiting) {
  return LoopRecognizer(graph, header, exiting).recognize();
}
