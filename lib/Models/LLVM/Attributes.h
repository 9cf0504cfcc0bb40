//===- Attributes.h - Attributes of calls and functions -------------------===//

#ifndef MEMSSA_LIB_MODELS_LLVM_ATTRIBUTES_H
#define MEMSSA_LIB_MODELS_LLVM_ATTRIBUTES_H

#include "memssa/Interfaces/Interfaces.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/IR/Attributes.h"

namespace mlir::memssa::llvmir {

/// The function attributes that the dialect keeps only as strings.
struct Passthrough {
  explicit Passthrough(Operation *function);

  bool hasKind(llvm::AllocFnKind kind) const {
    return (allocationKind & static_cast<uint64_t>(kind)) != 0;
  }

  bool isConvergent = false;
  bool isNoBuiltin = false;
  bool isNoReturn = false;
  bool isNoSync = false;
  bool isNullValid = false;
  /// It is naked, an unsplit coroutine, or not to be optimised.
  bool isOpaque = false;
  bool isSanitized = false;
  bool returnsTwice = false;
  /// The bits of `llvm::AllocFnKind`.
  uint64_t allocationKind = 0;
  /// The arguments whose product is the size of the allocation.
  SmallVector<unsigned, 2> sizeArguments;
  /// The function that allocates likewise, but zeroes.
  StringRef zeroedVariant;
};

/// The key of a `passthrough` entry, and its value if it has one.
std::pair<StringRef, StringRef> splitPassthrough(Attribute entry);

/// Whether `function` lets `name` stand for the library's function. It does not
/// under `-fno-builtin`.
bool allowsBuiltin(Operation *function, StringRef name);

/// Whether `op` may become what a back end may lower to a call of `name`. The
/// function may be that very one, or be built for a target without it.
bool mayBecomeCall(Operation *op, StringRef name);

/// The attributes that mean the same on a call as on a function.
struct CallAttributes {
  LLVM::MemoryEffectsAttr memory;
  ArrayAttr arguments;
  ArrayAttr results;
  bool isConvergent = false;
  bool isNoSync = false;
  bool isNoUnwind = false;
  bool willReturn = false;
  /// There is no result, or it is unused.
  bool yieldsNothing = false;
};

/// Fills in `summary`, which starts out allowing everything.
void describeAttributes(const CallAttributes &attributes, Layout &layout,
                        EffectSummary &summary);

/// The attribute `name` of argument `index` in a list that may be null.
Attribute getArgumentAttribute(ArrayAttr arguments, unsigned index,
                               StringRef name);

/// The alignment that is promised for argument `index`, in bytes.
uint32_t getArgumentAlignment(ArrayAttr arguments, unsigned index);

inline bool isLocal(LLVM::Linkage linkage) {
  return linkage == LLVM::Linkage::Private ||
         linkage == LLVM::Linkage::Internal;
}

/// Whether a function of this name returns twice. The attribute that says so is
/// often missing, and is dropped from calls when LLVM IR is imported.
bool isKnownToReturnTwice(StringRef name);

inline bool isPointerVector(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector && !vector.getElementType().isIntOrFloat();
}

} // namespace mlir::memssa::llvmir

#endif // MEMSSA_LIB_MODELS_LLVM_ATTRIBUTES_H
