//===- Ownership.cpp - Code that decides which buffer to free -------------===//

#include "Ownership.h"

#include "Analysis/MemoryGraph/EffectReader.h"
#include "Analysis/MemoryGraph/Speculation.h"
#include "Copies.h"

using namespace mlir;
using namespace mlir::memssa;

/// Upstream needs about twenty ops for each buffer. Without a bound, many sets
/// of buffers could each follow the same long computation.
static constexpr size_t kMaxOpsPerBuffer = 256;

OwnershipLogic::OwnershipLogic(MemoryGraph &graph, ArrayRef<BufferUses> buffers)
    : graph(graph), buffers(buffers) {
  for (const BufferUses &buffer : buffers) {
    roots.insert(buffer.root);
    if (!CarriedValue::get(graph.getFlow(), buffer.root))
      own.insert(buffer.root.getDefiningOp());
    own.insert_range(buffer.views);
    for (OpOperand *measure : buffer.measures)
      own.insert(measure->getOwner());
    for (OpOperand *free : buffer.frees) {
      own.insert(free->getOwner());
      if (Operation *parent = free->getOwner()->getParentOp();
          parent->getNumResults() == 0 &&
          isSimpleBranch(graph.getFlow(), parent))
        guards.insert(parent);
    }
  }
}

/// A local that holds an address belongs to the logic with all its users.
bool OwnershipLogic::addScratch(Value root) {
  Operation *allocation = root ? root.getDefiningOp() : nullptr;
  const MemoryAccess *access = allocation ? graph.lookup(allocation) : nullptr;
  if (!access || !access->isAllocation() || roots.contains(root))
    return false;
  if (!scratchOps.insert(allocation).second)
    return true;
  const BufferUses &uses = scratch.emplace_back(graph, root);
  scratchOps.insert_range(uses.views);
  ops.insert(allocation);
  ops.insert_range(uses.views);
  for (OpOperand *use :
       llvm::concat<OpOperand *const>(uses.accesses, uses.frees))
    ops.insert(use->getOwner());
  return uses.escapes.empty() && uses.measures.empty();
}

/// Whether `op` does nothing but compute, in values and in scratch buffers. An
/// address that is seen in any other way keeps the buffers apart:
///   *out = address(a) == address(b);
bool OwnershipLogic::checkOp(Operation *op) {
  if (own.contains(op) || op->getNumRegions() != 0 ||
      graph.getFlow().findAncestorInGraph(op) != op)
    return false;
  for (Value result : op->getResults())
    if (!mayBePointer(result.getType()))
      values.insert(result);
    else if (!scratchOps.contains(op))
      return false;
  const MemoryAccess *access = graph.lookup(op);
  if (!access || access->getFootprints().empty())
    return isPure(graph, op, Purity::Erasable);
  return access->isRemovable() && !access->isAtomic() &&
         access->getBehavior() == Behavior::None &&
         llvm::all_of(access->getFootprints(), [&](const Footprint &footprint) {
           return addScratch(graph.getObject(footprint.object).root);
         });
}

/// Whether it no longer matters which way `branch` goes, once the buffers are
/// one and their frees are gone:
///   if (isOwned) yield r; else yield clone(r);
bool OwnershipLogic::addDecision(Operation *branch) {
  if (!decisions.insert(branch))
    return true;
  bool yieldsBuffer = false;
  for (Value result : branch->getResults()) {
    if (roots.contains(result))
      yieldsBuffer = true;
    else if (result.getType().isInteger(1))
      values.insert(result);
    else
      return false;
  }
  auto isHarmless = [&](Operation &op) {
    const MemoryAccess *access = graph.lookup(&op);
    std::optional<Copy> copy = access ? Copy::get(*access) : std::nullopt;
    if (!copy)
      return own.contains(&op) || op.hasTrait<OpTrait::IsTerminator>() ||
             op.hasTrait<OpTrait::ConstantLike>();
    copies.push_back(&op);
    return yieldsBuffer && roots.contains(copy->source.pointer) &&
           roots.contains(copy->target.pointer);
  };
  return llvm::all_of(branch->getRegions(), [&](Region &region) {
    return llvm::all_of(region.getOps(), isHarmless);
  });
}

bool OwnershipLogic::follow(OpOperand &use) {
  std::optional<CarriedValue> carried = CarriedValue::get(graph.getFlow(), use);
  if (!carried && !isSimpleBranch(graph.getFlow(), use.getOwner())) {
    ops.insert(use.getOwner());
    return true;
  }
  flags.push_back(&use);
  if (carried)
    values.insert_range(carried->targets);
  return use.get().getType().isInteger(1) &&
         (carried || addDecision(use.getOwner()));
}

bool OwnershipLogic::add(OpOperand &escape) {
  Operation *taker = escape.getOwner();
  if (llvm::any_of(taker->getResultTypes(), mayBePointer) ||
      !isPure(graph, taker, Purity::Erasable))
    return false;
  ops.insert(taker);
  while (numChecked < ops.size() || numFollowed < values.size()) {
    if (ops.size() + values.size() > kMaxOpsPerBuffer * buffers.size())
      return false;
    if (numChecked < ops.size()
            ? !checkOp(ops[numChecked++])
            : !llvm::all_of(
                  values[numFollowed++].getUses(),
                  [&](OpOperand &use) { return follow(use); }))
      return false;
  }
  return true;
}

void OwnershipLogic::erase(RewriterBase &rewriter,
                           RepointOpInterface allocation,
                           SetVector<Operation *> &carriers) {
  for (OpOperand *use : flags) {
    Operation *user = use->getOwner();
    rewriter.setInsertionPoint(user);
    Value no = allocation.createBool(rewriter, false);
    rewriter.modifyOpInPlace(user, [&] { use->set(no); });
    if (user->hasTrait<OpTrait::IsTerminator>())
      carriers.insert(user->getParentOp());
  }
  DenseSet<Operation *> left(llvm::from_range, ops);
  for (SmallVector<Operation *> stack(ops.getArrayRef()); !stack.empty();) {
    if (left.contains(stack.back()) && !stack.back()->use_empty())
      stack.push_back(*stack.back()->user_begin());
    else if (Operation *op = stack.pop_back_val(); left.erase(op))
      rewriter.eraseOp(op);
  }
  for (const BufferUses &buffer : buffers) {
    for (OpOperand *free : buffer.frees)
      rewriter.eraseOp(free->getOwner());
    for (Operation *view : llvm::reverse(buffer.views))
      if (view->use_empty())
        rewriter.eraseOp(view);
  }
  for (Operation *guard : guards)
    if (llvm::all_of(guard->getRegions(), [](Region &region) {
          return !llvm::hasNItemsOrMore(region.getOps(), 2);
        }))
      rewriter.eraseOp(guard);
}
