//===- Ops.h - FIR's ops, by name -----------------------------------------===//

#ifndef MEMSSA_LIB_MODELS_FLANG_OPS_H
#define MEMSSA_LIB_MODELS_FLANG_OPS_H

#include "Models/Common/Attach.h"
#include "Types.h"
#include "mlir/IR/Builders.h"

namespace mlir::memssa::flang {

using namespace models;

template <typename Model>
void attach(MLIRContext *context, ArrayRef<StringRef> names) {
  for (StringRef name : names)
    if (auto op = RegisteredOperationName::lookup(name, context))
      op->attachInterface<Model>();
}

template <auto Describe>
using Access = AccessModel<Describe, AnyOp>;
template <auto Describe>
using Pointer = PointerModel<Describe, AnyOp>;
template <auto Describe>
using Integer = IntegerModel<Describe, AnyOp>;
template <auto Describe>
using Flow = FlowModel<Describe, AnyOp>;

inline bool isNamed(Operation *op, StringRef name) {
  return op && op->getName().getStringRef() == name;
}

constexpr StringLiteral kSegmentSizes = "operandSegmentSizes";

/// One of the lists of operands of an op that has several.
inline OperandRange getOperandList(Operation *op, unsigned index) {
  ArrayRef<int32_t> sizes = op->getAttrOfType<DenseI32ArrayAttr>(kSegmentSizes);
  return op->getOperands().slice(llvm::sum_of(sizes.take_front(index)),
                                 sizes[index]);
}

inline Operation *create(OpBuilder &builder, Location loc, StringRef name,
                         ValueRange operands, TypeRange results = {},
                         ArrayRef<NamedAttribute> attributes = {}) {
  return builder.create(loc, builder.getStringAttr(name), operands, results,
                        attributes);
}

/// Whether `fir.convert` extends values of `type` by their sign.
inline bool isSigned(Type type) {
  return type.isSignlessIntOrIndex() && !type.isInteger(1);
}

/// `integer` before the conversions that kept its value.
Value stripConversions(Value integer);
std::optional<int64_t> getConstant(Value integer);

/// In the order of the results of `fir.box_dims`. A stride counts bytes.
enum class BoxField : uint8_t { Lower, Extent, Stride };
IntVariable getBoxVariable(Value box, uintptr_t dimension, BoxField field);

/// A step of a `fir.coordinate_of`: a constant, an operand, or both.
struct Coordinate {
  std::optional<int64_t> number;
  Value subscript;
};
SmallVector<Coordinate, 2> getCoordinates(Operation *op);

/// The tags of a load or store of `type` at `address`.
AliasTags getAliasTags(Value address, Type type);

void attachAddressModels(MLIRContext *context);
void attachCallModels(MLIRContext *context);
void attachHLFIRModels(MLIRContext *context);
void attachMemoryModels(MLIRContext *context);
void attachRegionModels(MLIRContext *context);
void attachScalarModels(MLIRContext *context);

} // namespace mlir::memssa::flang

#endif // MEMSSA_LIB_MODELS_FLANG_OPS_H
