//===- Contraction.cpp - Shrink temporaries to strips ---------------------===//
//
// Structured ops of one block that pass values through temporaries become the
// *stages* of one loop, which stands where the last of them stood. Each trip
// runs them in turn on a strip of rows, so a temporary need hold only a strip:
//
//   t[0:n+1] = f(a)                  for (i = 0; i < n; i += 8)
//   b[0:n] = g(t[0:n], t[1:n+1])       t[0:9] = f(a[i:i+9])
//                                      b[i:i+8] = g(t[0:8], t[1:9])
//
// No strip uses what another left in a temporary: rows that two of them need
// are computed twice. Every other buffer stays whole, and is written just as
// often as before. `Strips.h` has the terms.
//
// Groups grow from consumers to producers, one temporary at a time, for as long
// as the result is correct and pays. Their size is bounded, so time is linear.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Optimizations.h"
#include "Transforms/Profitability.h"
#include "memssa/Analysis/MemorySSAUpdater.h"
#include "memssa/Interfaces/CopyEditing.h"
#include "memssa/Interfaces/Strips.h"

#include "Analysis/Liveness/BufferUses.h"
#include <deque>

using namespace mlir;
using namespace mlir::memssa;

static constexpr size_t kMaxStages = 64;
/// How many other ops may stand between the first stage and the last.
static constexpr size_t kMaxOpsBetweenStages = 1024;

namespace {
/// An allocation that only ops with rows access, all along one dimension.
struct StripCandidate {
  StripPlan::Buffer buffer;
  /// In order.
  SmallVector<const RowLoop *> loops;
  /// A view comes after its source.
  SmallVector<Operation *> views;
  SmallVector<Operation *, 1> frees;
};

struct StripGroup {
  StripPlan plan;
  /// In the order of the plan's buffers.
  SmallVector<const StripCandidate *> temporaries;
  /// The frees that must move behind the loop.
  SmallVector<Operation *> frees;
};

class Contraction {
public:
  Contraction(MemorySSA &ssa, RewriteLog log)
      : ssa(ssa), graph(ssa.getGraph()), log(log), profitability(graph, log) {}

  bool run();

private:
  const MemoryAccess &getAccess(const RowLoop *loop) {
    return *graph.lookup(loop->op);
  }
  void sortLoops(SmallVectorImpl<const RowLoop *> &sorted);
  Polynomial getSize(Value memref, unsigned dimension);
  bool startsAfresh(const StripCandidate &candidate);
  std::optional<StripCandidate> getCandidate(const RowOperand &operand);

  bool haveSameRows(const RowLoop &a, const RowLoop &b);
  bool findRanges(StripPlan &plan);
  bool mayConflict(const Footprint &a, const MemoryAccess &accessOfA,
                   const Footprint &b, const MemoryAccess &accessOfB);
  Operation *findOvertakingStage(const StripPlan &plan);
  Operation *findObstacle(StripGroup &group);
  void tryToAdd(const StripCandidate &candidate);
  bool isWanted(const StripGroup &group);

  MemorySSA &ssa;
  MemoryGraph &graph;
  RewriteLog log;
  Profitability profitability;
  llvm::MapVector<Operation *, RowLoop> loops;
  /// One that has joined another is left empty.
  std::deque<StripGroup> groups;
  DenseMap<const RowLoop *, StripGroup *> groupOf;
};
} // namespace

//===----------------------------------------------------------------------===//
// Temporaries
//===----------------------------------------------------------------------===//

void Contraction::sortLoops(SmallVectorImpl<const RowLoop *> &sorted) {
  llvm::sort(sorted, [&](const RowLoop *a, const RowLoop *b) {
    return getAccess(a).isBefore(getAccess(b));
  });
  sorted.erase(llvm::unique(sorted), sorted.end());
}

Polynomial Contraction::getSize(Value memref, unsigned dimension) {
  auto type = cast<MemRefType>(memref.getType());
  if (!type.isDynamicDim(dimension))
    return type.getDimSize(dimension);
  return graph.getIntegers().resolve(
      IntVariable{memref, IntVariable::Kind::Size, dimension});
}

/// Whether the first op sets all of the buffer, and reads none. Otherwise rows
/// may live from one run of the block to the next: for (k) { t += a; b = t; }
bool Contraction::startsAfresh(const StripCandidate &candidate) {
  Value root = candidate.buffer.root;
  const MemoryAccess &first = getAccess(candidate.loops.front());
  auto own = llvm::filter_to_vector<1>(
      first.getFootprints(), [&](const Footprint &footprint) {
        return graph.getObject(footprint.object).root == root;
      });
  if (own.size() != 1 || own.front().kind != Effect::Kind::Write)
    return false;
  Value view = own.front().view;
  auto type = cast<MemRefType>(root.getType());
  return view && llvm::all_of(llvm::seq(type.getRank()), [&](unsigned index) {
           return getSize(view, index) == getSize(root, index);
         });
}

