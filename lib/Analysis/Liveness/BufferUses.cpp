//===- BufferUses.cpp - Where a memref is used ----------------------------===//

#include "BufferUses.h"

#include "Analysis/MemoryGraph/EffectReader.h"
#include "Analysis/MemoryGraph/Speculation.h"

using namespace mlir;
using namespace mlir::memssa;

/// Whether the pointer that `op` gives leads into the object of its first
/// operand, and of no other.
static bool derivesPointer(MemoryGraph &graph, Operation *op) {
  return op->getNumResults() != 0 &&
         isa<MemRefType>(op->getResult(0).getType()) &&
         llvm::count_if(op->getResultTypes(), mayBePointer) == 1 &&
         mayBePointer(op->getOperand(0).getType()) &&
         llvm::count_if(op->getOperandTypes(), mayBePointer) == 1 &&
         isa<PointerOpInterface>(op) && isPure(graph, op, Purity::Erasable) &&
         graph.getAddresses().getObjectId(op->getResult(0)) ==
             graph.getAddresses().getObjectId(op->getOperand(0));
}

BufferUses::BufferUses(MemoryGraph &graph, Value root) : root(root) {
  const FlowGraph &flow = graph.getFlow();
  ObjectId object = graph.getAddresses().getObjectId(root);
  auto classify = [&](Operation *user) -> SmallVectorImpl<OpOperand *> & {
    Operation *op = flow.findAncestorInGraph(user);
    if (!op || flow.isRegionOp(op) ||
        op->mightHaveTrait<OpTrait::IsTerminator>() ||
        llvm::any_of(op->getResultTypes(), mayBePointer))
      return escapes;
    const MemoryAccess *access = graph.lookup(op);
    // An op that touches no element may still compare addresses: same(a, b);
    if (!access)
      return isa<CallSiteOpInterface>(op) ||
                     !(isa<RepointOpInterface>(op) ||
                       graph.getReader().read(op).inspected.empty())
                 ? escapes
                 : measures;
    ArrayRef<Footprint> footprints = access->getFootprints();
    if (access->isCapture() ||
        !(access->isRemovable() || isa<CallSiteOpInterface>(op)))
      return escapes;
    if (access->isDiscard() && access->isRemovable() &&
        !access->startsLifetime() && footprints.size() == 1 &&
        op->use_empty() && !isa<CallSiteOpInterface>(op))
      return frees;
    if (llvm::any_of(footprints, [&](const Footprint &footprint) {
          return footprint.object == object && footprint.mayFree();
        }))
      return escapes;
    return accesses;
  };
  for (size_t next = 0; next <= views.size(); ++next) {
    for (OpOperand &use :
         (next == 0 ? root : views[next - 1]->getResult(0)).getUses()) {
      Operation *user = use.getOwner();
      if (flow.findAncestorInGraph(user) == user && derivesPointer(graph, user))
        views.push_back(user);
      else
        classify(user).push_back(&use);
    }
  }
}

Operation *BufferUses::findInBlock(Operation *user) const {
  Block *block = Value(root).getParentBlock();
  Operation *op = block->findAncestorOpInBlock(*user);
  return op ? op : &block->back();
}

template <typename Range>
static Operation *findExtreme(const BufferUses &buffer, Range &&uses,
                              OperationOrder &order, bool isFirst) {
  Operation *extreme = nullptr;
  for (OpOperand *use : uses) {
    Operation *op = buffer.findInBlock(use->getOwner());
    if (!extreme ||
        (op != extreme && order.isBeforeInBlock(op, extreme) == isFirst))
      extreme = op;
  }
  return extreme;
}

/// if (c) { free(b); exit(); } use(a); use(b);
Operation *BufferUses::getFirst(OperationOrder &order) const {
  return findExtreme(*this,
                     llvm::concat<OpOperand *const>(accesses, escapes, frees),
                     order, /*isFirst=*/true);
}

Operation *BufferUses::getLast(OperationOrder &order) const {
  return findExtreme(*this, llvm::concat<OpOperand *const>(accesses, escapes),
                     order, /*isFirst=*/false);
}

Operation *BufferUses::getFirstEscape(OperationOrder &order) const {
  return findExtreme(*this, escapes, order, /*isFirst=*/true);
}

bool BufferUses::isKeptThrough(Operation *op, OperationOrder &order) const {
  Operation *first =
      findExtreme(*this, llvm::concat<OpOperand *const>(escapes, frees), order,
                  /*isFirst=*/true);
  return staysInBlock() && (!first || order.isBeforeInBlock(op, first));
}

bool BufferUses::staysInBlock() const {
  return llvm::all_of(
      llvm::concat<OpOperand *const>(accesses, escapes, frees),
      [&](OpOperand *use) {
        return findInBlock(use->getOwner())->isAncestor(use->getOwner());
      });
}

bool memssa::hasOrderedBuffers(MemoryGraph &graph) {
  auto isBuffer = [&](ObjectId id) {
    const Object &object = graph.getObject(id);
    return object.kind == Object::Kind::Heap && object.root &&
           isa<MemRefType>(object.root.getType());
  };
  // After a jump back to `setjmp`, a first use may follow a last one.
  return graph.hasAllocations() && !graph.hasHiddenEdges() &&
         graph.getFlow().hasAllEdges() &&
         llvm::any_of(llvm::seq<ObjectId>(graph.getAddresses().getNumObjects()),
                      isBuffer);
}

/// A raw pointer can be compared with one that reuses its address:
///   q = p + 1; r = malloc(); use(q == r); free(p);
bool memssa::isPlainFree(const MemoryAccess *access) {
  return access && access->isDiscard() && !access->startsLifetime() &&
         !access->endsScope() && access->getBehavior() == Behavior::None &&
         access->getFootprints().size() == 1 && access->getOp()->use_empty() &&
         access->getOp()->getNumOperands() == 1 &&
         isa<BaseMemRefType>(access->getOp()->getOperand(0).getType());
}

RepointOpInterface memssa::getPlainAllocation(MemorySSA &ssa, Value value) {
  auto op = value.getDefiningOp<RepointOpInterface>();
  if (!op || !op.isPlainAllocation())
    return {};
  // One that counts as captured from the start may be written before its first
  // use: see `AliasInfo::getPoint`.
  MemoryGraph &graph = ssa.getGraph();
  return graph.lookup(op) &&
                 !ssa.getAliasInfo().isCapturedBy(
                     graph.getAddresses().getObjectId(value), graph.getStart(0))
             ? op
             : nullptr;
}

bool memssa::changesHeapItself(MemoryGraph &graph, Operation *op,
                               bool byFreeing) {
  const MemoryAccess *access = graph.lookup(op);
  if (!access)
    return false;
  bool allocates =
      access->isAllocation() &&
      graph.getObject(access->getFootprints().back().object).kind ==
          Object::Kind::Heap;
  return isa<CallOpInterface>(op) ||
         access->may(Behavior::WritesShared | Behavior::Observable) ||
         (byFreeing ? access->isDiscard() : allocates);
}

bool memssa::mayChangeHeap(MemoryGraph &graph, Operation *op, bool byFreeing) {
  bool mayChange = false;
  auto check = [&](Operation *inner) {
    mayChange = mayChange || changesHeapItself(graph, inner, byFreeing);
    return !mayChange;
  };
  if (check(op))
    forEachNestedOp(op, check);
  return mayChange;
}

bool memssa::areInterchangeable(Operation *a, Operation *b) {
  return a->getName() == b->getName() &&
         a->getResultTypes() == b->getResultTypes() &&
         llvm::equal(a->getOperands(), b->getOperands());
}
