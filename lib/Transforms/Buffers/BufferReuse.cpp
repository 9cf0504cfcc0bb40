//===- BufferReuse.cpp - Share and place allocations ----------------------===//
//
// One scan of each block hands the allocation of a buffer that has died to the
// next that is born. A dead buffer is never held while other memory may be
// allocated, so sharing needs no more than freeing it at once would.
//
//===----------------------------------------------------------------------===//

#include "Reuse.h"

#include "Analysis/MemoryGraph/EffectReader.h"
#include "Transforms/Optimizations.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::memssa;

/// In another order, or through another view, an op may read what it has
/// already overwritten: `for (i, j) b[i][j] = a[j][i];`
bool memssa::updatesInPlace(MemoryGraph &graph, Profitability &profit,
                            Operation *op, Value from, Value to) {
  if (graph.getFlow().isRegionOp(op))
    return false;
  AddressTable &addresses = graph.getAddresses();
  AffineMap order;
  bool isInPlace = true;
  auto check = [&](Operation *user) {
    for (OpOperand &use : user->getOpOperands()) {
      if (!isInPlace || !mayBePointer(use.get().getType()))
        continue;
      ObjectId object = addresses.getObjectId(use.get());
      if (object != addresses.getObjectId(from) &&
          object != addresses.getObjectId(to))
        continue;
      PointerNeeds needs = getNeeds(use);
      order = order ? order : needs.order;
      isInPlace = user == op && order && needs.order == order &&
                  use.get() == (needs.isInput ? from : to) &&
                  (!needs.isInput || profit.shouldUpdateInPlace(use, needs));
    }
    return true;
  };
  check(op);
  forEachNestedOp(op, check);
  return isInPlace && order;
}

void memssa::joinAllocations(RewriterBase &rewriter, RepointOpInterface host,
                             RepointOpInterface guest) {
  if (uint64_t needed = *guest.getObjectAlignment();
      needed > host.getObjectAlignment())
    rewriter.modifyOpInPlace(host, [&] { host.raiseAlignment(needed); });
  rewriter.replaceOp(guest, host->getResults());
}

namespace {
struct Buffer {
  /// Whether nothing needs it after `last`, but for one free in its block.
  bool dies() const {
    // The terminator stands for the uses in later blocks.
    return uses.escapes.empty() && last->getNextNode() &&
           (uses.frees.empty() ||
            (uses.frees.size() == 1 &&
             uses.frees.front()->getOwner()->getBlock() == last->getBlock()));
  }

  RepointOpInterface allocation;
  BufferUses uses;
  Operation *first, *last;
  /// The buffer whose allocation it takes over, or that takes over its own.
  Buffer *predecessor = nullptr, *successor = nullptr;
};

/// Plans for the plain allocations of one block.
class BlockScanner {
public:
  BlockScanner(MemorySSA &ssa, RewriteLog log,
               ArrayRef<RepointOpInterface> all);

  /// These plan, and then `apply` edits.
  void share();
  void place();
  bool apply(BatchRewriter &rewriter);
  void explain();

private:
  Buffer *findHost(Buffer &guest, ArrayRef<Buffer *> dying);

  MemoryGraph &graph;
  OperationOrder &order;
  RewriteLog log;
  Profitability profit;
  Block &block;
  std::vector<Buffer> buffers;
  /// Their allocations, which count from their first uses on.
  DenseSet<Operation *> own;
  /// The dead buffers that are still worth holding.
  DenseMap<Type, SmallVector<Buffer *>> idle;
  SmallVector<Buffer *> guests;
  /// Each op is to move before the other.
  SmallVector<std::pair<Operation *, Operation *>> moves;
};
} // namespace

BlockScanner::BlockScanner(MemorySSA &ssa, RewriteLog log,
                           ArrayRef<RepointOpInterface> all)
    : graph(ssa.getGraph()), order(graph.getFlow().getOrder()), log(log),
      profit(graph, log), block(*all.front()->getBlock()) {
  buffers.reserve(all.size());
  for (RepointOpInterface allocation : all) {
    BufferUses uses(graph, allocation->getResult(0));
    Operation *first = uses.getFirst(order), *last = uses.getLast(order);
    if (!last)
      continue;
    own.insert(allocation);
    buffers.push_back({allocation, std::move(uses), first, last});
  }
}

Buffer *BlockScanner::findHost(Buffer &guest, ArrayRef<Buffer *> dying) {
  auto fits = [&](Buffer *host) {
    return !host->successor &&
           areInterchangeable(host->allocation, guest.allocation);
  };
  for (Buffer *host : dying)
    if (host->first != guest.first && fits(host) &&
        updatesInPlace(graph, profit, guest.first, host->uses.root,
                       guest.uses.root))
      return host;
  // The one that died last is the likeliest to be in the cache.
  SmallVector<Buffer *> &dead = idle[guest.uses.root.getType()];
  auto host = llvm::find_if(llvm::reverse(dead), fits);
  if (host == dead.rend())
    return nullptr;
  Buffer *found = *host;
  dead.erase(std::prev(host.base()));
  return found;
}

