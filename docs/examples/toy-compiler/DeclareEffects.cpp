//===- DeclareEffects.cpp - Effect attributes for toy.fill ----------------===//
//
// A front end can just as well emit the attributes along with the op.
//
//===----------------------------------------------------------------------===//

#include "Toy.h"
#include "memssa/Dialect/MemFX.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;

namespace {
struct DeclareEffects : PassWrapper<DeclareEffects, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DeclareEffects)

  StringRef getArgument() const override { return "toy-declare-effects"; }
  StringRef getDescription() const override {
    return "Declare that toy.fill overwrites its buffer, and does nothing else";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<memfx::MemFXDialect>();
  }

  void runOnOperation() override {
    Attribute operands =
        parseAttribute("[unit, #memfx.access<writes(view)>]", &getContext());
    Attribute nothingElse = parseAttribute("#memfx.effects<>", &getContext());
    getOperation()->walk([&](toy::FillOp fill) {
      fill->setDiscardableAttr(memfx::operandsAttrName, operands);
      fill->setDiscardableAttr(memfx::effectsAttrName, nothingElse);
    });
  }
};
} // namespace

void toy::registerDeclareEffectsPass() { PassRegistration<DeclareEffects>(); }
