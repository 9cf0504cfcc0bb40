//===- Destinations.cpp - Let callees write in place ----------------------===//
//
// A caller can merge a temporary into its destination only if it allocates the
// temporary itself, and if its callees take the destination's layout:
//
//      t = f(); out[4:] = t;
//   -> t = alloc(); f(t); out[4:] = t;
//   -> f(out[4:]);
//
// This takes the first step, and leaves the second to the rules for one
// function. To learn where they would take it, a *trial* makes every promising
// change in a clone of the module and runs them on the callers there. Only the
// changes that have cost the clone a copy or an allocation are then made.
//
// A trial costs about one more run of the pass. It covers whole chains of
// calls, so there are usually two or three, and none without such a temporary.
//
//===----------------------------------------------------------------------===//

#include "Destinations.h"

#include "Analysis/MemoryGraph/EffectReader.h"
#include "Signatures.h"
#include "Transforms/Profitability.h"
#include "memssa/Interfaces/CopyEditing.h"
#include "memssa/Models/Models.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/OwningOpRef.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::memssa;

namespace {
/// A result of a function, by its position before any move.
using ResultId = std::pair<StringAttr, unsigned>;

/// The changes to try, or to make.
struct SignatureChanges {
  size_t size() const { return results.size() + copies.size(); }

  /// The results to make parameters. One that a function only hands on comes
  /// after that of its callee. The value says whether every call gains.
  llvm::MapVector<ResultId, bool> results;
  /// The copies whose targets the callees of their sources are to take.
  SetVector<Operation *> copies;
};

/// Finds results again once others of their functions have gone.
class ResultMover {
public:
  explicit ResultMover(Signatures &signatures) : signatures(signatures) {}

  std::optional<AllocationMove> plan(ResultId id) {
    unsigned numGone = llvm::count_if(
        moved[id.first], [&](unsigned other) { return other < id.second; });
    return AllocationMove::plan(*signatures.lookup(id.first),
                                id.second - numGone);
  }
  SmallVector<Operation *> apply(ResultId id, AllocationMove &move) {
    moved[id.first].push_back(id.second);
    return move.apply();
  }

private:
  Signatures &signatures;
  DenseMap<StringAttr, SmallVector<unsigned, 1>> moved;
};

/// Tells which ops of a clone a transform removes, or takes out of a loop. It
/// knows them by their locations, which outlast any rebuilding.
class GainMeter {
public:
  /// Returns the index for `hasGained`.
  size_t watch(Operation *op);
  void run(Operation *table, RegionTransform transform);
  bool hasGained(size_t index) const { return !watched[index].stays; }

private:
  struct Watched {
    OperationName name;
    unsigned numLoops;
    bool stays;
  };

  SmallVector<Watched> watched;
  DenseSet<Operation *> functions;
};
} // namespace

static unsigned countLoopsAround(Operation *op) {
  unsigned count = 0;
  while ((op = op->getParentOfType<LoopLikeOpInterface>()))
    ++count;
  return count;
}

static std::optional<CopyOperands> getMemRefCopy(Operation *op) {
  auto copy = dyn_cast<CopyOpInterface>(op);
  return copy ? copy.getCopyOperands() : std::nullopt;
}

static std::optional<LayoutChange> planForCopy(Signatures &signatures,
                                               Operation *copy) {
  CopyOperands sides = *getMemRefCopy(copy);
  Value source = sides.source->get();
  if (!isNewBuffer(source))
    return std::nullopt;
  auto type = dyn_cast_if_present<MemRefType>(
      cast<CopyOpInterface>(copy).getStandInType(source, sides.target->get()));
  return type ? signatures.planWidening(source, type) : std::nullopt;
}

//===----------------------------------------------------------------------===//
// What is worth a trial
//===----------------------------------------------------------------------===//

/// The copies out of `memref` and its views.
static SmallVector<Operation *> findCopiesFrom(Value memref) {
  SmallVector<Operation *> copies;
  SmallVector<Value> worklist{memref};
  while (!worklist.empty()) {
    for (OpOperand &use : worklist.pop_back_val().getUses()) {
      Operation *user = use.getOwner();
      if (getAsView(user))
        worklist.push_back(user->getResult(0));
      else if (auto sides = getMemRefCopy(user); sides && sides->source == &use)
        copies.push_back(user);
    }
  }
  return copies;
}

