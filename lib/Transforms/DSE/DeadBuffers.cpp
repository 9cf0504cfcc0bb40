//===- DeadBuffers.cpp - Buffers with no purpose left ---------------------===//

#include "Steps.h"

#include "Analysis/MemoryGraph/Speculation.h"

using namespace mlir;
using namespace mlir::memssa;

/// The ops that use an object, directly or through views, users first. Nothing
/// if one of them does more than derive a pointer or end the object.
static std::optional<SmallVector<Operation *>> getIdleUsers(MemoryGraph &graph,
                                                            ObjectId id) {
  SetVector<Operation *> users;
  users.insert(graph.getObject(id).root.getDefiningOp());
  for (size_t next = 0; next < users.size(); ++next) {
    for (Operation *user : users[next]->getUsers()) {
      const MemoryAccess *access = graph.lookup(user);
      bool isIdle = access ? access->isDiscard() && access->isRemovable() &&
                                 access->getFootprints().size() == 1 &&
                                 access->getFootprints().front().object == id &&
                                 user->use_empty()
                           : isa<PointerOpInterface>(user) &&
                                 isPure(graph, user, Purity::Erasable);
      if (!isIdle || !users.insert(user))
        return std::nullopt;
    }
  }
  return llvm::to_vector<6>(llvm::reverse(users));
}

void memssa::findDeadBuffers(MemorySSA &ssa, DeadOps &plan, RewriteLog log) {
  MemoryGraph &graph = ssa.getGraph();
  if (!graph.hasAllocations())
    return;
  SmallVector<ObjectId> allocated;
  BitVector isAccessed(graph.getAddresses().getNumObjects());
  for (const MemoryAccess &access : graph.getAccesses()) {
    if (access.isAllocation() && access.isRemovable())
      allocated.push_back(access.getFootprints().back().object);
    for (const Footprint &footprint : access.getFootprints())
      if (footprint.kind != Effect::Kind::Discard)
        isAccessed.set(footprint.object);
  }
  for (ObjectId id : allocated) {
    if (isAccessed[id] || !ssa.getAliasInfo().isIsolated(id))
      continue;
    auto users = getIdleUsers(graph, id);
    if (!users || !log.allows(RewriteKind::DeadBuffer, users->back()))
      continue;
    for (Operation *user : *users)
      plan.add(user);
    // An allocator may write shared memory, such as `errno`.
    if (graph.getObject(id).kind == Object::Kind::Heap)
      plan.expectMore();
  }
}
