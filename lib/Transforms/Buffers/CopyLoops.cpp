//===- CopyLoops.cpp - Loops that only copy -------------------------------===//
//
// A nest of counted loops that does nothing but load each element of a local
// memref and store it to adjacent elements of another, or the reverse, becomes
// a copy, to which the other rules apply. Both sides are contiguous and lie in
// different objects, so it is the memcpy that LLVM would make of the loops.
//
//===----------------------------------------------------------------------===//

#include "Analysis/ControlFlow/LoopInfo.h"
#include "Copies.h"
#include "memssa/Dialect/DeclaredEffects.h"
#include "memssa/Interfaces/Forwarding.h"

using namespace mlir;
using namespace mlir::memssa;

namespace {
/// The loops around a load and a store, from the innermost up to `outermost`.
struct CopyNest {
  Operation *outermost = nullptr;
  /// How many iterations come before the current one.
  Polynomial position;
  int64_t numIterations = 1;
};
} // namespace

/// The type of `memref`, if its elements lie in order and have a fixed number.
static MemRefType getFlatType(Value memref) {
  auto type = dyn_cast<MemRefType>(memref.getType());
  if (!type || !type.hasStaticShape() || !type.getLayout().isIdentity())
    return {};
  int64_t count = 1;
  for (int64_t size : type.getShape())
    if (llvm::MulOverflow(count, size, count))
      return {};
  return llvm::isInt<32>(count) ? type : MemRefType();
}

/// Whether `memref` is all of an object that no other pointer leads to. The
/// other side then cannot overlap it: for (i) a[i + 1] = a[i];
static bool isWholeTemporary(CopyBatch &batch, const Footprint &bytes) {
  const Object &object = batch.graph.getObject(bytes.object);
  return object.isLocal() && object.root == bytes.view &&
         batch.aliases.isIsolated(bytes.object);
}

/// Whether the loop of `header` holds no accesses but the two of `move`.
static bool onlyMoves(MemoryGraph &graph, SegmentId header,
                      const ValueMove &move) {
  return llvm::all_of(
      graph.getAccesses(header, graph.getFlow()[header].cycleEnd),
      [&](const MemoryAccess &access) {
        return !access.getOp() || &access == move.load || &access == move.store;
      });
}

/// The perfect nest around `move` that has `size` iterations.
static std::optional<CopyNest> findNest(MemoryGraph &graph,
                                        const ValueMove &move, int64_t size) {
  const FlowGraph &flow = graph.getFlow();
  IntegerTable &integers = graph.getIntegers();
  CopyNest nest;
  SegmentId header = move.store->getSegment(), last = header;
  for (Operation *inner = move.store->getOp(); nest.numIterations < size;
       inner = nest.outermost, --header, ++last) {
    // Each loop adds one segment before its inner one and one after it.
    Operation *op = nest.outermost = inner->getParentOp();
    if (flow[header].cycleEnd != last ||
        graph.getLoops().getLoopOp(header) != op ||
        flow[header].block != inner->getBlock() || isPinned(op) ||
        op->getNumResults() != 0 || !onlyMoves(graph, header, move))
      return std::nullopt;
    RegionFlow regions = getRegionFlow(op);
    if (regions.kind != RegionFlow::Kind::Sequential || !regions.isFinite ||
        regions.variables.size() != 1 || regions.variables[0].step != 1)
      return std::nullopt;
    const InductionVariable &counter = regions.variables.front();
    std::optional<Bounds> lower = integers.getIndexBounds(counter.lower),
                          upper = integers.getIndexBounds(counter.upper);
    int64_t count = 0;
    if (!lower || !upper || lower->min != lower->max ||
        upper->min != upper->max ||
        llvm::SubOverflow(upper->min, lower->min, count) || count < 1 ||
        count > size / nest.numIterations)
      return std::nullopt;
    std::optional<Polynomial> position = integers.subtract(
        integers.resolve(IntVariable{counter.variable}), lower->min);
    if (position)
      position =
          integers.multiplyAdd(*position, nest.numIterations, nest.position);
    if (!position)
      return std::nullopt;
    nest.position = *position;
    nest.numIterations *= count;
  }
  return nest.outermost ? std::optional(nest) : std::nullopt;
}

/// The element that `access` starts with, if each iteration of `nest` takes the
/// next one.
static std::optional<int64_t> getFirstElement(CopyBatch &batch,
                                              const MemoryAccess &access,
                                              const CopyNest &nest) {
  const Footprint &bytes = access.getFootprints().front();
  auto type = cast<MemRefType>(bytes.view.getType());
  auto op = dyn_cast<ValueBuilderOpInterface>(access.getOp());
  if (!op || isPinned(op) || bytes.value.getType() != type.getElementType() ||
      !batch.getDominance().isAvailable(bytes.view, nest.outermost))
    return std::nullopt;
  SmallVector<Sum, 4> indices = op.getIndexSums();
  if (llvm::size(indices) != type.getRank())
    return std::nullopt;
  IntegerTable &integers = batch.graph.getIntegers();
  Polynomial element;
  for (auto [sum, size] : llvm::zip_equal(indices, type.getShape())) {
    std::optional<Polynomial> next = integers.resolve(sum);
    if (next)
      next = integers.multiplyAdd(element, size, *next);
    if (!next)
      return std::nullopt;
    element = *next;
  }
  std::optional<Polynomial> first = integers.subtract(element, nest.position);
  if (!first || !first->isConstant() || first->constant < 0 ||
      first->constant > type.getNumElements() - nest.numIterations)
    return std::nullopt;
  return first->constant;
}

void memssa::replaceCopyLoops(CopyBatch &batch) {
  struct Plan {
    CopyOpInterface store;
    Operation *loop;
    Value source;
    int64_t sourceOffset, targetOffset;
    ArrayRef<int64_t> shape;
  };
  SmallVector<Plan, 0> plans;
  for (const ValueMove &move : batch.getMoves()) {
    const Footprint &read = move.load->getFootprints().front(),
                    &write = move.store->getFootprints().front();
    auto store = dyn_cast<CopyOpInterface>(move.store->getOp());
    if (!store || !read.view || !write.view || !getFlatType(read.view) ||
        !getFlatType(write.view))
      continue;
    for (const Footprint *whole : {&read, &write}) {
      MemRefType type = getFlatType(whole->view);
      std::optional<CopyNest> nest =
          isWholeTemporary(batch, *whole)
              ? findNest(batch.graph, move, type.getNumElements())
              : std::nullopt;
      if (!nest)
        continue;
      std::optional<int64_t> from = getFirstElement(batch, *move.load, *nest),
                             to = getFirstElement(batch, *move.store, *nest);
      if (from && to)
        plans.push_back(
            {store, nest->outermost, read.view, *from, *to, type.getShape()});
      break;
    }
  }
  for (Plan &plan : plans) {
    batch.rewriter.setInsertionPoint(plan.loop);
    if (batch.log.attempt(RewriteKind::CopyLoop, plan.loop, [&] {
          return plan.store.createRangeCopy(batch.rewriter, plan.source,
                                            plan.sourceOffset,
                                            plan.targetOffset, plan.shape);
        }))
      batch.erase(plan.loop);
  }
}
