//===- Dereferenceability.cpp - Accesses that cannot do harm --------------===//

#include "Dereferenceability.h"

#include "memssa/Analysis/ConflictIndex.h"

using namespace mlir;
using namespace mlir::memssa;

/// The longest chain of offsets that a proof follows.
static constexpr unsigned kMaxOffsets = 16;

static const MemoryAccess *const *
findFirstFrom(ArrayRef<const MemoryAccess *> accesses,
              const MemoryAccess &from) {
  return llvm::partition_point(accesses, [&](const MemoryAccess *access) {
    return access->isBefore(from);
  });
}

Dereferenceability::Dereferenceability(MemorySSA &ssa, LoopNest &nest)
    : graph(ssa.getGraph()), aliases(ssa.getAliasInfo()), nest(nest),
      dominance(graph.getDominance()),
      reader(graph.getModels(), graph.getSymbols()) {
  DenseSet<ObjectId> marked;
  for (const MemoryAccess &access : graph.getAccesses()) {
    if (!getPlainFootprint(access))
      addEnds(access);
    if (access.isDiscard() && !access.isAllocation() && !access.endsScope())
      for (const Footprint &bytes : access.getFootprints())
        marked.insert(bytes.object);
  }
  for (const MemoryAccess &access : graph.getAccesses()) {
    if (const Footprint *bytes = getPlainFootprint(access)) {
      addWitness(access, *bytes);
    } else if (access.isAllocation()) {
      // An allocation on the heap may have failed. A local with lifetime
      // markers starts out dead, and its slot may be another's.
      ObjectId id = access.getFootprints().back().object;
      if (graph.getObject(id).kind == Object::Kind::Stack &&
          !marked.contains(id))
        storesToLocal[id].push_back(&access);
    }
  }
}

void Dereferenceability::addEnds(const MemoryAccess &access) {
  if (access.writesEverything() || access.may(Behavior::Converges) ||
      mayBeStackMark(access))
    endsAll.push_back(&access);
  if (access.may(Behavior::WritesShared | Behavior::Synchronizes))
    endsShared.push_back(&access);
  if (!access.isDef())
    return;
  // A callee that frees its argument on some paths only "may write" it.
  Operation *op = access.getOp();
  if (access.isRemovable() && !access.isDiscard() &&
      !graph.getModels().getModel(op).has<CallSiteOpInterface>())
    return;
  for (const Footprint &bytes :
       access.getFootprints().drop_back(access.isAllocation()))
    if (!bytes.isRead())
      (aliases.isIsolated(bytes.object) ? endsIsolated[bytes.object]
                                        : endsShared)
          .push_back(&access);
}

void Dereferenceability::addWitness(const MemoryAccess &access,
                                    const Footprint &bytes) {
  // A query looks at the last witness only, which must not hide a better one.
  auto addTo = [&](Accesses &witnesses) {
    if (witnesses.empty() ||
        !lasts(*witnesses.back(), bytes.object, {access.getSegment(), &access}))
      witnesses.push_back(&access);
  };
  addTo(accessesTo[bytes.location]);
  if (bytes.view)
    addTo(accessesToView[bytes.view]);
  if (bytes.isRead())
    return;
  addTo(storesTo[bytes.location]);
  if (graph.getObject(bytes.object).isLocal())
    addTo(storesToLocal[bytes.object]);
}

bool Dereferenceability::lasts(const MemoryAccess &witness, ObjectId object,
                               Point point) const {
  const FlowGraph &flow = graph.getFlow();
  SegmentId from = witness.getSegment();
  // An irreducible cycle can be left by a path that the order does not show.
  // What precedes a concurrent region vouches for no single thread in it.
  if (!dominance.dominates(from, point.segment) || flow[from].isIrreducible ||
      (flow[point.segment].isConcurrent && from < nest.getFence(point.segment)))
    return false;

  // All of a loop lies between a witness before it and a point in it:
  //   use(*p); for (;;) { /* point */ if (done) free(p); }
  const MemoryAccess *end = point.next;
  SegmentId cycle = flow.getInnermostCycle(point.segment);
  if (cycle != kNoSegment && cycle > from) {
    cycle = nest.getLoops().climb(cycle, [&](SegmentId h) { return h > from; });
    end = &graph.getStart(flow[cycle].cycleEnd + 1);
  }
  auto isClear = [&](ArrayRef<const MemoryAccess *> ends) {
    return findFirstFrom(ends, witness) == findFirstFrom(ends, *end);
  };
  if (!aliases.isIsolated(object))
    return isClear(endsAll) && isClear(endsShared);
  auto own = endsIsolated.find(object);
  return isClear(endsAll) &&
         (own == endsIsolated.end() || isClear(own->second));
}

template <typename Key>
const MemoryAccess *
Dereferenceability::findWitness(const DenseMap<Key, Accesses> &witnesses,
                                const Key &key, ObjectId object,
                                Point point) const {
  auto entry = witnesses.find(key);
  if (entry == witnesses.end())
    return nullptr;
  const auto *next = findFirstFrom(entry->second, *point.next);
  if (next == entry->second.begin())
    return nullptr;
  return lasts(*next[-1], object, point) ? next[-1] : nullptr;
}

