//===- Toy.cpp - The toy dialect and its models ---------------------------===//

#include "Toy.h"

#include "mlir/IR/Builders.h"

#include "ToyDialect.cpp.inc"
#define GET_OP_CLASSES
#include "ToyOps.cpp.inc"

using namespace mlir;
using namespace mlir::memssa;
using namespace toy;

void ToyDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "ToyOps.cpp.inc"
      >();
}

/// Adds an access to `buffer[index]`, which then holds `value`.
static void addAccess(bool isWrite, OpOperand &buffer, Value index, Value value,
                      Layout &layout, Effects &effects) {
  auto strides = layout.getStrides(buffer.get());
  if (!strides) {
    // Only a write to known bytes may be called certain.
    effects.add(isWrite ? Effect::Kind::MayWrite : Effect::Kind::Read,
                Place(buffer, Extent::anywhere()));
    return;
  }
  Place element(buffer, Extent::bytes(layout.getElementSize(value.getType())),
                /*offset=*/{Term{index, strides->front()}});
  Effect &effect = isWrite ? effects.write(std::move(element))
                           : effects.read(std::move(element));
  effect.contents = Contents::Value;
  effect.value = value;
}

void GetOp::describeEffects(Layout &layout, Effects &effects) {
  addAccess(/*isWrite=*/false, getBufferMutable(), getIndex(), getValue(),
            layout, effects);
}

void SetOp::describeEffects(Layout &layout, Effects &effects) {
  addAccess(/*isWrite=*/true, getBufferMutable(), getIndex(), getValue(),
            layout, effects);
}