/// Adds `result` of a call, and those that its callee hands on as that result,
/// if they lead to an allocation. `seen` has those that were looked at.
static bool addResult(Signatures &signatures, OpResult result,
                      DenseSet<ResultId> &seen, SignatureChanges &changes) {
  SmallVector<ResultId> chain;
  for (;;) {
    Callee *callee = signatures.getCallee(result.getOwner());
    if (!callee)
      return false;
    ResultId id(callee->function.getNameAttr(), result.getResultNumber());
    if (!seen.insert(id).second) {
      if (!changes.results.contains(id))
        return false;
      break;
    }
    chain.push_back(id);
    if (AllocationMove::plan(*callee, id.second))
      break;
    Value returned = callee->getReturned(id.second);
    if (!returned || !(result = dyn_cast<OpResult>(getViewedMemRef(returned))))
      return false;
  }
  for (ResultId id : llvm::reverse(chain))
    changes.results.insert({id, false});
  return true;
}

/// A result may be copied out, or share its buffer with that of another call.
static SignatureChanges findCandidates(Signatures &signatures) {
  SignatureChanges changes;
  DenseSet<ResultId> seenResults;
  DenseSet<Value> seenBuffers;
  for (Callee &callee : signatures.getCallees()) {
    SmallPtrSet<Operation *, 4> callers;
    for (Operation *call : callee.calls) {
      bool isRepeated =
          !callers.insert(call->getParentOfType<FunctionOpInterface>())
               .second ||
          countLoopsAround(call) != 0;
      for (OpResult result : call->getResults()) {
        if (!isa<MemRefType>(result.getType()))
          continue;
        SmallVector<Operation *> copies = findCopiesFrom(result);
        if ((isRepeated || !copies.empty()) &&
            addResult(signatures, result, seenResults, changes))
          changes.copies.insert_range(copies);
      }
      for (Value operand : call->getOperands())
        if (Value buffer = getViewedMemRef(operand);
            isNewBuffer(buffer) && seenBuffers.insert(buffer).second)
          for (Operation *copy : findCopiesFrom(buffer))
            if (planForCopy(signatures, copy))
              changes.copies.insert(copy);
    }
  }
  return changes;
}

//===----------------------------------------------------------------------===//
// The trial
//===----------------------------------------------------------------------===//

size_t GainMeter::watch(Operation *op) {
  op->setLoc(OpaqueLoc::get(watched.size(), TypeID::get<Signatures>(),
                            UnknownLoc::get(op->getContext())));
  functions.insert(op->getParentOfType<FunctionOpInterface>());
  watched.push_back({op->getName(), countLoopsAround(op), /*stays=*/false});
  return watched.size() - 1;
}

void GainMeter::run(Operation *table, RegionTransform transform) {
  ModuleAnalysis(table).run(
      [&](FunctionOpInterface function, MemorySSA &ssa) {
        SymbolTableRequest symbols;
        return functions.contains(function) &&
               transform(ssa, symbols, RewriteLog());
      },
      ModuleAnalysis::Summaries::CalledAfter);
  forEachNestedOp(table, [&](Operation *op) {
    auto mark = dyn_cast<OpaqueLoc>(op->getLoc());
    if (mark && mark.getUnderlyingTypeID() == TypeID::get<Signatures>()) {
      Watched &old = watched[mark.getUnderlyingLocation()];
      old.stays |=
          op->getName() == old.name && countLoopsAround(op) >= old.numLoops;
    }
    return true;
  });
}

/// Those of the `candidates` that gain.
static SignatureChanges runTrial(Operation *table,
                                 const SignatureChanges &candidates,
                                 RegionTransform transform) {
  IRMapping clones;
  OwningOpRef<Operation *> clone(table->clone(clones));
  Signatures signatures(*clone);

  /// The allocation that one call has been given.
  struct Placement {
    ResultId result;
    /// The result as which it has moved on, or else what to watch.
    std::optional<ResultId> movedAs;
    SmallVector<size_t, 2> watched;
  };
  SmallVector<Placement, 0> placements;
  DenseMap<Operation *, size_t> placed;
  ResultMover mover(signatures);
  for (ResultId id : llvm::make_first_range(candidates.results)) {
    std::optional<AllocationMove> move = mover.plan(id);
    if (!move)
      continue;
    if (auto earlier = placed.find(move->allocation); earlier != placed.end()) {
      placements[earlier->second].movedAs = id;
      placed.erase(earlier);
    }
    for (Operation *allocation : mover.apply(id, *move)) {
      placed[allocation] = placements.size();
      placements.push_back({id, std::nullopt, {}});
    }
  }

  GainMeter meter;
  SmallVector<size_t> copies;
  for (Operation *original : candidates.copies) {
    Operation *copy = clones.lookup(original);
    if (std::optional<LayoutChange> change = planForCopy(signatures, copy))
      signatures.apply(*change);
    copies.push_back(meter.watch(copy));
    Value source = getViewedMemRef(getMemRefCopy(copy)->source->get());
    if (auto entry = placed.find(source.getDefiningOp()); entry != placed.end())
      placements[entry->second].watched.push_back(copies.back());
  }
  for (auto [allocation, index] : placed)
    placements[index].watched.push_back(meter.watch(allocation));
  meter.run(*clone, transform);

  auto hasGained = [&](size_t index) { return meter.hasGained(index); };
  DenseSet<ResultId> gaining, idle;
  for (const Placement &placement : llvm::reverse(placements)) {
    bool gains = placement.movedAs ? gaining.contains(*placement.movedAs)
                                   : llvm::any_of(placement.watched, hasGained);
    (gains ? gaining : idle).insert(placement.result);
  }
  SignatureChanges changes;
  for (ResultId id : llvm::make_first_range(candidates.results))
    if (gaining.contains(id))
      changes.results[id] = !idle.contains(id);
  for (auto [copy, index] : llvm::zip_equal(candidates.copies, copies))
    if (hasGained(index))
      changes.copies.insert(copy);
  return changes;
}

