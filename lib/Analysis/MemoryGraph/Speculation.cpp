//===- Speculation.cpp - Running code where it did not run ----------------===//

#include "Speculation.h"

#include "EffectReader.h"
#include "memssa/Interfaces/CopyEditing.h"
#include "mlir/Interfaces/CastInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;
using namespace mlir::memssa;

/// The most values of one address that a proof looks at.
static constexpr size_t kMaxValues = 32;

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

/// Whether a memref of type `from` may fail to be one of type `to`.
static bool isDowncast(Type from, MemRefType to) {
  auto source = dyn_cast<MemRefType>(from);
  auto getNumbers = [](MemRefType type) {
    SmallVector<int64_t> numbers;
    int64_t offset = ShapedType::kDynamic;
    if (failed(type.getStridesAndOffset(numbers, offset)))
      numbers.assign(type.getRank(), ShapedType::kDynamic);
    numbers.push_back(offset);
    llvm::append_range(numbers, type.getShape());
    return numbers;
  };
  return !source || !llvm::equal(getNumbers(source), getNumbers(to),
                                 [](int64_t known, int64_t claimed) {
                                   return known == claimed ||
                                          ShapedType::isDynamic(claimed);
                                 });
}

/// Whether `op` says something of a memref that holds only where it runs:
///   if (isAligned(m)) use(assume_alignment(m));
///   if (i + 4 <= n) use(m[i:i + 4]);
static bool isPromise(Operation *op) {
  auto type = dyn_cast<MemRefType>(op->getResult(0).getType());
  if (!type || op->getNumOperands() == 0)
    return false;
  Type source = op->getOperand(0).getType();
  if (isa<CastOpInterface>(op))
    return isDowncast(source, type);
  // The verifier has checked a view whose numbers are all static.
  return !getAsView(op) || op->getNumOperands() != 1 ||
         (isa<OffsetSizeAndStrideOpInterface>(op) &&
          !cast<MemRefType>(source).hasStaticShape());
}

static bool hasSum(Operation *op) {
  auto scalar = dyn_cast<ScalarOpInterface>(op);
  if (!scalar || op->getNumResults() != 1)
    return false;
  IntegerFacts facts;
  scalar.describeInteger(IntVariable{op->getResult(0)}, facts);
  return facts.sum.has_value();
}

/// `isSpeculatable` is not enough, as it holds of `arith.remsi %a, %zero` and
/// of `tensor.extract`. Constants, casts, addresses and sums never trap. It
/// also comes last, since for a division it folds the divisor, which may crash.
bool memssa::isSafeToSpeculate(Operation *op) {
  return (op->hasTrait<OpTrait::ConstantLike>() ||
          isa<PointerOpInterface, CastOpInterface>(op) || hasSum(op)) &&
         !isPromise(op) && isSpeculatable(op);
}

static bool isThreadLocal(MemoryGraph &graph, Operation *op) {
  return llvm::any_of(op->getResults(), [&](Value result) {
    return mayBePointer(result.getType()) &&
           graph.getObject(graph.getAddresses().getObjectId(result))
               .isThreadLocal;
  });
}

bool memssa::isPure(MemoryGraph &graph, Operation *op, Purity level) {
  if (op->getNumRegions() != 0 || op->getNumSuccessors() != 0)
    return false;
  const OpModel &model = graph.getModels().getModel(op);
  bool isCall = model.has<CallSiteOpInterface>();
  // p = errno_location(); await(token); q = errno_location();
  if (graph.mayChangeThread() &&
      (isCall || (model.has<PointerOpInterface>() && isThreadLocal(graph, op))))
    return false;
  if (!graph.getReader().isInert(op, model)) {
    // An op that touches no memory may still have an identity, as
    // `fir.dummy_scope` does.
    if (!isCall && !isMemoryEffectFree(op))
      return false;
    const Effects &effects = graph.getReader().read(op, model);
    if (!effects.list.empty() || effects.allocation ||
        effects.behavior != Behavior::None)
      return false;
  }
  if (level == Purity::Erasable)
    return !op->mightHaveTrait<OpTrait::IsTerminator>();
  // An op that has no effects, and says no more, may depend on which threads
  // run it together.
  if (!isCall && !model.has<PointerOpInterface>() &&
      !model.has<ScalarOpInterface>() && !isa<ConditionallySpeculatable>(op))
    return false;
  return level == Purity::Movable || isSafeToSpeculate(op);
}

