//===- Integers.cpp - Models of integer arithmetic ------------------------===//

#include "Integers.h"

#include "Sums.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

static unsigned getMinWidth(Type type) {
  return type.isIndex() ? minIndexWidth : type.getIntOrFloatBitWidth();
}

static unsigned getMaxWidth(Type type) {
  return type.isIndex() ? maxIndexWidth : type.getIntOrFloatBitWidth();
}

/// The value of an operand, if it is a constant that no lowering truncates.
static std::optional<int64_t> getConstantOperand(Operation *op,
                                                 unsigned index) {
  Value operand = op->getOperand(index);
  APInt bits;
  if (!matchPattern(operand, m_ConstantInt(&bits)) ||
      !bits.isSignedIntN(getMinWidth(operand.getType())))
    return std::nullopt;
  return bits.trySExtValue();
}

static void setSum(Operation *op, Sum sum, IntegerFacts &facts) {
  auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  facts.sum = std::move(sum);
  facts.mayWrap = !flags || !flags.hasNoSignedWrap();
  facts.mayBePoison =
      flags && (flags.hasNoSignedWrap() || flags.hasNoUnsignedWrap());
}

void models::describeAdd(Operation *op, OpResult, IntegerFacts &facts) {
  setSum(op, {Term{op->getOperand(0)}, Term{op->getOperand(1)}}, facts);
}

void models::describeSubtract(Operation *op, OpResult, IntegerFacts &facts) {
  setSum(op, {Term{op->getOperand(0)}, Term{op->getOperand(1), -1}}, facts);
}

void models::describeMultiply(Operation *op, OpResult, IntegerFacts &facts) {
  setSum(op, {Term{op->getOperand(0), op->getOperand(1)}}, facts);
}

void models::describeShiftLeft(Operation *op, OpResult result,
                               IntegerFacts &facts) {
  std::optional<int64_t> amount = getConstantOperand(op, 1);
  int64_t limit = std::min(getMinWidth(result.getType()), 63u);
  if (amount && *amount >= 0 && *amount < limit)
    setSum(op, {Term{op->getOperand(0), int64_t(1) << *amount}}, facts);
}

void models::describeSignedCast(Operation *op, OpResult result,
                                IntegerFacts &facts) {
  Value source = op->getOperand(0);
  setSum(op, {Term{source}}, facts);
  if (getMaxWidth(source.getType()) <= getMinWidth(result.getType()))
    facts.mayWrap = false;
}

void models::describeUnsignedCast(Operation *op, OpResult result,
                                  IntegerFacts &facts) {
  Type source = op->getOperand(0).getType();
  unsigned width = getMaxWidth(source);
  if (getMinWidth(source) >= getMaxWidth(result.getType())) {
    setSum(op, {Term{op->getOperand(0)}}, facts);
  } else if (width < std::min(getMinWidth(result.getType()), 64u)) {
    facts.min = 0;
    facts.max = llvm::maxUIntN(width);
  }
}

static std::optional<APInt> getScalarBits(Attribute attribute) {
  if (auto integer = dyn_cast<IntegerAttr>(attribute))
    return integer.getValue();
  if (auto number = dyn_cast<FloatAttr>(attribute))
    return number.getValue().bitcastToAPInt();
  return std::nullopt;
}

std::optional<APInt> models::getAttributeBits(Attribute attribute) {
  auto splat = dyn_cast<SplatElementsAttr>(attribute);
  if (!splat)
    return getScalarBits(attribute);
  auto type = dyn_cast<VectorType>(splat.getType());
  if (!type || type.isScalable() || !type.getElementType().isIntOrFloat())
    return std::nullopt;
  std::optional<APInt> lane = getScalarBits(splat.getSplatValue<Attribute>());
  // A splat is short to write, but its bits need not be.
  constexpr int64_t maxLanes = 1024;
  if (!lane || lane->getBitWidth() < 8 ||
      !llvm::isPowerOf2_32(lane->getBitWidth()) ||
      type.getNumElements() > maxLanes / (lane->getBitWidth() / 8))
    return std::nullopt;
  return APInt::getSplat(lane->getBitWidth() * type.getNumElements(), *lane);
}

std::optional<Comparison> models::getNamedComparison(Operation *op,
                                                     StringRef name) {
  using Predicate = Comparison::Predicate;
  Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  if (!isa<IntegerType>(op->getResult(0).getType()))
    return std::nullopt;
  return llvm::StringSwitch<std::optional<Comparison>>(name)
      .Case("eq", Comparison{Predicate::Equal, lhs, rhs})
      .Case("ne", Comparison{Predicate::NotEqual, lhs, rhs})
      .Case("slt", Comparison{Predicate::SignedLess, lhs, rhs})
      .Case("sle", Comparison{Predicate::SignedLessOrEqual, lhs, rhs})
      .Case("sgt", Comparison{Predicate::SignedLess, rhs, lhs})
      .Case("sge", Comparison{Predicate::SignedLessOrEqual, rhs, lhs})
      .Case("ult", Comparison{Predicate::UnsignedLess, lhs, rhs})
      .Case("ule", Comparison{Predicate::UnsignedLessOrEqual, lhs, rhs})
      .Case("ugt", Comparison{Predicate::UnsignedLess, rhs, lhs})
      .Case("uge", Comparison{Predicate::UnsignedLessOrEqual, rhs, lhs})
      .Default(std::nullopt);
}
