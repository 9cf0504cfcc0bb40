//===- Flang.cpp - Models of FIR and HLFIR --------------------------------===//

#include "Flang.h"

#include "Ops.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace mlir::memssa;
using namespace mlir::memssa::flang;

/// An effect cannot name what is reached through a descriptor or a component,
/// so those that Flang declares are not relied on.
static void distrust(Operation *op, Layout &, Effects &effects) {
  auto leadsToMemory = [](Type type) { return getInfo(type).isAddressOrBox(); };
  if (op->getNumRegions() != 0 || !isMemoryEffectFree(op) ||
      llvm::any_of(op->getOperandTypes(), leadsToMemory))
    effects.setUnknown();
}

/// An op that declares no effects is unknown already.
static void distrustUnmodelledOps(Dialect *dialect) {
  for (RegisteredOperationName name : getOps(dialect))
    if ((name.hasInterface<MemoryEffectOpInterface>() ||
         name.hasTrait<OpTrait::HasRecursiveMemoryEffects>()) &&
        !name.hasInterface<AccessOpInterface>() &&
        !name.hasInterface<PointerOpInterface>() &&
        !name.hasInterface<ScalarOpInterface>() &&
        !name.hasInterface<RegionFlowOpInterface>() &&
        !name.hasTrait<OpTrait::IsTerminator>())
      name.attachInterface<Access<distrust>>();
}

namespace {
/// Models one of Flang's dialects.
class FlangExtension : public DialectExtensionBase {
public:
  explicit FlangExtension(StringRef dialect)
      : DialectExtensionBase({dialect, "fir"}) {}

  void apply(MLIRContext *context,
             MutableArrayRef<Dialect *> dialects) const final {
    Dialect *dialect = dialects.front();
    if (dialect->getNamespace() == "fir") {
      addTypeCache(dialect);
      attachAddressModels(context);
      attachCallModels(context);
      attachMemoryModels(context);
      attachRegionModels(context);
      attachScalarModels(context);
    } else if (dialect->getNamespace() == "hlfir") {
      attachHLFIRModels(context);
    }
    distrustUnmodelledOps(dialect);
  }
  std::unique_ptr<DialectExtensionBase> clone() const final {
    return std::make_unique<FlangExtension>(*this);
  }
};
} // namespace

void flang::registerFlangModels(DialectRegistry &registry) {
  // The address of each name identifies its extension.
  static constexpr StringLiteral dialects[] = {"fir", "hlfir", "fircg", "cuf",
                                               "mif"};
  for (const StringLiteral &dialect : dialects)
    registry.addExtension(TypeID::getFromOpaquePointer(&dialect),
                          std::make_unique<FlangExtension>(dialect));
}

bool flang::isDescriptor(Type type) {
  return type.getDialect().getNamespace() == "fir" &&
         getInfo(type).kind == TypeInfo::Kind::Box;
}

bool flang::hasKindMap(FunctionOpInterface function) {
  for (Operation *op = function->getParentOp(); op; op = op->getParentOp())
    if (auto map = op->getAttrOfType<StringAttr>("fir.kindmap"))
      return !map.empty();
  return false;
}
