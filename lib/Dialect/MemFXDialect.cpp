//===- MemFXDialect.cpp - The memfx dialect and its type ------------------===//

#include "memssa/Dialect/DeclaredEffects.h"
#include "memssa/Dialect/MemFX.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::memfx;

#include "memssa/Dialect/MemFXDialect.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "memssa/Dialect/MemFXTypes.cpp.inc"

namespace {
struct MemFXInliner : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *call, Operation *callable,
                       bool) const override {
    // The inlined writes of a pinned call would not be pinned.
    auto function = dyn_cast<func::FuncOp>(callable);
    return function && !function.getNoInline() && !memssa::isPinned(call);
  }
  bool isLegalToInline(Operation *, Region *, bool,
                       IRMapping &) const override {
    return true;
  }
};
} // namespace

void MemFXDialect::initialize() {
  addTypes<PointerType>();
  addOperations<
#define GET_OP_LIST
#include "memssa/Dialect/MemFXOps.cpp.inc"
      >();
  registerAttributes();
  registerBytecodeInterface();
  addInterfaces<MemFXInliner>();
}

LogicalResult MemFXDialect::verifyOperationAttribute(Operation *op,
                                                     NamedAttribute) {
  // This hook runs before the op's own verifier, and only a valid op can be
  // asked for its signature.
  if (isa<FunctionOpInterface, CallOpInterface>(op) &&
      failed(op->getName().verifyInvariants(op)))
    return failure();
  return memssa::verifyDeclaredEffects(op);
}

LogicalResult MemFXDialect::verifyRegionArgAttribute(Operation *op, unsigned,
                                                     unsigned index,
                                                     NamedAttribute) {
  // All arguments are checked at once, when the first with our attributes is.
  if (auto function = dyn_cast<FunctionOpInterface>(op))
    for (unsigned earlier : llvm::reverse(llvm::seq(index)))
      if (llvm::any_of(function.getArgAttrs(earlier), isMemFXAttr))
        return success();
  return memssa::verifyDeclaredEffects(op);
}

LogicalResult MemFXDialect::verifyRegionResultAttribute(Operation *op, unsigned,
                                                        unsigned,
                                                        NamedAttribute) {
  return memssa::verifyDeclaredEffects(op);
}

llvm::TypeSize PointerType::getTypeSizeInBits(const DataLayout &layout,
                                              DataLayoutEntryListRef) const {
  return layout.getTypeSizeInBits(LLVM::LLVMPointerType::get(getContext()));
}

uint64_t PointerType::getABIAlignment(const DataLayout &layout,
                                      DataLayoutEntryListRef) const {
  return layout.getTypeABIAlignment(LLVM::LLVMPointerType::get(getContext()));
}

std::optional<memssa::TypeLayout>
PointerType::computeLayout(memssa::Layout &layout) const {
  const memssa::TypeLayout *lowered =
      layout.lookup(LLVM::LLVMPointerType::get(getContext()));
  return lowered ? std::optional(*lowered) : std::nullopt;
}

bool memfx::isStorable(Type type) {
  if (auto vector = dyn_cast<VectorType>(type)) {
    if (vector.getRank() != 1 || vector.isScalable() ||
        vector.getNumElements() > std::numeric_limits<int32_t>::max())
      return false;
    type = vector.getElementType();
  } else if (isa<PointerType>(type)) {
    return true;
  }
  if (type.isSignlessInteger())
    return type.getIntOrFloatBitWidth() > 0;
  return isa<FloatType>(type) && LLVM::isCompatibleFloatingPointType(type);
}
