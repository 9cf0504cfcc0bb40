//===- FreeEarly.cpp - The memssa-free-early pass -------------------------===//

#include "ModelledPass.h"
#include "PassDriver.h"
#include "memssa/Analysis/MemorySSAUpdater.h"
#include "memssa/Transforms/Passes.h"

namespace mlir::memssa {
#define GEN_PASS_DEF_FREEEARLYPASS
#include "memssa/Transforms/Passes.h.inc"
} // namespace mlir::memssa

using namespace mlir;
using namespace mlir::memssa;

/// Whether all that `access` does is to free its operand.
static bool isPlainFree(const MemoryAccess &access) {
  Operation *op = access.getOp();
  return access.isDiscard() && !access.startsLifetime() &&
         !access.endsScope() && access.getBehavior() == Behavior::None &&
         access.getFootprints().size() == 1 && op->getNumOperands() == 1 &&
         op->getNumResults() == 0 &&
         // A raw pointer can be compared with one that reuses its address.
         isa<BaseMemRefType>(op->getOperand(0).getType());
}

/// The last op before `free` in its block that is or holds one of `users` or
/// `frees`, or that uses or defines its operand. Null if the block has none.
static Operation *findLastUser(Operation *free, ArrayRef<Operation *> users,
                               ArrayRef<Operation *> frees) {
  Operation *last = nullptr;
  auto consider = [&](Operation *user) {
    Operation *op =
        user ? free->getBlock()->findAncestorOpInBlock(*user) : nullptr;
    if (op && op->isBeforeInBlock(free) && (!last || last->isBeforeInBlock(op)))
      last = op;
  };
  llvm::for_each(users, consider);
  llvm::for_each(frees, consider);
  llvm::for_each(free->getOperand(0).getUsers(), consider);
  consider(free->getOperand(0).getDefiningOp());
  return last;
}

static bool freeEarly(MemorySSA &ssa, SymbolTableRequest &, RewriteLog log) {
  MemoryGraph &graph = ssa.getGraph();
  // After a jump back to `setjmp`, an earlier use may follow the free.
  if (!graph.hasAllocations() || graph.hasHiddenEdges())
    return false;
  AliasInfo &aliases = ssa.getAliasInfo();
  // Users go by group, since a select or a phi of the buffer may be the buffer.
  DenseMap<ObjectId, SmallVector<Operation *>> usersOfGroup, freesOfObject;
  SmallVector<std::pair<Operation *, ObjectId>> frees;
  for (const MemoryAccess &access : graph.getAccesses()) {
    for (const Footprint &footprint : access.getFootprints()) {
      ObjectId object = footprint.object;
      // Any op may use a captured buffer: keep(a); useKept(); dealloc(a);
      if (isPlainFree(access) &&
          graph.getObject(object).kind == Object::Kind::Heap &&
          !aliases.getGroup(object).capturePoint) {
        frees.emplace_back(access.getOp(), object);
        freesOfObject[object].push_back(access.getOp());
      } else {
        usersOfGroup[aliases.getLeader(object)].push_back(access.getOp());
      }
    }
  }

  // A move makes MLIR number the block anew, so all queries come first.
  SmallVector<std::pair<Operation *, Operation *>> moves;
  DenseSet<Operation *> isFree(llvm::from_range, llvm::make_first_range(frees));
  for (auto [free, object] : frees) {
    // Its other frees count too: if (c) { dealloc(a); exit(); } dealloc(a);
    Operation *last = findLastUser(
        free, usersOfGroup[aliases.getLeader(object)], freesOfObject[object]);
    if (!last)
      continue;
    Operation *next = last->getNextNode();
    while (next != free && isFree.contains(next))
      next = next->getNextNode();
    if (next != free && log.allows(RewriteKind::EarlyFree, free))
      moves.emplace_back(free, next);
  }
  for (auto [free, next] : moves)
    free->moveBefore(next);
  if (!moves.empty())
    MemorySSAUpdater(ssa).invalidate();
  return !moves.empty();
}

namespace {
struct FreeEarly : ModelledPass<memssa::impl::FreeEarlyPassBase<FreeEarly>> {
  void runOnOperation() override {
    Operation *root = getOperation();
    if (failed(checkPreconditions(root)))
      return signalPassFailure();
    PassRecord record(root, /*printsReport=*/false, /*removesWrites=*/false);
    if (!transformFunctions(root, getAnalysisManager(), freeEarly,
                            ModuleAnalysis::Summaries::CalledBefore, record))
      markAllAnalysesPreserved();
    record.finish(getArgument());
  }
};
} // namespace
