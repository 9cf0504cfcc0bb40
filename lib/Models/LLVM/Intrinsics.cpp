//===- Intrinsics.cpp - Hints, traps, exceptions and assembly -------------===//

#include "llvm/IR/Intrinsics.h"
#include "Attributes.h"
#include "LLVMModels.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Support/ModRef.h"

using namespace mlir;
using namespace mlir::LLVM;
using namespace mlir::memssa;
using namespace mlir::memssa::llvmir;

/// Describes an op that neither follows nor keeps its pointer operands.
template <Behavior Set>
static void describeInspection(Operation *op, Layout &, Effects &effects) {
  effects.behavior = Set;
  for (OpOperand &operand : op->getOpOperands())
    if (mayBePointer(operand.get().getType()))
      effects.inspected.push_back(&operand);
}

static void describeScope(NoAliasScopeDeclOp, Layout &, Effects &effects) {
  effects.opensAliasScope = true;
}

/// The marker is a promise about the present contents, so it reads them. Like
/// a type tag, it holds of this object and not of one with the same bytes.
template <typename Op>
static void describeInvariant(Op op, Layout &, Effects &effects) {
  int64_t size = op.getSizeAttr().getInt();
  Effect &read = effects.read(
      {op.getPtrMutable(), size < 0 ? Extent::onward() : Extent::bytes(size)});
  read.tags.storesChangeType = true;
  effects.behavior = Behavior::Observable;
}

/// The size and the contents of a `va_list` are the target's business, and it
/// points to memory that the IR does not name.
static void describeArgumentList(Operation *op, Layout &, Effects &effects) {
  for (OpOperand &list : op->getOpOperands())
    effects.read({list, Extent::onward()});
  effects.mayWrite({op->getOpOperand(0), Extent::onward()});
  effects.behavior = Behavior::Observable;
  if (isa<VaArgOp>(op))
    effects.behavior |= Behavior::ReadsShared;
}

static bool namesMemory(const llvm::InlineAsm::ConstraintInfo &constraint) {
  return constraint.isIndirect ||
         llvm::is_contained(constraint.Codes, "{memory}");
}

/// Only assembly that maps values to values is harmless. Front ends for GPUs
/// write loads, stores and barriers without a memory clobber.
static void describeAssembly(InlineAsmOp op, Layout &, Effects &effects) {
  auto isAddress = [](Type type) {
    return mayBePointer(type) || isPointerVector(type);
  };
  if (op.getHasSideEffects() || llvm::any_of(op->getOperandTypes(), isAddress))
    return effects.setUnknown();
  llvm::InlineAsm::ConstraintInfoVector constraints =
      llvm::InlineAsm::ParseConstraints(op.getConstraints());
  // The list is empty if it does not parse.
  if (constraints.empty() || llvm::any_of(constraints, namesMemory))
    effects.setUnknown();
}

/// Whether LLVM's own tables say that the intrinsic only computes its result.
static bool isPureIntrinsic(StringRef name) {
  llvm::Intrinsic::ID id = name.starts_with("llvm.")
                               ? llvm::Intrinsic::lookupIntrinsicID(name)
                               : llvm::Intrinsic::not_intrinsic;
  if (id == llvm::Intrinsic::not_intrinsic)
    return false;
  static thread_local llvm::LLVMContext context;
  llvm::AttributeSet attributes = llvm::Intrinsic::getFnAttributes(context, id);
  return attributes.getMemoryEffects().doesNotAccessMemory() &&
         attributes.hasAttribute(llvm::Attribute::NoUnwind) &&
         attributes.hasAttribute(llvm::Attribute::WillReturn) &&
         !attributes.hasAttribute(llvm::Attribute::Convergent);
}

static void describeIntrinsic(CallIntrinsicOp op, Layout &, Effects &effects) {
  if (!op.getOpBundleSizes().empty() || !isPureIntrinsic(op.getIntrin()))
    effects.setUnknown();
  if (isKnownToReturnTwice(op.getIntrin()))
    effects.behavior |= Behavior::ReturnsTwice;
}

void llvmir::attachIntrinsicModels(MLIRContext *context) {
  // Debug information is not `Observable`: it must not change what is removed.
  attachAccess<describeInspection<Behavior::None>, ICmpOp, DbgDeclareOp,
               DbgValueOp, DbgLabelOp, Prefetch, IsConstantOp, EhTypeidForOp,
               vscale>(context);
  attachAccess<describeInspection<Behavior::Observable>, AssumeOp, StackSaveOp,
               StackRestoreOp>(context);
  attachAccess<describeBehavior<Behavior::Observable>, LandingpadOp,
               LaunderInvariantGroupOp>(context);
  attachAccess<describeBehavior<Behavior::None>, StripInvariantGroupOp>(
      context);
  attachAccess<describeScope, NoAliasScopeDeclOp>(context);
  attachAccess<describeInvariant<InvariantStartOp>, InvariantStartOp>(context);
  attachAccess<describeInvariant<InvariantEndOp>, InvariantEndOp>(context);
  attachAccess<describeArgumentList, VaStartOp, VaCopyOp, VaEndOp, VaArgOp>(
      context);
  attachAccess<describeAssembly, InlineAsmOp>(context);
  attachAccess<describeIntrinsic, CallIntrinsicOp>(context);

  constexpr Behavior stops = Behavior::NeverReturns;
  attachAccess<describeBehavior<stops>, UnreachableOp>(context);
  attachAccess<describeBehavior<stops | Behavior::MayUnwind>, ResumeOp>(
      context);
  attachAccess<
      describeBehavior<stops | Behavior::MayNotReturn | Behavior::Observable>,
      Trap, UBSanTrap>(context);
}
