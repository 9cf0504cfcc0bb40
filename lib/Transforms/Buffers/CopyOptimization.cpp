//===- CopyOptimization.cpp - Remove and simplify copies ------------------===//
//
// Applies the rules of Copies.h until none finds anything. Each rule lowers the
// number of writes or of copies, makes a read depend on an earlier write, or
// marks a copy for good. Dead store elimination undoes none of that.
//
//===----------------------------------------------------------------------===//

#include "Analysis/MemoryGraph/StoredBytes.h"
#include "Copies.h"
#include "Transforms/Optimizations.h"

using namespace mlir;
using namespace mlir::memssa;

namespace {
/// Memory that holds `filler` throughout, or without one is undefined.
struct Uniform {
  std::optional<Filler> filler;
};
using UniformCopies = DenseMap<const MemoryAccess *, Uniform>;
} // namespace

/// What `write`, which covers the source of `copy`, leaves in all of it.
static std::optional<Uniform> getFilling(CopyBatch &batch, const Copy &copy,
                                         const Footprint &write) {
  Filler filler;
  filler.byte = StoredBytes(write, batch.graph.getModels()).getUniformByte();
  if (write.contents == Contents::Splat &&
      batch.getDominance().isAvailable(write.value, copy.access->getOp())) {
    // Two views of a buffer of bytes need not agree on where elements start.
    Value root = batch.graph.getObject(write.object).root;
    Type type = write.value.getType();
    auto buffer = root ? dyn_cast<MemRefType>(root.getType()) : MemRefType();
    if (filler.byte || type.isInteger(8) ||
        write.location == copy.source.bytes->location ||
        (buffer && buffer.getElementType() == type))
      filler.value = write.value;
  }
  if (!filler.value && !filler.byte)
    return std::nullopt;
  return Uniform{filler};
}

static std::optional<Uniform> getSourceContents(CopyBatch &batch,
                                                const Copy &copy,
                                                const UniformCopies &known) {
  const Footprint &source = *copy.source.bytes;
  const MemoryAccess &clobber = *batch.getClobber(*copy.access, source);
  if (!clobber.isDef() || clobber.getFootprints().empty())
    return std::nullopt;
  const Footprint &last = clobber.getFootprints().back();
  if (last.kind == Effect::Kind::Discard) {
    if (last.object != source.object ||
        !batch.graph.getObject(last.object).isLocal())
      return std::nullopt;
    return clobber.leavesUndefined(last) ? Uniform()
                                         : getFilling(batch, copy, last);
  }

  const Footprint *write = clobber.getSoleWrite();
  if (!write || clobber.getBehavior() != Behavior::None || clobber.isAtomic() ||
      !batch.aliases.covers(*write, source))
    return std::nullopt;
  // Looking through the copies of this batch settles a chain at once.
  auto earlier = known.find(&clobber);
  if (earlier == known.end())
    return getFilling(batch, copy, *write);
  const std::optional<Filler> &filler = earlier->second.filler;
  if (!filler)
    return Uniform();
  Footprint fill = *write;
  fill.contents = Contents::Splat;
  fill.value = filler->value;
  return fill.value ? getFilling(batch, copy, fill) : earlier->second;
}

void memssa::replaceKnownCopies(CopyBatch &batch) {
  UniformCopies known;
  for (const Copy &copy : batch.getCopies())
    if (std::optional<Uniform> contents = getSourceContents(batch, copy, known))
      known[copy.access] = *contents;

  for (Copy copy : batch.getCopies()) {
    auto contents = known.find(copy.access);
    if (contents == known.end())
      continue;
    batch.rewriter.setInsertionPoint(copy.op);
    const std::optional<Filler> &filler = contents->second.filler;
    if (batch.log.attempt(
            filler ? RewriteKind::FilledCopy : RewriteKind::UndefinedCopy,
            copy.op, [&] {
              return !filler || copy.op.createFill(batch.rewriter, *filler);
            }))
      batch.erase(copy.op);
  }
}

void memssa::markDisjointCopies(CopyBatch &batch) {
  // Both sides have the tags of the op, which say nothing about each other.
  auto isDisjoint = [&](const Copy &copy) {
    return copy.allowsOverlap &&
           !batch.aliases.mayAlias(*copy.source.bytes, *copy.access,
                                   *copy.target.bytes, *copy.access,
                                   Tags::Ignore) &&
           batch.log.allows(RewriteKind::DisjointCopy, copy.op);
  };
  for (Copy copy : llvm::filter_to_vector<1>(batch.getCopies(), isDisjoint)) {
    batch.rewriter.setInsertionPoint(copy.op);
    copy.op.createDisjoint(batch.rewriter);
    batch.erase(copy.op);
  }
}

static bool applyFirstRule(MemorySSA &ssa, RewriteLog log) {
  MemoryGraph &graph = ssa.getGraph();
  SmallVector<Copy, 0> copies;
  for (const MemoryAccess &access : graph.getAccesses())
    if (std::optional<Copy> copy = Copy::get(access))
      copies.push_back(*copy);
  // After a jump back to `setjmp`, order and dominance say nothing about time.
  if (copies.empty() || graph.hasHiddenEdges() ||
      !graph.getFlow().hasAllEdges())
    return false;
  CopyBatch batch(ssa, copies, log);
  for (auto rule :
       {replaceKnownCopies, mergeBuffers, forwardCopies, markDisjointCopies}) {
    rule(batch);
    if (batch.finish())
      return true;
  }
  return false;
}

bool memssa::optimizeCopies(MemorySSA &ssa, RewriteLog log) {
  bool hasChanged = false;
  while (applyFirstRule(ssa, log) || joinStoresIntoFills(ssa, log))
    hasChanged = true;
  return hasChanged;
}