void BlockScanner::share() {
  if (buffers.size() < 2)
    return;
  struct Events {
    SmallVector<Buffer *, 1> born, dying;
  };
  DenseMap<Operation *, Events> events;
  for (Buffer &buffer : buffers) {
    events[buffer.first].born.push_back(&buffer);
    if (buffer.dies())
      events[buffer.last].dying.push_back(&buffer);
  }
  for (Operation &op : block) {
    auto [born, dying] = events.lookup(&op);
    bool allocates = false;
    for (Buffer *guest : born) {
      Buffer *host = findHost(*guest, dying);
      if (host && log.allows(RewriteKind::SharedAllocation, guest->allocation,
                             {{"With", host->allocation}})) {
        guest->predecessor = host;
        host->successor = guests.emplace_back(guest);
      } else {
        allocates = true;
      }
    }
    if (!idle.empty() &&
        (allocates || (!own.contains(&op) &&
                       mayChangeHeap(graph, &op, /*byFreeing=*/false))))
      idle.shrink_and_clear();
    for (Buffer *buffer : dying)
      if (!buffer->successor)
        idle[buffer->uses.root.getType()].push_back(buffer);
  }
}

void BlockScanner::explain() {
  DenseMap<Type, const Buffer *> firstToDie;
  for (const Buffer &buffer : buffers)
    if (const Buffer *&first = firstToDie[buffer.uses.root.getType()];
        buffer.dies() &&
        (!first || order.isBeforeInBlock(buffer.last, first->last)))
      first = &buffer;
  for (const Buffer &buffer : buffers) {
    const Buffer *dead = firstToDie[buffer.uses.root.getType()];
    if (dead && order.isBeforeInBlock(dead->last, buffer.first) &&
        areInterchangeable(dead->allocation, buffer.allocation))
      log.refuse(buffer.allocation, "KeptAllocation",
                 "holding a dead buffer for it could raise the peak",
                 {{"With", dead->allocation}});
    else
      log.refuse(
          buffer.allocation, "KeptAllocation",
          "no buffer like it in its block is dead when it is first used");
  }
}

void BlockScanner::place() {
  // Only by passing a free does an allocation lower the peak.
  DenseMap<Operation *, size_t> freesBefore;
  size_t count = 0;
  for (Operation &op : block) {
    freesBefore[&op] = count;
    count += mayChangeHeap(graph, &op, /*byFreeing=*/true);
  }
  for (Buffer &buffer : buffers) {
    Operation *first = buffer.first;
    auto precede = [&](Operation *user) {
      if (Operation *op = buffer.uses.findInBlock(user);
          order.isBeforeInBlock(op, first))
        first = op;
    };
    for (OpOperand *use :
         llvm::concat<OpOperand *>(buffer.uses.measures, buffer.uses.frees))
      precede(use->getOwner());
    // The other views move with it.
    for (Operation *view : buffer.uses.views)
      if (view->getBlock() != &block || view->getNumResults() != 1)
        precede(view);
    if (freesBefore[first] == freesBefore[buffer.allocation] ||
        !log.allows(RewriteKind::LateAllocation, buffer.allocation))
      continue;
    moves.emplace_back(buffer.allocation, first);
    for (Operation *view : buffer.uses.views)
      if (view->getBlock() == &block && order.isBeforeInBlock(view, first))
        moves.emplace_back(view, first);
  }
}

bool BlockScanner::apply(BatchRewriter &rewriter) {
  for (auto [op, before] : moves)
    rewriter.moveOpBefore(op, before);
  for (Buffer *guest : guests) {
    RepointOpInterface host = guest->predecessor->allocation;
    for (OpOperand *free : guest->predecessor->uses.frees)
      rewriter.eraseOp(free->getOwner());
    if (order.isBeforeInBlock(guest->allocation, host))
      std::swap(host, guest->allocation);
    joinAllocations(rewriter, host, std::exchange(guest->allocation, host));
  }
  return !moves.empty() || !guests.empty();
}

static bool scanBlocks(MemorySSA &ssa, RewriteLog log,
                       void (BlockScanner::*plan)()) {
  llvm::MapVector<Block *, SmallVector<RepointOpInterface>> blocks;
  for (const MemoryAccess &access : ssa.getGraph().getAccesses())
    if (access.isAllocation() && access.getOp()->getNumResults() == 1)
      if (auto op = getPlainAllocation(ssa, access.getOp()->getResult(0)))
        blocks[op->getBlock()].push_back(op);
  std::deque<BlockScanner> scanners;
  for (const auto &[block, allocations] : blocks)
    (scanners.emplace_back(ssa, log, allocations).*plan)();
  BatchRewriter rewriter(ssa);
  bool hasChanged = false;
  for (BlockScanner &scanner : scanners)
    hasChanged |= scanner.apply(rewriter);
  return hasChanged;
}

bool memssa::reuseBuffers(MemorySSA &ssa, RewriteLog log) {
  if (!hasOrderedBuffers(ssa.getGraph()))
    return false;
  return scanBlocks(ssa, log, &BlockScanner::share) || freeEarly(ssa, log) ||
         scanBlocks(ssa, log, &BlockScanner::place);
}

void memssa::explainKeptAllocations(MemorySSA &ssa, RewriteLog log) {
  if (log.wantsRefusals())
    scanBlocks(ssa, log, &BlockScanner::explain);
}