static bool isInductionVariable(const Symbol &symbol) {
  auto argument = dyn_cast<BlockArgument>(symbol.value);
  return argument &&
         llvm::any_of(
             getRegionFlow(argument.getOwner()->getParentOp()).variables,
             [&](const InductionVariable &v) {
               return v.variable == argument;
             });
}

bool Dereferenceability::isWithin(const Footprint &bytes,
                                  const MemoryLocation &whole) const {
  if (!whole.isDense() || !whole.span.isFinite())
    return false;
  if (bytes.location.base == whole.base)
    return whole.span.contains(bytes.location.span);

  // `m[i][j - 1]` may be among the elements and still have an invalid index.
  if (!bytes.view || cast<MemRefType>(bytes.view.getType()).getRank() != 1)
    return false;
  IntegerTable &integers = graph.getIntegers();
  auto getTerms = [&](const MemoryLocation &location) {
    return Form(0, graph.getAddresses().getBase(location.base).terms);
  };
  std::optional<Form> distance =
      integers.subtract(getTerms(bytes.location), getTerms(whole));
  // `x & 7` is in bounds, but is poison if `x` is, on a path that never uses
  // it.
  auto isCount = [&](const Monomial &term) {
    return !term.second && isInductionVariable(integers.getSymbol(term.first));
  };
  if (!distance || !llvm::all_of(integers.getTerms(distance->terms), isCount))
    return false;
  Bounds bounds = integers.getBounds(*distance);
  return bounds.fitIn(32) &&
         whole.span.contains(bytes.location.span.shift(bounds.min)) &&
         whole.span.contains(bytes.location.span.shift(bounds.max));
}

/// Whether the bytes are within a global or a local object. A `noalias`
/// argument does not count: as long as it is not written, others may read it.
bool Dereferenceability::isInLiveObject(const Footprint &bytes, Point point,
                                        bool writes) const {
  const Object &object = graph.getObject(bytes.object);
  if (!isWithin(bytes, object.extent))
    return false;
  if (!object.isLocal() || object.isShared ||
      aliases.isCapturedBy(bytes.object, *point.next)) {
    if (writes || graph.getFlow()[point.segment].isConcurrent)
      return false;
    if (object.global)
      return true;
  } else if (graph.getFlow()[point.segment].isConcurrent &&
             (!object.origin ||
              object.origin->getSegment() < nest.getFence(point.segment))) {
    return false;
  }
  return findWitness(storesToLocal, bytes.object, bytes.object, point);
}

Value Dereferenceability::getPointer(const MemoryAccess &access) {
  Operation *op = access.getOp();
  const Effects &effects = reader.read(op, graph.getModels().getModel(op));
  return effects.list.front().place.pointer->get();
}

/// Whether `pointer` is computed in one step, or in constant steps forward. A
/// detour may leave the object, which makes it poison: `(p + 4096) - 4096`.
bool Dereferenceability::isDirect(Value pointer) {
  if (isa<MemRefType>(pointer.getType()))
    return true;
  unsigned numSteps = 0;
  bool isForward = true;
  for (unsigned length = 0; length < kMaxOffsets; ++length) {
    PointerOrigin origin;
    if (auto op = pointer.getDefiningOp<PointerOpInterface>())
      op.describePointer(cast<OpResult>(pointer), graph.getModels().getLayout(),
                         origin);
    if (origin.kind != PointerOrigin::Kind::Offset)
      return isForward || numSteps == 1;
    Address to = graph.getAddresses().resolve(pointer);
    pointer = origin.sources.front()->get();
    Address from = graph.getAddresses().resolve(pointer);
    numSteps += to.base != from.base || to.offset != from.offset;
    isForward &= to.base == from.base && to.offset >= from.offset;
  }
  return false;
}

std::optional<uint32_t>
Dereferenceability::canAccess(const MemoryAccess &access, Point point,
                              bool writes) {
  if (graph.hasHiddenEdges())
    return std::nullopt;
  const Footprint &bytes = access.getFootprints().front();
  const MemoryAccess *witness = findWitness(
      writes ? storesTo : accessesTo, bytes.location, bytes.object, point);
  Value pointer = getPointer(access);
  if (!(witness && getPointer(*witness) == pointer) && !isDirect(pointer))
    return std::nullopt;
  if (witness)
    return witness->getFootprints().front().alignment;

  if (bytes.view &&
      !isWithin(bytes, graph.getAddresses().getView(bytes.view).location))
    return std::nullopt;
  if (isInLiveObject(bytes, point, writes))
    return 1;
  if (bytes.view && !writes && !graph.getFlow()[point.segment].isConcurrent &&
      findWitness(accessesToView, bytes.view, bytes.object, point))
    return 1;
  return std::nullopt;
}
