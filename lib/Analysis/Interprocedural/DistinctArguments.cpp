//===- DistinctArguments.cpp - Arguments that never overlap ---------------===//

#include "GlobalUses.h"

using namespace mlir;
using namespace mlir::memssa;

/// Whether `pointer` is the root of an object that no other root leads to.
static bool isOwnObject(Value pointer, ModelCache &models, Distinct wanted) {
  if (auto argument = dyn_cast<BlockArgument>(pointer)) {
    Block *block = argument.getOwner();
    auto function = dyn_cast<FunctionFactsOpInterface>(block->getParentOp());
    return wanted == Distinct::Accesses && function && block->isEntryBlock() &&
           function.describeArgument(argument.getArgNumber()).isNoAlias;
  }
  Effects effects;
  if (auto model = pointer.getDefiningOp<AccessOpInterface>())
    model.describeEffects(models.getLayout(), effects);
  // LLVM merges a stack object with the other side of a copy, and keeps the
  // promise that they are separate: a = alloca(); b = alloca(); b = a; f(a, b);
  return effects.allocation && effects.allocation->pointer == pointer &&
         (wanted == Distinct::Accesses ||
          effects.allocation->storage == Allocation::Storage::Heap);
}

/// A name for the object behind `pointer`, or null if it could be any.
static const void *identify(Value pointer, ModelCache &models,
                            SymbolFacts &symbols, Distinct wanted) {
  // Unreachable code may define a pointer in terms of itself.
  SmallPtrSet<Value, 4> seen;
  while (auto model = pointer.getDefiningOp<PointerOpInterface>()) {
    PointerOrigin origin;
    model.describePointer(cast<OpResult>(pointer), models.getLayout(), origin);
    if (origin.kind == PointerOrigin::Kind::Global) {
      const std::optional<GlobalFacts> &global =
          symbols.lookup(origin.global, models.getLayout()).global;
      // It merges equal constants too.
      return global && (wanted == Distinct::Accesses || !global->isConstant)
                 ? origin.global.getAsOpaquePointer()
                 : nullptr;
    }
    if ((origin.kind != PointerOrigin::Kind::Offset &&
         origin.kind != PointerOrigin::Kind::Inside) ||
        !seen.insert(pointer).second)
      return nullptr;
    pointer = origin.sources.front()->get();
  }
  return isOwnObject(pointer, models, wanted) ? pointer.getAsOpaquePointer()
                                              : nullptr;
}

llvm::SmallBitVector memssa::findDistinctArguments(CallSiteOpInterface call,
                                                   ModelCache &models,
                                                   SymbolFacts &symbols,
                                                   Distinct wanted) {
  CallSite site;
  call.describeCallSite(models.getLayout(), site);
  llvm::SmallBitVector distinct(site.arguments.size());
  llvm::SmallDenseMap<const void *, size_t> firstWith;
  for (auto [index, argument] : llvm::enumerate(site.arguments)) {
    const void *object = mayBePointer(argument.get().getType())
                             ? identify(argument.get(), models, symbols, wanted)
                             : nullptr;
    if (!object)
      continue;
    auto [first, isNew] = firstWith.try_emplace(object, index);
    distinct[first->second] = isNew;
  }
  return distinct;
}
