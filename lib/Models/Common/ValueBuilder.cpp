//===- ValueBuilder.cpp - Build accesses and their values -----------------===//

#include "ValueBuilder.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::memssa;

TypedAttr models::getConstantAttr(Type type, const APInt &bits) {
  Type scalar = getElementTypeOrSelf(type);
  auto vector = dyn_cast<VectorType>(type);
  if (scalar != type && (!vector || vector.isScalable()))
    return {};
  if (bits.isZero() && scalar.isSignlessIntOrIndex())
    return Builder(type.getContext()).getZeroAttr(type);
  if (!isWholeBytes(scalar))
    return {};
  unsigned width = scalar.getIntOrFloatBitWidth();
  if (bits.getBitWidth() != width * (vector ? vector.getNumElements() : 1) ||
      !bits.isSplat(width))
    return {};

  APInt lane = bits.trunc(width);
  TypedAttr value;
  if (auto real = dyn_cast<FloatType>(scalar))
    value = FloatAttr::get(real, APFloat(real.getFloatSemantics(), lane));
  else
    value = IntegerAttr::get(scalar, lane);
  return vector ? cast<TypedAttr>(DenseElementsAttr::get(vector, value))
                : value;
}
