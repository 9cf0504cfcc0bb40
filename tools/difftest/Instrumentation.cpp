//===- Instrumentation.cpp - Effects that a plain run would not show ------===//

#include "Instrumentation.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

/// Calls a runtime function that takes nothing or one `i64`.
static void callRuntime(IRBuilder<> &builder, StringRef name,
                        Value *argument = nullptr) {
  SmallVector<Value *, 1> arguments;
  if (argument)
    arguments.push_back(builder.CreateZExt(argument, builder.getInt64Ty()));
  SmallVector<Type *, 1> types(arguments.size(), builder.getInt64Ty());
  Module *module = builder.GetInsertBlock()->getModule();
  builder.CreateCall(
      module->getOrInsertFunction(
          name, FunctionType::get(builder.getVoidTy(), types, false)),
      arguments);
}

static AtomicOrdering getOrdering(const Instruction &instruction) {
  if (const auto *load = dyn_cast<LoadInst>(&instruction))
    return load->getOrdering();
  if (const auto *store = dyn_cast<StoreInst>(&instruction))
    return store->getOrdering();
  if (const auto *update = dyn_cast<AtomicRMWInst>(&instruction))
    return update->getOrdering();
  if (const auto *exchange = dyn_cast<AtomicCmpXchgInst>(&instruction))
    return exchange->getSuccessOrdering();
  if (const auto *fence = dyn_cast<FenceInst>(&instruction))
    return fence->getOrdering();
  return AtomicOrdering::NotAtomic;
}

static void runSecondThread(Instruction &instruction) {
  AtomicOrdering ordering = getOrdering(instruction);
  if (!isStrongerThanUnordered(ordering))
    return;
  IRBuilder<> builder(&instruction);
  if (isReleaseOrStronger(ordering) && !isa<LoadInst>(instruction))
    callRuntime(builder, "before_release");
  builder.SetInsertPoint(instruction.getNextNode());
  if (isAcquireOrStronger(ordering) && !isa<StoreInst>(instruction))
    callRuntime(builder, "after_acquire");
  callRuntime(builder, "after_atomic");
}

static void watchGlobals(Instruction &instruction) {
  Value *pointer = getLoadStorePointerOperand(&instruction);
  if (!pointer)
    return;
  StringRef name = getUnderlyingObject(pointer)->getName();
  auto *store = dyn_cast<StoreInst>(&instruction);
  IRBuilder<> builder(&instruction);
  if (store && name.contains("_halt"))
    callRuntime(builder, "bail_if", store->getValueOperand());
  if (name.contains("_foreign") &&
      (store ||
       instruction.getFunction()->hasFnAttribute(Attribute::SanitizeThread)))
    callRuntime(builder, "abort");
}

static void checkAlignment(Instruction &instruction) {
  auto *assumption = dyn_cast<AssumeInst>(&instruction);
  if (!assumption || assumption->getNumOperandBundles() != 1)
    return;
  OperandBundleUse bundle = assumption->getOperandBundleAt(0);
  if (bundle.getTagName() != "align" || bundle.Inputs.size() != 2)
    return;
  IRBuilder<> builder(&instruction);
  Value *alignment = bundle.Inputs[1];
  Value *address =
      builder.CreatePtrToInt(bundle.Inputs[0], alignment->getType());
  callRuntime(builder, "abort_unless",
              builder.CreateIsNull(builder.CreateURem(address, alignment)));
}

namespace {
/// Gives each local with lifetime markers a flag that says whether it lives.
class Lifetimes {
public:
  explicit Lifetimes(ArrayRef<Instruction *> instructions) {
    for (Instruction *instruction : instructions)
      if (auto *marker = dyn_cast<LifetimeIntrinsic>(instruction))
        if (auto *local = dyn_cast<AllocaInst>(marker->getArgOperand(0)))
          track(*local, *marker);
  }

  void checkWrite(Instruction &instruction) const {
    const Value *target = nullptr;
    if (auto *store = dyn_cast<StoreInst>(&instruction))
      target = store->getPointerOperand();
    else if (auto *intrinsic = dyn_cast<MemIntrinsic>(&instruction))
      target = intrinsic->getRawDest();
    Value *flag = target ? flags.lookup(getUnderlyingObject(target)) : nullptr;
    if (!flag)
      return;
    IRBuilder<> builder(&instruction);
    callRuntime(builder, "abort_unless",
                builder.CreateLoad(builder.getInt64Ty(), flag));
  }

private:
  void track(AllocaInst &local, LifetimeIntrinsic &marker) {
    IRBuilder<> builder(&local.getFunction()->getEntryBlock().front());
    Value *&flag = flags[&local];
    if (!flag) {
      flag = builder.CreateAlloca(builder.getInt64Ty());
      builder.SetInsertPoint(&local);
      builder.CreateStore(builder.getInt64(0), flag);
    }
    builder.SetInsertPoint(&marker);
    bool starts = marker.getIntrinsicID() == Intrinsic::lifetime_start;
    builder.CreateStore(builder.getInt64(starts), flag);
  }

  DenseMap<const Value *, Value *> flags;
};
} // namespace

void mlir::memssa::difftest::instrument(Function &function) {
  SmallVector<Instruction *> original(
      make_pointer_range(instructions(function)));
  Lifetimes lifetimes(original);
  for (Instruction *instruction : original) {
    runSecondThread(*instruction);
    watchGlobals(*instruction);
    checkAlignment(*instruction);
    lifetimes.checkWrite(*instruction);
  }
}
