//===- Accelerators.cpp - Dialects whose effects say too little -----------===//
//
// The dialects of devices and communication declare effects that leave out
// barriers, asynchrony and what is reached through a descriptor:
// `nvgpu.tma.async.load` declares no read of its source, and
// `shard.update_halo`, which writes a memref, is pure.
//
//===----------------------------------------------------------------------===//

#include "Attach.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace mlir::memssa;

namespace {
/// Trusts an op only if it merely computes with values.
struct DistrustModel : AccessOpInterface::FallbackModel<DistrustModel> {
  void describeEffects(Operation *op, Layout &, Effects &effects) const {
    if (op->getNumRegions() != 0 || !isMemoryEffectFree(op) ||
        llvm::any_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>))
      effects.setUnknown();
  }
};

/// Goes by name, so that the dialect's headers need not be compiled.
class DistrustExtension : public DialectExtensionBase {
public:
  explicit DistrustExtension(StringRef dialect)
      : DialectExtensionBase(dialect) {}

  void apply(MLIRContext *, MutableArrayRef<Dialect *> dialects) const final {
    models::distrustEffects(dialects.front());
  }
  std::unique_ptr<DialectExtensionBase> clone() const final {
    return std::make_unique<DistrustExtension>(*this);
  }
};
} // namespace

void models::distrustEffects(Dialect *dialect) {
  for (RegisteredOperationName name : getOps(dialect))
    if (!name.hasInterface<AccessOpInterface>())
      name.attachInterface<DistrustModel>();
}

void models::registerAcceleratorModels(DialectRegistry &registry) {
  // The address of each name identifies its extension.
  static constexpr StringLiteral dialects[] = {
      "acc", "amdgpu", "nvgpu", "rocdl", "shard", "xegpu", "xevm"};
  for (const StringLiteral &dialect : dialects)
    registry.addExtension(TypeID::getFromOpaquePointer(&dialect),
                          std::make_unique<DistrustExtension>(dialect));
}
