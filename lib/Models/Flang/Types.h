//===- Types.h - What FIR's types hold ------------------------------------===//
//
// `fir-opt` exports none of Flang's classes, so a plugin knows a type only by
// its name, the types nested in it, and how it prints.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_MODELS_FLANG_TYPES_H
#define MEMSSA_LIB_MODELS_FLANG_TYPES_H

#include "memssa/Interfaces/Layout.h"

namespace mlir::memssa::flang {

struct TypeInfo {
  enum class Kind : uint8_t {
    /// An integer, a real, a complex number or a logical.
    Number,
    /// The address of an `element`.
    Address,
    /// A descriptor, which counts as the address of its first element.
    Box,
    /// A procedure's character argument: an address and a length.
    String,
    Array,
    /// A derived type or a tuple.
    Record,
    Other,
  };
  /// What a `Box` describes.
  enum class Attribute : uint8_t { None, Allocatable, Pointer };

  bool isAddressOrBox() const {
    return kind == Kind::Address || kind == Kind::Box;
  }

  Kind kind = Kind::Other;
  Attribute attribute = Attribute::None;
  bool isVolatile = false;
  /// What an address, a box or an array holds. Null for `!llvm.ptr`.
  Type element;
  /// The extents of an array, fastest first. Empty if its rank is unknown.
  SmallVector<int64_t, 2> shape;
  /// The parts of a record or a complex number, with their offsets if it has a
  /// size.
  SmallVector<Type, 0> fields;
  SmallVector<int64_t, 0> offsets;

  /// With padding, if every scalar is aligned to its size and an address takes
  /// eight bytes. Ask `getSize`, which knows whether that is so.
  std::optional<int64_t> naturalSize;
  int64_t naturalAlignment = 1;
  bool dependsOnTarget = false;
};

/// Gives the FIR dialect the cache behind `getInfo`.
void addTypeCache(Dialect *dialect);

/// FIR must be loaded. The result lasts as long as the context and the thread.
const TypeInfo &getInfo(Type type);

/// The distance between array elements of `type`, if it is known.
std::optional<int64_t> getSize(Type type, Layout &layout);

/// `type` without the addresses, boxes and arrays around it.
Type getScalarType(Type type);

} // namespace mlir::memssa::flang

#endif // MEMSSA_LIB_MODELS_FLANG_TYPES_H
