//===- Copies.cpp - What the rules for copies share -----------------------===//

#include "Copies.h"

#include "Transforms/DSE/DeadBuffers.h"
#include "Transforms/DSE/DeadLoops.h"
#include "Transforms/DSE/DeadWrites.h"
#include "memssa/Analysis/ClobberWalker.h"

using namespace mlir;
using namespace mlir::memssa;

std::optional<Copy> Copy::get(const MemoryAccess &access) {
  ArrayRef<Footprint> footprints = access.getFootprints();
  if (footprints.size() != 2 || !footprints[0].isRead() ||
      footprints[1].kind != Effect::Kind::Write || !access.isRemovable())
    return std::nullopt;
  auto op = dyn_cast<CopyOpInterface>(access.getOp());
  std::optional<CopyOperands> operands =
      op ? op.getCopyOperands() : std::nullopt;
  if (!operands)
    return std::nullopt;
  return Copy{&access,
              op,
              {operands->source->get(), &footprints[0]},
              {operands->target->get(), &footprints[1]},
              operands->allowsOverlap};
}

/// A function that returns new memory may have filled it, as `strdup` does.
bool memssa::leavesUndefined(const MemoryAccess &access,
                             const Footprint &footprint) {
  return footprint.kind == Effect::Kind::Discard &&
         footprint.contents == Contents::Unknown &&
         (!access.isAllocation() || isa<AccessOpInterface>(access.getOp()));
}

CopyBatch::CopyBatch(MemorySSA &ssa, RewriteLog log)
    : ssa(ssa), graph(ssa.getGraph()), log(log) {
  // After a jump back to `setjmp`, order and dominance say nothing about time.
  if (graph.hasHiddenEdges())
    return;
  for (const MemoryAccess &access : graph.getAccesses())
    if (std::optional<Copy> copy = Copy::get(access))
      copies.push_back(*copy);
}

AccessIndex &CopyBatch::getIndex() {
  return index ? *index : index.emplace(ssa, 0, graph.getFlow().size() - 1);
}

static Footprint withoutTag(Footprint bytes) {
  bytes.tag = 0;
  return bytes;
}

const MemoryAccess *CopyBatch::getClobber(const MemoryAccess &access,
                                          const Footprint &bytes) {
  ClobberWalker &walker = ssa.getWalker();
  return walker.getClobber(ssa.getDefiningAccess(access),
                           walker.getQuery(withoutTag(bytes)));
}

bool CopyBatch::covers(const Footprint &outer, const Footprint &inner) {
  if (outer.object != inner.object)
    return false;
  const MemoryLocation &whole = graph.getObject(outer.object).extent;
  ShapeTable &shapes = graph.getShapes();
  if (outer.location.base == inner.location.base &&
      shapes.covers(outer.location, inner.location))
    return true;
  return outer.location == whole ||
         (outer.location.base == whole.base &&
          shapes.covers(outer.location, {whole.base, 0, inner.bounds}));
}

bool CopyBatch::isWhole(const Copy::Side &side) {
  const Object &object = graph.getObject(side.bytes->object);
  auto type = dyn_cast<MemRefType>(side.pointer.getType());
  // The footprint may have taken its sizes from the other side.
  if (type && side.pointer == object.root)
    return object.isLocal() && type.getLayout().isIdentity();
  return object.isLocal() && side.bytes->location == object.extent &&
         (object.extent.span.isFinite() || !object.extent.isDense());
}

bool CopyBatch::isStaticallyAllocated(const Object &object) const {
  return object.origin && object.extent.isDense() &&
         object.extent.span.isFinite() &&
         object.origin->getOp()->getBlock() ==
             &graph.getFlow().getRegion().front();
}

/// Whether another thread may own `object` by the time that `access` runs,
/// though it escapes only after the synchronisation:
///   t = *p; fence(release); atomic_store(&slot, p, relaxed); use(t);
bool CopyBatch::mayBeHandedOver(ObjectId object, const Copy &copy,
                                const MemoryAccess &access) {
  AliasInfo &aliases = ssa.getAliasInfo();
  if (aliases.isIsolated(object) ||
      !aliases.contains(aliases.getPublishable(), object))
    return false;
  const FlowGraph &flow = graph.getFlow();
  const Segment &segment = flow[access.getSegment()];
  bool mayRepeat =
      segment.isInCycle() && access.getSegment() != copy.access->getSegment();
  return getIndex().maySynchronize(
      {copy.access, mayRepeat
                        ? &graph.getStart(flow[segment.outermost].cycleEnd + 1)
                        : &access});
}

bool CopyBatch::isUnchanged(const Copy &copy, const Copy::Side &side,
                            const MemoryAccess &access, bool ignoreWrites) {
  const MemoryAccess *clobber = getClobber(access, *side.bytes);
  if (!(side.bytes->isRead() ? clobber->isBefore(*copy.access)
                             : clobber == copy.access))
    return false;
  if (!ignoreWrites &&
      ssa.getWalker().mayWrite(access, withoutTag(*side.bytes)))
    return false;
  if (mayBeHandedOver(side.bytes->object, copy, access))
    return false;
  // s = stacksave(); a = alloca(n); copy(t, a); stackrestore(s); use(t);
  return isStaticallyAllocated(graph.getObject(side.bytes->object)) ||
         !getIndex().mayMarkStack({copy.access, &graph.getEnd()});
}

static void eraseNeedlessWrites(MemorySSA &ssa, RewriteLog log) {
  for (bool mayFindMore = true; mayFindMore;) {
    ErasurePlan writes(ssa);
    findDeadWrites(ssa, writes, log);
    writes.apply();
    mayFindMore = writes.mayEnableMore();
  }
  removeDeadLoops(ssa, log);
  ErasurePlan buffers(ssa);
  findDeadBuffers(ssa, buffers, log);
  buffers.apply();
}

bool CopyBatch::finish() {
  if (released.empty() && erased.empty())
    return false;
  MemorySSAUpdater(ssa).invalidate();
  for (Operation *op : erased) {
    llvm::append_range(released, op->getOperands());
    op->erase();
  }
  ErasurePlan operands(ssa);
  for (Value value : released)
    operands.addIfUnused(value);
  operands.apply();

  eraseNeedlessWrites(ssa, log);
  return true;
}
