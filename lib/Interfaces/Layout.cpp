//===- Layout.cpp - Sizes of types in memory ------------------------------===//

#include "memssa/Interfaces/Layout.h"

#include "memssa/Interfaces/Interfaces.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::memssa;

Layout::Layout(Operation *op) : dataLayout(DataLayout::closest(op)) {
  for (; op && !specified; op = op->getParentOp())
    if (auto module = dyn_cast<ModuleOp>(op))
      specified = static_cast<bool>(module.getDataLayoutSpec());
    else if (auto scope = dyn_cast<DataLayoutOpInterface>(op))
      specified = static_cast<bool>(scope.getDataLayoutSpec());
  if (auto order = dyn_cast_or_null<StringAttr>(dataLayout.getEndianness()))
    byteOrder = order.getValue() == "big" ? llvm::endianness::big
                                          : llvm::endianness::little;
}

const TypeLayout *Layout::add(Type type) {
  std::optional<TypeLayout> layout = compute(type);
  std::unique_ptr<TypeLayout> &slot = layouts[type];
  if (layout)
    slot = std::make_unique<TypeLayout>(std::move(*layout));
  return slot.get();
}

std::optional<TypeLayout> Layout::compute(Type type) {
  if (auto sized = dyn_cast<SizedTypeInterface>(type))
    return sized.computeLayout(*this);

  Type scalar = type;
  int64_t lanes = 1;
  if (auto vector = dyn_cast<VectorType>(type)) {
    if (vector.isScalable() || vector.getRank() > 1 ||
        vector.getNumElements() > std::numeric_limits<int32_t>::max())
      return std::nullopt;
    scalar = vector.getElementType();
    lanes = vector.getNumElements();
  }
  int64_t scalarBits = 0;
  if (scalar.isIntOrFloat())
    scalarBits = scalar.getIntOrFloatBitWidth();
  else if (const TypeLayout *lane = scalar == type ? nullptr : lookup(scalar))
    scalarBits = 8 * lane->storeSize;
  if (scalarBits == 0)
    return std::nullopt;

  // Lanes are packed: vector<8xi1> takes one byte and vector<3xf32> twelve.
  TypeLayout layout;
  layout.storeSize = llvm::divideCeilSigned(scalarBits * lanes, 8);
  uint64_t natural = llvm::PowerOf2Ceil(layout.storeSize);
  if (specified) {
    // `DataLayout` aligns an integer without an entry like the next wider one
    // that has, where LLVM has defaults: given only `i64`, `i8` would take 8.
    uint64_t alignment =
        scalar == type ? dataLayout.getTypeABIAlignment(type) : natural;
    if (alignment != 0 && alignment <= natural)
      layout.stride = llvm::alignTo(layout.storeSize, alignment);
  } else if (llvm::isPowerOf2_64(layout.storeSize)) {
    layout.stride = layout.storeSize;
  }
  return layout;
}

bool Layout::hasExactElementSize(Type elementType) {
  const TypeLayout *layout = lookup(elementType);
  return layout && layout->stride == layout->storeSize && layout->storeSize > 0;
}

int64_t Layout::getElementSize(Type elementType) {
  constexpr int64_t nominalSize = 8;
  const TypeLayout *layout = lookup(elementType);
  return layout && layout->stride > 0 ? *layout->stride : nominalSize;
}

Quantity Layout::getSize(Value memref, unsigned dimension) {
  auto type = cast<MemRefType>(memref.getType());
  if (!type.isDynamicDim(dimension))
    return type.getDimSize(dimension);
  return {1, {memref, Symbol::Kind::Size, dimension}};
}

/// The product, if it has at most one symbol and does not overflow.
static std::optional<Quantity> multiply(Quantity a, Quantity b) {
  std::optional<int64_t> factor = llvm::checkedMul(a.factor, b.factor);
  if (!factor || (a.symbol && b.symbol))
    return std::nullopt;
  return Quantity(*factor, a.symbol ? a.symbol : b.symbol);
}

std::optional<SmallVector<Quantity, 4>> Layout::getStrides(Value memref) {
  auto type = dyn_cast<MemRefType>(memref.getType());
  if (!type)
    return std::nullopt;
  bool isDense = type.getLayout().isIdentity();
  SmallVector<int64_t> stated;
  int64_t offset = 0;
  if (!isDense && failed(type.getStridesAndOffset(stated, offset)))
    return std::nullopt;

  int64_t elementSize = getElementSize(type.getElementType());
  SmallVector<Quantity, 4> strides(type.getRank());
  std::optional<Quantity> dense = Quantity(elementSize);
  for (unsigned d : llvm::reverse(llvm::seq<unsigned>(type.getRank()))) {
    std::optional<Quantity> stride;
    if (isDense)
      stride = dense;
    else if (ShapedType::isStatic(stated[d]))
      stride = multiply(stated[d], elementSize);
    strides[d] = stride.value_or(
        Quantity(elementSize, {memref, Symbol::Kind::Stride, d}));
    dense = multiply(strides[d], getSize(memref, d));
  }
  return strides;
}

Extent Layout::getViewExtent(Value memref) {
  std::optional<SmallVector<Quantity, 4>> strides = getStrides(memref);
  if (!strides)
    return Extent::anywhere();
  Extent extent = Extent::bytes(
      getElementSize(cast<MemRefType>(memref.getType()).getElementType()));
  for (auto [dimension, stride] : llvm::enumerate(*strides))
    extent.dimensions.push_back({getSize(memref, dimension), stride});
  return extent;
}