std::optional<StripCandidate>
Contraction::getCandidate(const RowOperand &operand) {
  Value root = operand.buffer;
  unsigned dimension = *operand.dimension;
  Polynomial numRows = getSize(root, dimension);
  StripCandidate candidate;
  candidate.buffer = {root,
                      dimension,
                      operand.rowBytes,
                      graph.getIntegers().getBounds(numRows).max,
                      {}};

  // Any other user may see rows that are gone: a load, a call, a yield.
  SmallVector<Value> memrefs{root};
  while (!memrefs.empty()) {
    for (OpOperand &use : memrefs.pop_back_val().getUses()) {
      Operation *user = use.getOwner();
      if (getAsView(user)) {
        candidate.views.push_back(user);
        memrefs.push_back(user->getResult(0));
      } else if (use.get() == root && isPlainFree(graph.lookup(user)) &&
                 user->getDialect() == root.getDefiningOp()->getDialect()) {
        // Unlike a call that frees, this takes a buffer of any shape.
        candidate.frees.push_back(user);
      } else if (auto *loop = loops.find(user);
                 loop != loops.end() &&
                 user->getBlock() == operand.use->getOwner()->getBlock() &&
                 llvm::any_of(loop->second.operands, [&](const auto &other) {
                   return other.use == &use && other.buffer == root &&
                          other.dimension == dimension;
                 })) {
        candidate.loops.push_back(&loop->second);
      } else {
        return std::nullopt;
      }
    }
  }
  sortLoops(candidate.loops);

  bool isUsed = false;
  for (const RowLoop *loop : candidate.loops) {
    auto own = llvm::make_filter_range(loop->operands, [&](const auto &other) {
      return other.buffer == root;
    });
    // A writer must have just the buffer's rows, so that it can compute any
    // that are needed, and each without the others: t[1:n] = f(t[0:n-1])
    if (llvm::any_of(own, std::mem_fn(&RowOperand::isWritten)) &&
        !llvm::all_of(own, [&](const RowOperand &other) {
          return other.rows.isZero() &&
                 llvm::is_contained(loop->extents,
                                    std::pair(other.use->get(), dimension)) &&
                 getSize(other.use->get(), dimension) == numRows;
        }))
      return std::nullopt;
    // Coalescing removes a buffer that is only copied.
    auto copy = dyn_cast<CopyOpInterface>(loop->op);
    isUsed |= !(copy && copy.getCopyOperands()) &&
              !llvm::all_of(own, std::mem_fn(&RowOperand::isWritten));
  }
  if (!isUsed || !startsAfresh(candidate))
    return std::nullopt;
  return candidate;
}

//===----------------------------------------------------------------------===//
// Groups
//===----------------------------------------------------------------------===//

bool Contraction::haveSameRows(const RowLoop &a, const RowLoop &b) {
  for (auto [memref, dimension] : a.extents)
    for (auto [other, otherDimension] : b.extents)
      if (getSize(memref, dimension) == getSize(other, otherDimension))
        return true;
  return false;
}

/// Works out, from the last stage back, which rows each must compute.
bool Contraction::findRanges(StripPlan &plan) {
  llvm::SmallDenseMap<Value, std::optional<RowRange>> needed;
  for (const StripPlan::Buffer &buffer : plan.buffers)
    needed[buffer.root];
  auto widen = [](std::optional<RowRange> &range, RowRange more) {
    range = range.value_or(more).join(more);
  };
  for (StripPlan::Stage &stage : llvm::reverse(plan.stages)) {
    std::optional<RowRange> range;
    bool writesWhole = false;
    for (const RowOperand &operand : stage.loop->operands) {
      if (!operand.isWritten)
        continue;
      auto entry = needed.find(operand.buffer);
      writesWhole |= entry == needed.end();
      if (entry == needed.end())
        widen(range, {});
      else if (entry->second)
        widen(range, *entry->second);
    }
    // In a buffer that stays whole, no row may be left out or be written
    // twice: b += t
    if (!range ||
        (writesWhole && !(range->isZero() &&
                          haveSameRows(*stage.loop, *plan.stages.back().loop))))
      return false;
    stage.range = *range;
    for (const RowOperand &operand : stage.loop->operands)
      if (auto entry = needed.find(operand.buffer); entry != needed.end())
        widen(entry->second, *range + operand.rows);
  }
  for (StripPlan::Buffer &buffer : plan.buffers)
    buffer.range = *needed[buffer.root];
  return true;
}

