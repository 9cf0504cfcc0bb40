//===- Integers.h - Models of integer arithmetic --------------------------===//
//
// The rules that `arith` and `index` share. Each takes an op whose operands are
// scalars, in the usual order.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_MODELS_COMMON_INTEGERS_H
#define MEMSSA_LIB_MODELS_COMMON_INTEGERS_H

#include "Sums.h"
#include "memssa/Interfaces/Interfaces.h"

namespace mlir::memssa::models {

void describeAdd(Operation *op, OpResult result, IntegerFacts &facts);
void describeSubtract(Operation *op, OpResult result, IntegerFacts &facts);
void describeMultiply(Operation *op, OpResult result, IntegerFacts &facts);
void describeShiftLeft(Operation *op, OpResult result, IntegerFacts &facts);
/// A sign extension or a truncation.
void describeSignedCast(Operation *op, OpResult result, IntegerFacts &facts);
/// A zero extension or a truncation.
void describeUnsignedCast(Operation *op, OpResult result, IntegerFacts &facts);

/// The bits of an integer, float or splat vector attribute.
std::optional<APInt> getAttributeBits(Attribute attribute);

template <typename Op>
struct ConstantModel : ScalarOpInterface::ExternalModel<ConstantModel<Op>, Op> {
  void describeInteger(Operation *op, const IntVariable &variable,
                       IntegerFacts &facts) const {
    auto integer = dyn_cast<IntegerAttr>(cast<Op>(op).getValueAttr());
    if (variable.kind != IntVariable::Kind::Integer || !integer ||
        !integer.getValue().isSignedIntN(64))
      return;
    facts.sum = {Term{integer.getValue().getSExtValue()}};
    facts.mayWrap =
        integer.getType().isIndex() && !fitsEveryIndex(integer.getInt());
    facts.mayBePoison = false;
  }
  std::optional<APInt> getResultBits(Operation *op, Layout &) const {
    return getAttributeBits(cast<Op>(op).getValueAttr());
  }
};

/// The comparison of `op`'s operands by the predicate with this name, such as
/// `slt`. Nothing if it compares lane by lane.
std::optional<Comparison> getNamedComparison(Operation *op, StringRef name);

template <auto GetPredicate, typename Op>
struct CompareModel
    : ScalarOpInterface::ExternalModel<CompareModel<GetPredicate, Op>, Op> {
  std::optional<Comparison> getComparison(Operation *op) const {
    return getNamedComparison(op,
                              stringifyEnum((cast<Op>(op).*GetPredicate)()));
  }
};

} // namespace mlir::memssa::models

#endif // MEMSSA_LIB_MODELS_COMMON_INTEGERS_H
