//===- WriteRewrites.cpp - Make the writes that stay cheaper --------------===//

#include "WriteRewrites.h"

#include "Analysis/Liveness/DeadCells.h"
#include "Analysis/MemoryGraph/EffectReader.h"
#include "Analysis/MemoryGraph/StoredBytes.h"
#include "memssa/Analysis/ClobberWalker.h"
#include "memssa/Interfaces/Target.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::memssa;

/// The write whose bytes `write` replaces, with no other write between them.
static MemoryAccess *getOverwritten(MemorySSA &ssa, const MemoryAccess &access,
                                    const Footprint &write) {
  ClobberWalker::Query query = ssa.getWalker().getQuery(write);
  query.bytes.tag = 0;
  return ssa.getWalker().getClobber(ssa.getDefiningAccess(access), query);
}

/// Erases `replaced` and what only it or the rewritten ops used. Returns
/// whether there was any rewrite.
static bool finishRewrites(MemorySSA &ssa, ArrayRef<Value> oldOperands,
                           ArrayRef<Operation *> replaced) {
  if (oldOperands.empty())
    return false;
  MemorySSAUpdater(ssa).invalidate();
  ErasurePlan plan(ssa);
  for (Value operand : oldOperands)
    plan.addIfUnused(operand);
  for (Operation *op : replaced)
    plan.add(op);
  plan.apply();
  return true;
}

namespace {
/// A constant store with dead bytes, which may as well hold anything.
struct WideStore {
  APInt bits;
  ByteRanges live;
  SmallVector<Operation *, 1> absorbed;
};
using WideStores = llvm::MapVector<const MemoryAccess *, WideStore>;
} // namespace

/// Puts the constant of `access` into the wider store before it, if it fits.
static void absorb(MemorySSA &ssa, const MemoryAccess &access,
                   const Footprint &write, WideStores &stores) {
  Layout &layout = ssa.getGraph().getModels().getLayout();
  std::optional<APInt> bits =
      StoredBytes(write, ssa.getGraph().getModels()).getBits();
  auto *entry =
      bits ? stores.find(getOverwritten(ssa, access, write)) : stores.end();
  if (entry == stores.end())
    return;
  WideStore &wide = entry->second;
  const MemoryLocation &whole = entry->first->getSoleWrite()->location;
  Interval part = write.location.span;
  std::optional<unsigned> position = getBitPosition(whole.span, part, layout);
  if (whole.base != write.location.base || !whole.span.contains(part) ||
      !position)
    return;
  part = part.shift(-whole.span.begin);
  if (llvm::any_of(wide.live, [&](const ByteRange &range) {
        return part.overlaps({range.offset, range.offset + range.size});
      }))
    return;
  wide.bits.insertBits(*bits, *position);
  wide.live.push_back(ByteRange::fixed(part.begin, part.size()));
  wide.absorbed.push_back(access.getOp());
}

static bool mergeConstantStores(MemorySSA &ssa,
                                ArrayRef<PartlyDeadWrite> writes,
                                RewriteLog log) {
  MemoryGraph &graph = ssa.getGraph();
  WideStores stores;
  llvm::SmallDenseSet<BaseId> bases;
  for (const auto &[access, live] : writes) {
    const Footprint &write = *access->getSoleWrite();
    if (write.contents != Contents::Value || !write.location.isDense() ||
        !isa<IntegerType>(write.value.getType()) ||
        !isa<RewriteOpInterface>(access->getOp()))
      continue;
    if (auto bits = StoredBytes(write, graph.getModels()).getBits()) {
      stores.insert({access, {*bits, live, {}}});
      bases.insert(write.location.base);
    }
  }
  if (stores.empty())
    return false;

  for (const MemoryAccess &access : graph.getAccesses()) {
    const Footprint *write =
        isCandidate(access) ? access.getSoleWrite() : nullptr;
    if (write && write->contents == Contents::Value && !access.isAtomic() &&
        write->location.isDense() && bases.contains(write->location.base) &&
        isa<IntegerType>(write->value.getType()))
      absorb(ssa, access, *write, stores);
  }

  // A store that takes in others waits for the next round to move itself.
  SetVector<Operation *> absorbed;
  SmallPtrSet<Operation *, 4> rewritten;
  SmallVector<Value> oldValues;
  for (auto &[access, wide] : stores) {
    Operation *op = access->getOp();
    OpBuilder builder(op);
    if (wide.absorbed.empty() || absorbed.contains(op) ||
        llvm::any_of(
            wide.absorbed,
            [&](Operation *part) { return rewritten.contains(part); }) ||
        !log.asks(RewriteKind::MergedStore, op) ||
        !cast<RewriteOpInterface>(op).setStoredBits(builder, wide.bits))
      continue;
    for (Operation *part : wide.absorbed)
      log.note(RewriteKind::MergedStore, part, {{"Into", op}});
    rewritten.insert(op);
    oldValues.push_back(access->getSoleWrite()->value);
    absorbed.insert_range(wide.absorbed);
  }
  return finishRewrites(ssa, oldValues, absorbed.getArrayRef());
}

