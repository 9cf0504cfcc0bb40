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

namespace {
/// The range in which the alignment of a type lies.
struct Alignment {
  /// Rounds `offset` up, unless the outcome is in doubt.
  bool pad(int64_t &offset) const {
    if (least == 0 ||
        llvm::alignTo(offset, least) != llvm::alignTo(offset, most))
      return false;
    offset = llvm::alignTo(offset, most);
    return true;
  }

  uint64_t least = 1;
  uint64_t most = 1;
};
} // namespace

/// Without a specification, `type` must have a stride.
static Alignment getAlignment(Type type, Layout &layout) {
  if (layout.isSpecified()) {
    // A specification is silent on vectors, which ARM and SystemZ align to only
    // eight bytes. An aggregate may hold one.
    constexpr uint64_t leastOfWideVector = 8;
    uint64_t stated = layout.getDataLayout().getTypeABIAlignment(type);
    if (isa<VectorType, LLVMStructType, LLVMArrayType>(type))
      return {std::min(stated, leastOfWideVector), stated};
    return {stated, stated};
  }
  // Targets differ, so that (i32, i64) takes 12 bytes or 16. But an alignment
  // always divides the stride.
  while (auto array = dyn_cast<LLVMArrayType>(type))
    type = array.getElementType();
  uint64_t stride = *layout.lookup(type)->stride;
  return {1, llvm::MinAlign(stride, maxSize)};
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
  // `DataLayout` aligns `vector<8xi1>` to eight bytes where LLVM takes one.
  if (getAlignment(type, layout).most > llvm::PowerOf2Ceil(member->storeSize))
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
    Alignment widest;
    int64_t end = 0;
    for (Type field : record.getBody()) {
      std::optional<int64_t> stride = getMemberStride(field, layout);
      if (!stride)
        return std::nullopt;
      Alignment alignment =
          record.isPacked() ? Alignment() : getAlignment(field, layout);
      if (!alignment.pad(end) || end + *stride > maxSize)
        return std::nullopt;
      result.fieldOffsets.push_back(end);
      end += *stride;
      widest = {std::max(widest.least, alignment.least),
                std::max(widest.most, alignment.most)};
    }
    if (!widest.pad(end))
      return std::nullopt;
    result.storeSize = end;
    // The specification may ask more of structs than their fields do.
    if (layout.isSpecified() && !getAlignment(type, layout).pad(end))
      return std::nullopt;
    result.stride = end;
    return result;
  }
};
} // namespace

void llvmir::attachTypeModels(MLIRContext *context) {
  LLVMPointerType::attachInterface<PointerLayout>(*context);
  LLVMArrayType::attachInterface<ArrayLayout>(*context);
  LLVMStructType::attachInterface<StructLayout>(*context);
}
