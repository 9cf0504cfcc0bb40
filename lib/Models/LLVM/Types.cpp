//===- Types.cpp - Sizes of the llvm dialect's types ----------------------===//

#include "LLVMModels.h"
#include "memssa/Interfaces/Target.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/Error.h"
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

/// A specification is silent on vectors, which some targets align to less than
/// their size: on 32-bit iOS, `{i32, <2 x i32>}` has its vector at offset 4.
static bool alignsVectorsNaturally(Layout &layout) {
  llvm::Triple triple = getTargetTriple(layout.getScope());
  return triple.isX86() || triple.isAArch64();
}

/// `type` must have a stride.
static Alignment getAlignment(Type type, Layout &layout) {
  if (layout.isSpecified()) {
    const TypeLayout &known = *layout.lookup(type);
    if (known.mostAlignment)
      return {known.leastAlignment, known.mostAlignment};
    uint64_t stated = layout.getDataLayout().getTypeABIAlignment(type);
    uint64_t natural = llvm::PowerOf2Ceil(known.storeSize);
    if (isa<VectorType>(type))
      return {alignsVectorsNaturally(layout) ? stated
                                             : std::min<uint64_t>(stated, 4),
              stated};
    if (layout.hasEntry(type) ||
        (isa<LLVMPointerType>(type) &&
         layout.hasEntry(LLVMPointerType::get(type.getContext()))))
      return {stated, stated};
    // By the target, field 1 of `{i32, i64}` is at offset 4 or 8. And MLIR may
    // take the entry of `i8` for `i32`, where LLVM keeps its default.
    if (natural > 4)
      return {4, natural};
    return {stated, std::max(stated, natural)};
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

/// The bytes of a pointer into the default address space, by a layout string or
/// the triple. MLIR's default of eight is no fact: on wasm32, a store of a
/// pointer to `p` leaves `p + 4` alone.
static std::optional<int64_t> getTargetPointerSize(Operation *scope) {
  Operation *module = SymbolTable::getNearestSymbolTable(scope);
  if (auto text = module ? module->getAttrOfType<StringAttr>("llvm.data_layout")
                         : StringAttr()) {
    std::optional<llvm::DataLayout> stated =
        llvm::expectedToOptional(llvm::DataLayout::parse(text.getValue()));
    return stated ? std::optional<int64_t>(stated->getPointerSize())
                  : std::nullopt;
  }
  llvm::Triple triple = getTargetTriple(scope);
  if (triple.isX32() || triple.isABIN32() ||
      triple.getEnvironment() == llvm::Triple::GNUILP32)
    return 4;
  // These have ABIs of either width under one name.
  if (triple.getArch() == llvm::Triple::UnknownArch || triple.isMIPS64() ||
      triple.isSPIRV())
    return std::nullopt;
  return triple.getArchPointerBitWidth() / 8;
}

static std::optional<TypeLayout> layOutPointer(LLVMPointerType type,
                                               Layout &layout) {
  if (!layout.hasEntry(type) &&
      !layout.hasEntry(LLVMPointerType::get(type.getContext()))) {
    // Other address spaces are often narrower.
    std::optional<int64_t> size = getTargetPointerSize(layout.getScope());
    if (!size || type.getAddressSpace() != 0)
      return std::nullopt;
    return TypeLayout{*size, size, {}};
  }
  const DataLayout &sizes = layout.getDataLayout();
  int64_t size = sizes.getTypeSize(type).getFixedValue();
  uint64_t alignment = sizes.getTypeABIAlignment(type);
  if (size == 0 || alignment == 0)
    return std::nullopt;
  return TypeLayout{size, llvm::alignTo(size, alignment), {}};
}

static std::optional<TypeLayout> layOutArray(LLVMArrayType array,
                                             Layout &layout) {
  std::optional<int64_t> stride =
      getMemberStride(array.getElementType(), layout);
  if (!stride)
    return std::nullopt;
  std::optional<uint64_t> size =
      llvm::checkedMulUnsigned<uint64_t>(*stride, array.getNumElements());
  if (!size || *size > maxSize)
    return std::nullopt;
  Alignment element = getAlignment(array.getElementType(), layout);
  return TypeLayout{
      static_cast<int64_t>(*size), *size, {}, element.least, element.most};
}

static std::optional<TypeLayout> layOutStruct(LLVMStructType record,
                                              Layout &layout) {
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
  if (layout.isSpecified())
    if (uint64_t stated = layout.getDataLayout().getTypeABIAlignment(record);
        stated > widest.most)
      widest = {stated, stated};
  if (!widest.pad(end))
    return std::nullopt;
  result.leastAlignment = widest.least;
  result.mostAlignment = widest.most;
  result.stride = end;
  return result;
}

void llvmir::attachTypeModels(MLIRContext *context) {
  attachWith<SizeModel, layOutPointer, LLVMPointerType>(context);
  attachWith<SizeModel, layOutArray, LLVMArrayType>(context);
  attachWith<SizeModel, layOutStruct, LLVMStructType>(context);
}