static bool narrowWrites(MemorySSA &ssa, ArrayRef<PartlyDeadWrite> writes,
                         RewriteLog log) {
  SmallVector<Value> oldOperands;
  for (const auto &[access, live] : writes) {
    auto op = dyn_cast<RewriteOpInterface>(access->getOp());
    if (!op || access->getSoleWrite()->contents == Contents::Value)
      continue;
    OpBuilder builder(op);
    SmallVector<Value> operands = op->getOperands();
    if (log.attempt(
            RewriteKind::NarrowedWrite, op, [&, parts = ArrayRef(live)] {
              return op.narrowWrite(
                  builder, ssa.getGraph().getModels().getLayout(), parts);
            }))
      llvm::append_range(oldOperands, operands);
  }
  return finishRewrites(ssa, oldOperands, {});
}

bool memssa::shrinkPartlyDeadWrites(MemorySSA &ssa,
                                    ArrayRef<PartlyDeadWrite> writes,
                                    RewriteLog log) {
  return mergeConstantStores(ssa, writes, log) ||
         narrowWrites(ssa, writes, log);
}

/// Zeroing at once costs nothing only if the fill was all but sure to run.
static bool followsAtOnce(const FlowGraph &flow, const Object &object,
                          SegmentId fill) {
  SegmentId allocation = object.origin->getSegment();
  if (allocation == fill)
    return true;
  std::optional<Comparison> test;
  if (flow[fill].predecessors == ArrayRef(allocation))
    test = getEdgeCondition(flow, allocation, fill);
  return test && test->predicate == Comparison::Predicate::NotEqual &&
         (test->lhs == object.root || test->rhs == object.root);
}

/// Whether `fill` covers all that the allocation of its object asks for.
static bool fillsRequest(MemoryGraph &graph, const Footprint &fill) {
  const Object &object = graph.getObject(fill.object);
  Operation *op = object.origin->getOp();
  EffectReader reader(graph.getModels(), graph.getSymbols());
  std::optional<Shape> request = graph.getShapes().resolve(
      reader.read(op, graph.getModels().getModel(op)).allocation->extent, 0);
  return request && fill.location ==
                        graph.getShapes().locate(object.extent.base, *request);
}

SmallVector<RewriteOpInterface> memssa::findAllocationsToZero(MemorySSA &ssa) {
  MemoryGraph &graph = ssa.getGraph();
  SmallVector<RewriteOpInterface> allocations;
  if (!graph.hasAllocations())
    return allocations;
  for (const MemoryAccess &access : graph.getAccesses()) {
    const Footprint *fill =
        isCandidate(access) ? access.getSoleWrite() : nullptr;
    if (!fill || fill->contents == Contents::Value || access.isAtomic())
      continue;
    const Object &object = graph.getObject(fill->object);
    if (object.kind != Object::Kind::Heap || !object.origin->isRemovable() ||
        StoredBytes(*fill, graph.getModels()).getUniformByte() != 0 ||
        !fillsRequest(graph, *fill))
      continue;
    auto op = dyn_cast<RewriteOpInterface>(object.origin->getOp());
    if (op && !mayRunOnDevice(op) &&
        followsAtOnce(graph.getFlow(), object, access.getSegment()) &&
        getOverwritten(ssa, access, *fill) == object.origin)
      allocations.push_back(op);
  }
  return allocations;
}
