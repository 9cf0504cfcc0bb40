//===- ComputeAside.cpp - Copy the result, not the inputs -----------------===//
//
// To update a grid in place from its neighbours, One-Shot Bufferize copies each
// input. One copy of the result does as well, and two grids that swap roles may
// then save that too:
//
//   a = u[0:n]; b = u[2:n + 2]; u[1:n + 1] = a + b;
//   =>  a = u[0:n] + u[2:n + 2]; u[1:n + 1] = a;
//
//===----------------------------------------------------------------------===//

#include "Analysis/Liveness/BufferUses.h"
#include "Repointing.h"

using namespace mlir;
using namespace mlir::memssa;

namespace {
struct Aside {
  OpOperand *output = nullptr;
  /// The copies that go. The result takes the target of the first.
  SmallVector<Copy, 2> copies;
  SmallVector<std::unique_ptr<Repointing>> inputs;
};
} // namespace

/// Adds to `aside` the copy that only `access` reads, by `read`, if its source
/// can be read instead once `access` writes elsewhere.
static bool addInput(CopyBatch &batch, const MemoryAccess &access,
                     const Footprint &read, Aside &aside) {
  std::optional<Copy> copy = Copy::get(*batch.getClobber(access, read));
  if (!copy || copy->op->getBlock() != access.getOp()->getBlock() ||
      copy->target.pointer != read.view || !batch.isWhole(copy->target) ||
      !getPlainAllocation(batch.ssa, read.view) ||
      !batch.isReadOnce(read.object) ||
      copy->source.bytes->object != access.getSoleWrite()->object ||
      !batch.isUnchanged(*copy, copy->source, access, /*ignoreWrites=*/true))
    return false;
  auto plan =
      std::make_unique<Repointing>(batch, *copy, copy->target, copy->source,
                                   copy->op, /*isCopyCertain=*/true);
  std::optional<Repointing::Uses> uses = plan->check(access);
  if (!uses || !plan->pays(access, *uses))
    return false;
  plan->add(*uses);
  aside.copies.push_back(*copy);
  aside.inputs.push_back(std::move(plan));
  return true;
}

static bool haveSameStrides(MemRefType a, MemRefType b) {
  return a.isStrided() && b.isStrided() &&
         a.getElementType() == b.getElementType() &&
         a.getStridesAndOffset().first == b.getStridesAndOffset().first;
}

static std::optional<Aside> planAside(CopyBatch &batch,
                                      const MemoryAccess &access) {
  const Footprint *write = access.getSoleWrite();
  Operation *op = access.getOp();
  if (!write || !write->view || !access.isRemovable() ||
      access.getBehavior() != Behavior::None)
    return std::nullopt;
  Aside aside;
  for (OpOperand &use : op->getOpOperands())
    if (use.get() == write->view && getNeeds(use).order &&
        !getNeeds(use).isInput)
      aside.output = &use;
  if (!aside.output)
    return std::nullopt;
  // Any other read of the grid may expect what the op has written by then.
  for (const Footprint &read : access.getFootprints())
    if (read.isRead() && !addInput(batch, access, read, aside) &&
        batch.aliases.mayAlias(read, access, *write, access, Tags::Ignore))
      return std::nullopt;
  if (aside.copies.size() < 2)
    return std::nullopt;
  Copy first = aside.copies.front();
  auto host = cast<MemRefType>(first.target.pointer.getType());
  auto target = cast<MemRefType>(write->view.getType());
  bool fits =
      host.hasStaticShape() && host.getShape() == target.getShape() &&

      cast<RepointOpInterface>(op).getPointerNeeds(*aside.output, host) &&
      // The way back must lower as the way there does.
      haveSameStrides(cast<MemRefType>(first.source.pointer.getType()), target);
  return fits ? std::optional(std::move(aside)) : std::nullopt;
}

void memssa::computeAside(CopyBatch &batch) {
  if (batch.getCopies().size() < 2)
    return;
  SmallVector<Aside, 0> asides;
  for (const MemoryAccess &access : batch.graph.getAccesses())
    if (access.getFootprints().size() > 2)
      if (std::optional<Aside> aside = planAside(batch, access);
          aside && batch.log.allows(RewriteKind::RedirectedRead, access.getOp(),
                                    {{"Copy", aside->copies.front().op}}))
        asides.push_back(std::move(*aside));
  for (auto &[output, copies, inputs] : asides) {
    for (const std::unique_ptr<Repointing> &plan : inputs)
      plan->apply();
    Value target = output->get(), host = copies.front().target.pointer;
    Operation *op = output->getOwner();
    batch.rewriter.modifyOpInPlace(op,
                                   [use = output, host] { use->set(host); });
    batch.rewriter.setInsertionPointAfter(op);
    CopyOperands back =
        *cast<CopyOpInterface>(batch.rewriter.clone(*copies.front().op))
             .getCopyOperands();
    back.source->set(host);
    back.target->set(target);
    for (const Copy &copy : copies)
      batch.erase(copy.op);
  }
}
