//===- ValueMap.h - A map from values -------------------------------------===//

#ifndef MEMSSA_SUPPORT_VALUEMAP_H
#define MEMSSA_SUPPORT_VALUEMAP_H

#include "mlir/IR/Value.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::memssa {

/// MLIR scrambles the address of a value to hash it. The plain pointer hash
/// takes fewer steps, and keeps neighbouring values in neighbouring buckets.
struct ValueAddressInfo : llvm::DenseMapInfo<Value> {
  static unsigned getHashValue(Value value) {
    return llvm::DenseMapInfo<void *>::getHashValue(value.getAsOpaquePointer());
  }
};

template <typename T, unsigned InlineBuckets = 4>
using ValueMap = llvm::SmallDenseMap<Value, T, InlineBuckets, ValueAddressInfo>;

} // namespace mlir::memssa

#endif // MEMSSA_SUPPORT_VALUEMAP_H