bool Contraction::mayConflict(const Footprint &a, const MemoryAccess &accessOfA,
                              const Footprint &b,
                              const MemoryAccess &accessOfB) {
  return !(a.isRead() && b.isRead()) &&
         ssa.getAliasInfo().mayAlias(a, accessOfA, b, accessOfB, Tags::Ignore);
}

/// A stage that would touch some memory before an earlier one is done with it:
///   t = f(a[0:n]); a[1:n+1] = g(t);   // The next strip reads a changed row.
Operation *Contraction::findOvertakingStage(const StripPlan &plan) {
  struct Touch {
    const MemoryAccess *access;
    const Footprint *footprint;
    /// Null if the rows are unknown.
    const RowOperand *operand;
    RowRange rows;
  };
  llvm::SmallDenseSet<Value> contracted;
  for (const StripPlan::Buffer &buffer : plan.buffers)
    contracted.insert(buffer.root);

  SmallVector<Touch> touches;
  for (const auto &[loop, range] : plan.stages) {
    const MemoryAccess &access = getAccess(loop);
    size_t numEarlier = touches.size();
    for (const Footprint &footprint : access.getFootprints()) {
      if (contracted.contains(graph.getObject(footprint.object).root))
        continue;
      size_t numKnown = touches.size();
      for (const RowOperand &operand : loop->operands)
        if (operand.use->get() == footprint.view)
          touches.push_back({&access, &footprint,
                             operand.dimension ? &operand : nullptr,
                             range + operand.rows});
      if (touches.size() == numKnown)
        touches.push_back({&access, &footprint, nullptr, {}});
    }
    for (const Touch &late : ArrayRef(touches).drop_front(numEarlier)) {
      for (const Touch &early : ArrayRef(touches).take_front(numEarlier)) {
        bool staysBehind =
            early.operand && late.operand &&
            early.operand->buffer == late.operand->buffer &&
            early.operand->dimension == late.operand->dimension &&
            late.rows.high <= early.rows.low;
        if (!staysBehind && mayConflict(*early.footprint, *early.access,
                                        *late.footprint, access))
          return loop->op;
      }
    }
  }
  return nullptr;
}

/// An op between the stages that the earlier ones cannot move past:
///   t = f(a); a[0] = 1; b = g(t);
Operation *Contraction::findObstacle(StripGroup &group) {
  ArrayRef<StripPlan::Stage> stages = group.plan.stages;
  size_t numPassed = 0, numOps = 0;
  auto conflicts = [&](const MemoryAccess &access) {
    for (const StripPlan::Stage &stage : stages.take_front(numPassed)) {
      const MemoryAccess &moved = getAccess(stage.loop);
      for (const Footprint &a : moved.getFootprints())
        for (const Footprint &b : access.getFootprints())
          if (mayConflict(a, moved, b, access))
            return true;
    }
    return false;
  };
  auto visit = [&](Operation *op) {
    if (++numOps > kMaxOpsBetweenStages ||
        (op->getNumRegions() != 0 && !getRegionFlow(op).isFinite))
      return WalkResult::interrupt();
    const MemoryAccess *access = graph.lookup(op);
    if (access &&
        (access->getBehavior() != Behavior::None || access->mayStop() ||
         access->isAtomic() || access->readsEverything() || conflicts(*access)))
      return WalkResult::interrupt();
    return loops.contains(op) ? WalkResult::skip() : WalkResult::advance();
  };
  for (Operation *op = stages.front().loop->op; numPassed != stages.size();
       op = op->getNextNode()) {
    if (op == stages[numPassed].loop->op)
      ++numPassed;
    else if (const MemoryAccess *access = graph.lookup(op);
             isPlainFree(access) && conflicts(*access))
      group.frees.push_back(op);
    else if (op->walk<WalkOrder::PreOrder>(visit).wasInterrupted())
      return op;
  }
  return nullptr;
}

