//===- LLVMTypes.cpp - Sizes of the llvm dialect's types ------------------===//

#include "LLVMModels.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::LLVM;
using namespace mlir::memssa;

/// Larger types have no layout, so that sums of sizes cannot overflow.
constexpr int64_t maxSize = int64_t(1) << 60;

/// The alignment of a type with a stride. Without a specification, it is the
/// most that a target could ask for.
static int64_t getAlignment(Type type, Layout &layout) {
  if (layout.isSpecified())
    return layout.getDataLayout().getTypeABIAlignment(type);
  while (auto array = dyn_cast<LLVMArrayType>(type))
    type = array.getElementType();
  int64_t stride = *layout.lookup(type)->stride;
  return stride ? stride & -stride : maxSize;
}

/// The room that `type` takes inside an aggregate, if `getAlignment` is right
/// for it.
static std::optional<int64_t> getMemberStride(Type type, Layout &layout) {
  // This bounds the recursion. A named struct can even contain itself.
  constexpr unsigned maxDepth = 256;
  static thread_local unsigned depth = 0;
  if (depth == maxDepth)
    return std::nullopt;
  llvm::SaveAndRestore deeper(depth, depth + 1);

  const TypeLayout *member = layout.lookup(type);
  if (!member || !member->stride)
    return std::nullopt;
  if (isa<LLVMStructType, LLVMArrayType>(type))
    return member->stride;
  // `DataLayout` aligns `vector<8xi1>` to eight bytes where LLVM takes one, and
  // an integer without an entry like the next wider one that has.
  if (getAlignment(type, layout) >
      static_cast<int64_t>(llvm::PowerOf2Ceil(member->storeSize)))
    return std::nullopt;
  return member->stride;
}

namespace {
struct PointerLayout
    : SizedTypeInterface::ExternalModel<PointerLayout, LLVMPointerType> {
  std::optional<TypeLayout> computeLayout(Type type, Layout &layout) const {
    // Other address spaces are often narrower than the default of 64 bits.
    if (!layout.isSpecified() &&
        cast<LLVMPointerType>(type).getAddressSpace() != 0)
      return std::nullopt;
    const DataLayout &sizes = layout.getDataLayout();
    int64_t size = sizes.getTypeSize(type).getFixedValue();
    uint64_t alignment = sizes.getTypeABIAlignment(type);
    if (size == 0 || alignment == 0)
      return std::nullopt;
    return TypeLayout{size, llvm::alignTo(size, alignment), {}};
  }
};

struct ArrayLayout
    : SizedTypeInterface::ExternalModel<ArrayLayout, LLVMArrayType> {
  std::optional<TypeLayout> computeLayout(Type type, Layout &layout) const {
    auto array = cast<LLVMArrayType>(type);
    std::optional<int64_t> stride =
        getMemberStride(array.getElementType(), layout);
    if (!stride)
      return std::nullopt;
    std::optional<uint64_t> size =
        llvm::checkedMulUnsigned<uint64_t>(*stride, array.getNumElements());
    if (!size || *size > maxSize)
      return std::nullopt;
    return TypeLayout{static_cast<int64_t>(*size), *size, {}};
  }
};

struct StructLayout
    : SizedTypeInterface::ExternalModel<StructLayout, LLVMStructType> {
  std::optional<TypeLayout> computeLayout(Type type, Layout &layout) const {
    auto record = cast<LLVMStructType>(type);
    if (record.isOpaque())
      return std::nullopt;
    TypeLayout result;
    int64_t end = 0, unpadded = 0, widest = 1;
    for (Type field : record.getBody()) {
      std::optional<int64_t> stride = getMemberStride(field, layout);
      if (!stride)
        return std::nullopt;
      int64_t alignment = record.isPacked() ? 1 : getAlignment(field, layout);
      if (alignment == 0)
        return std::nullopt;
      widest = std::max(widest, alignment);
      result.fieldOffsets.push_back(llvm::alignTo(end, alignment));
      end = result.fieldOffsets.back() + *stride;
      unpadded += *stride;
      if (end > maxSize)
        return std::nullopt;
    }
    result.storeSize = llvm::alignTo(end, widest);
    // Padding differs between targets: (i32, i64) takes 12 bytes or 16.
    if (!layout.isSpecified() && result.storeSize != unpadded)
      return std::nullopt;
    result.stride =
        layout.isSpecified()
            ? llvm::alignTo(result.storeSize, getAlignment(type, layout))
            : result.storeSize;
    return result;
  }
};
} // namespace

void llvmir::attachTypeModels(MLIRContext *context) {
  LLVMPointerType::attachInterface<PointerLayout>(*context);
  LLVMArrayType::attachInterface<ArrayLayout>(*context);
  LLVMStructType::attachInterface<StructLayout>(*context);
}