/// ThreadSanitizer would report the new read of `if (mine) use(shared);`.
bool memssa::allowsSpeculativeAccesses(const MemoryGraph &graph) {
  auto function =
      graph.getFlow().getRegion().getParentOfType<FunctionFactsOpInterface>();
  return !function || !function.isSanitized();
}

//===----------------------------------------------------------------------===//
// Addresses
//===----------------------------------------------------------------------===//

static bool isInductionVariable(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  return argument &&
         llvm::any_of(
             getRegionFlow(argument.getOwner()->getParentOp()).variables,
             [&](const InductionVariable &v) { return v.variable == value; });
}

/// Whether going from `source` to `pointer` is a step forward within an object
/// of known size, which no promise of staying in bounds can fault.
static bool staysInObject(MemoryGraph &graph, Value source, Value pointer) {
  Address from = graph.getAddresses().resolve(source);
  Address to = graph.getAddresses().resolve(pointer);
  const MemoryLocation &extent =
      graph.getObject(graph.getAddresses().getBase(to.base).object).extent;
  return from.base == extent.base && to.base == extent.base &&
         extent.isFixed() && extent.span.begin <= from.offset &&
         from.offset <= to.offset && to.offset <= extent.span.end;
}

/// Adds to `values` those from which the analysis derives `value`, each of
/// which would make it poison. Returns whether nothing else could.
static bool addSources(MemoryGraph &graph, Value value,
                       SetVector<Value> &values) {
  auto addSum = [&](const Sum &sum) {
    for (const Term &term : sum)
      for (const IntVariable &variable :
           {term.index.variable, term.scale.variable})
        if (variable)
          values.insert(variable.value);
  };

  if (value.getType().isIntOrIndex()) {
    IntegerFacts facts;
    if (auto op = value.getDefiningOp<ScalarOpInterface>())
      op.describeInteger(IntVariable{value}, facts);
    if (!facts.sum)
      return isInductionVariable(value);
    addSum(*facts.sum);
    return !facts.mayBePoison;
  }

  PointerOrigin origin = getOrigin(value, graph.getModels().getLayout());
  if (origin.kind != PointerOrigin::Kind::Offset) {
    const Object &object =
        graph.getObject(graph.getAddresses().getObjectId(value));
    return origin.kind == PointerOrigin::Kind::Global ||
           (object.isLocal() && object.root == value);
  }
  Value source = origin.sources.front()->get();
  values.insert(source);
  addSum(origin.offset);
  return !origin.mayBePoison || origin.offset.empty() ||
         staysInObject(graph, source, value);
}

static bool isSameComputation(MemoryGraph &graph, Value a, Value b) {
  auto first = dyn_cast<OpResult>(a), second = dyn_cast<OpResult>(b);
  return first && second &&
         first.getResultNumber() == second.getResultNumber() &&
         isPure(graph, first.getOwner(), Purity::Erasable) &&
         OperationEquivalence::isEquivalentTo(
             first.getOwner(), second.getOwner(),
             OperationEquivalence::exactValueMatch, nullptr,
             OperationEquivalence::IgnoreLocations);
}

/// To the analysis, each of these reads the same bytes as the first access:
///   use(p[sext i]); if (i >= 0) use(p[zext nneg i]);
///   use(p[1]); if (i < INT_MAX) use(p[(i +nsw 1) - i]);
///   use(p[0]); if (isDefined) use(p[x - x]);
bool memssa::isNeverPoison(MemoryGraph &graph, ArrayRef<Value> values,
                           ArrayRef<Value> used) {
  SetVector<Value> defined(llvm::from_range, used);
  for (size_t next = 0; next < std::min(defined.size(), kMaxValues); ++next)
    addSources(graph, defined[next], defined);

  SetVector<Value> wanted(llvm::from_range, values);
  for (size_t next = 0; next < wanted.size(); ++next) {
    Value value = wanted[next];
    bool isDefined = llvm::any_of(defined, [&](Value other) {
      return other == value || isSameComputation(graph, other, value);
    });
    if (!isDefined && (next >= kMaxValues || !addSources(graph, value, wanted)))
      return false;
  }
  return true;
}