/// Joins the ops that access `candidate`, and their groups, if that works.
void Contraction::tryToAdd(const StripCandidate &candidate) {
  Operation *allocation = candidate.buffer.root.getDefiningOp();
  SmallVector<const RowLoop *> members = candidate.loops;
  SetVector<StripGroup *> parts;
  StripGroup group;
  for (const RowLoop *loop : candidate.loops) {
    StripGroup *part = groupOf.lookup(loop);
    if (!part || !parts.insert(part))
      continue;
    llvm::append_range(group.temporaries, part->temporaries);
    for (const StripPlan::Stage &stage : part->plan.stages)
      members.push_back(stage.loop);
  }
  sortLoops(members);
  group.temporaries.push_back(&candidate);
  StripPlan &plan = group.plan;
  for (const RowLoop *loop : members)
    plan.stages.push_back({loop, {}});
  for (const StripCandidate *temporary : group.temporaries)
    plan.buffers.push_back(temporary->buffer);

  if (members.size() > kMaxStages || !findRanges(plan))
    return (void)log.refuse(allocation, "NoCommonStrips",
                            "its users cannot share one loop over strips");
  Operation *obstacle = findOvertakingStage(plan);
  if (obstacle || (obstacle = findObstacle(group)))
    return (void)log.refuse(allocation, "StripConflict",
                            "strips would reorder accesses that may conflict",
                            {{"Conflict", obstacle}});
  plan.rows = profitability.chooseStripRows(allocation, plan);
  if (plan.rows == 0)
    return;
  for (StripGroup *part : parts)
    *part = {};
  groups.push_back(std::move(group));
  for (const RowLoop *loop : members)
    groupOf[loop] = &groups.back();
}

bool Contraction::isWanted(const StripGroup &group) {
  Operation *allocation = group.plan.buffers.back().root.getDefiningOp();
  if (!profitability.shouldContract(allocation, group.plan) ||
      !log.asks(RewriteKind::ContractedBuffer, allocation))
    return false;
  for (const StripPlan::Buffer &buffer : llvm::reverse(group.plan.buffers))
    log.note(RewriteKind::ContractedBuffer, buffer.root.getDefiningOp());
  return true;
}

/// Returns the ops that the new loop replaces, each before those that it uses.
static SmallVector<Operation *> createLoop(const StripGroup &group,
                                           RewriterBase &rewriter) {
  Operation *last = group.plan.stages.back().loop->op;
  rewriter.setInsertionPoint(last);
  SmallVector<Value> strips =
      cast<RepointOpInterface>(last).createStrips(rewriter, group.plan);
  for (Operation *free : llvm::reverse(group.frees))
    rewriter.moveOpAfter(free, last);
  SmallVector<Operation *> replaced;
  for (const StripPlan::Stage &stage : group.plan.stages)
    replaced.push_back(stage.loop->op);
  for (auto [temporary, strip] : llvm::zip_equal(group.temporaries, strips)) {
    for (Operation *free : temporary->frees)
      free->setOperand(0, strip);
    llvm::append_range(replaced, llvm::reverse(temporary->views));
    replaced.push_back(temporary->buffer.root.getDefiningOp());
  }
  return replaced;
}

bool Contraction::run() {
  for (const MemoryAccess &access : graph.getAccesses()) {
    if (!access.isRemovableWrite() || access.getBehavior() != Behavior::None)
      continue;
    auto model = dyn_cast<RepointOpInterface>(access.getOp());
    if (RowLoop loop; model && model.describeRows(loop))
      loops.insert({access.getOp(), std::move(loop)});
  }
  SmallVector<StripCandidate, 0> candidates;
  DenseSet<Value> seen;
  for (const RowLoop &loop : llvm::make_second_range(loops))
    for (const RowOperand &operand : loop.operands)
      if (operand.rowBytes != 0 && seen.insert(operand.buffer).second)
        if (std::optional<StripCandidate> candidate = getCandidate(operand))
          candidates.push_back(std::move(*candidate));
  // Most functions have too little in all to be worth any search.
  StripPlan all;
  for (const StripCandidate &candidate : candidates)
    all.buffers.push_back(candidate.buffer);
  if (candidates.empty() || !profitability.shouldContract(
                                all.buffers.front().root.getDefiningOp(), all))
    return false;
  for (const StripCandidate &candidate : llvm::reverse(candidates))
    tryToAdd(candidate);

  // In the order of their loops, so that a free ends up behind the last one.
  SmallVector<const StripGroup *> wanted;
  for (const RowLoop &loop : llvm::make_second_range(loops))
    if (const StripGroup *group = groupOf.lookup(&loop);
        group && group->plan.stages.back().loop == &loop && isWanted(*group))
      wanted.push_back(group);
  if (wanted.empty())
    return false;
  IRRewriter rewriter(ssa.getRegion().getContext());
  for (const StripGroup *group : wanted)
    for (Operation *op : createLoop(*group, rewriter))
      rewriter.eraseOp(op);
  MemorySSAUpdater(ssa).invalidate();
  return true;
}

bool memssa::contractBuffers(MemorySSA &ssa, RewriteLog log) {
  if (!hasOrderedBuffers(ssa.getGraph()))
    return false;
  // A strip of one row may be large enough to cut along the next dimension.
  bool hasChanged = false;
  while (Contraction(ssa, log).run())
    hasChanged = true;
  return hasChanged;
}