//===----------------------------------------------------------------------===//
// The changes
//===----------------------------------------------------------------------===//

static bool moveAllocations(Signatures &signatures,
                            const SignatureChanges &changes,
                            PassRecord &record) {
  bool hasChanged = false;
  ResultMover mover(signatures);
  for (auto [id, doAllGain] : changes.results) {
    std::optional<AllocationMove> move = mover.plan(id);
    if (!move)
      continue;
    RewriteLog log = record.getLog(move->callee->function);
    if ((doAllGain ||
         Profitability::shouldAllocateInAllCallers(move->allocation, log)) &&
        log.allows(RewriteKind::PassedDestination, move->allocation)) {
      mover.apply(id, *move);
      hasChanged = true;
    }
  }
  return hasChanged;
}

static bool widenParameters(Signatures &signatures,
                            const SignatureChanges &changes, PassRecord &record,
                            SetVector<BlockArgument> &widened) {
  auto pays = [&](const std::pair<BlockArgument, MemRefType> &entry) {
    Callee &callee = *signatures.getOwner(entry.first);
    return Profitability::shouldWidenParameter(
        callee.function, callee.calls.size(),
        cast<MemRefType>(entry.first.getType()), entry.second,
        record.getLog(callee.function));
  };
  bool hasChanged = false;
  for (Operation *copy : changes.copies) {
    std::optional<LayoutChange> change = planForCopy(signatures, copy);
    if (!change || !llvm::all_of(change->parameters, pays))
      continue;
    Operation *function =
        signatures.getOwner(change->parameters.front().first)->function;
    if (!record.getLog(function).allows(RewriteKind::ChangedLayout, function,
                                        {{"Copy", copy}}))
      continue;
    signatures.apply(*change);
    widened.insert_range(llvm::make_first_range(change->parameters));
    hasChanged = true;
  }
  return hasChanged;
}

/// A wide parameter has had to take the temporaries too, which are gone now.
static bool narrowParameters(Operation *table, ArrayRef<BlockArgument> widened,
                             PassRecord &record) {
  Signatures signatures(table);
  bool hasChanged = false;
  for (BlockArgument parameter : widened) {
    Operation *function = parameter.getOwner()->getParentOp();
    std::optional<LayoutChange> change = signatures.planNarrowing(parameter);
    if (change &&
        record.getLog(function).allows(RewriteKind::ChangedLayout, function)) {
      signatures.apply(*change);
      hasChanged = true;
    }
  }
  return hasChanged;
}

bool memssa::passDestinations(Operation *root, RegionTransform transform,
                              function_ref<bool()> transformAll,
                              PassRecord &record) {
  // Code around a nested table can name its symbols too.
  if (!root->hasTrait<OpTrait::SymbolTable>() || root->getParentOp())
    return false;
  bool hasChanged = false;
  SetVector<BlockArgument> widened;
  // Each round removes a result or widens a layout.
  for (;; hasChanged = true) {
    Signatures signatures(root);
    SignatureChanges changes = findCandidates(signatures);
    // One change may gain only beside another that does not.
    for (size_t tried = 0; changes.size() != 0 && changes.size() != tried;) {
      tried = changes.size();
      changes = runTrial(root, changes, transform);
    }
    bool hasMoved = moveAllocations(signatures, changes, record);
    // A size that was an affine symbol in the callee may be none in a caller.
    if (IRRewriter rewriter(root->getContext()); hasMoved)
      legalizeOperands(root, rewriter);
    if (!widenParameters(signatures, changes, record, widened) && !hasMoved)
      break;
    transformAll();
  }
  if (!widened.empty() && narrowParameters(root, widened.getArrayRef(), record))
    transformAll();
  return hasChanged;
}
