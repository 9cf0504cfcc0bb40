//===- MemFXOps.cpp - Syntax, verifiers and folders of the ops ------------===//

#include "memssa/Dialect/DeclaredEffects.h"
#include "memssa/Dialect/MemFX.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::memfx;

//===----------------------------------------------------------------------===//
// Syntax
//===----------------------------------------------------------------------===//

/// Parses `16`, `%n` or `%n * 4`.
static ParseResult
parseBytes(OpAsmParser &parser,
           std::optional<OpAsmParser::UnresolvedOperand> &count,
           IntegerAttr &bytes) {
  OpAsmParser::UnresolvedOperand operand;
  OptionalParseResult hasCount = parser.parseOptionalOperand(operand);
  if (hasCount.has_value()) {
    if (failed(*hasCount))
      return failure();
    count = operand;
  }
  int64_t number = 1;
  if ((!count || succeeded(parser.parseOptionalStar())) &&
      parser.parseInteger(number))
    return failure();
  bytes = parser.getBuilder().getI64IntegerAttr(number);
  return success();
}

static void printBytes(OpAsmPrinter &printer, Operation *, Value count,
                       IntegerAttr bytes) {
  if (!count)
    printer << bytes.getInt();
  else if (bytes.getInt() == 1)
    printer << count;
  else
    printer << count << " * " << bytes.getInt();
}

/// The dictionaries as an array, or null if all are empty.
static ArrayAttr pack(Builder &builder, ArrayRef<DictionaryAttr> dictionaries) {
  if (llvm::all_of(dictionaries,
                   [](DictionaryAttr d) { return !d || d.empty(); }))
    return {};
  SmallVector<Attribute> entries;
  for (DictionaryAttr dictionary : dictionaries)
    entries.push_back(dictionary ? dictionary : builder.getDictionaryAttr({}));
  return builder.getArrayAttr(entries);
}

static ParseResult parseCallSignature(OpAsmParser &parser,
                                      SmallVectorImpl<Type> &argumentTypes,
                                      ArrayAttr &argumentAttrs,
                                      SmallVectorImpl<Type> &resultTypes,
                                      ArrayAttr &resultAttrs) {
  SmallVector<DictionaryAttr> ofArguments, ofResults;
  if (call_interface_impl::parseFunctionSignature(
          parser, argumentTypes, ofArguments, resultTypes, ofResults))
    return failure();
  argumentAttrs = pack(parser.getBuilder(), ofArguments);
  resultAttrs = pack(parser.getBuilder(), ofResults);
  return success();
}

static void printCallSignature(OpAsmPrinter &printer, Operation *,
                               TypeRange argumentTypes, ArrayAttr argumentAttrs,
                               TypeRange resultTypes, ArrayAttr resultAttrs) {
  call_interface_impl::printFunctionSignature(
      printer, argumentTypes, argumentAttrs, false, resultTypes, resultAttrs);
}

#define GET_OP_CLASSES
#include "memssa/Dialect/MemFXOps.cpp.inc"

//===----------------------------------------------------------------------===//
// Verifiers
//===----------------------------------------------------------------------===//

bool GlobalOp::isDeclaration() { return getExternal(); }

LogicalResult GlobalOp::verify() {
  if (!getInitAttr())
    return success();
  if (getExternal())
    return emitOpError("is external, so it cannot have an initial value");
  auto elements = dyn_cast<DenseIntOrFPElementsAttr>(getInitAttr());
  Type type = elements ? elements.getElementType() : Type();
  if (!type || !isStorable(type) ||
      !llvm::is_contained({8u, 16u, 32u, 64u}, type.getIntOrFloatBitWidth()))
    return emitOpError("needs an initial value of dense signless integers or "
                       "floats with 8, 16, 32 or 64 bits");
  uint64_t elementSize = type.getIntOrFloatBitWidth() / 8;
  if (getBytes() % elementSize != 0 ||
      getBytes() / elementSize != uint64_t(elements.getNumElements()))
    return emitOpError("has ")
           << getBytes() << " bytes, but its initial value has "
           << elements.getNumElements() << " elements of " << elementSize;
  return success();
}

LogicalResult AddressOfOp::verifySymbolUses(SymbolTableCollection &symbols) {
  if (!symbols.lookupNearestSymbolFrom<GlobalOp>(*this, getGlobalAttr()))
    return emitOpError() << getGlobalAttr() << " is not a 'memfx.global'";
  return success();
}

LogicalResult ToMemRefOp::verify() {
  size_t wanted = cast<MemRefType>(getType()).getNumDynamicDims();
  if (getSizes().size() != wanted)
    return emitOpError("has ") << getSizes().size() << " sizes for " << wanted
                               << " dynamic dimensions";
  return success();
}

/// `wrongHalf` is the ordering that only the opposite access can have.
template <typename Op>
static LogicalResult verifyAtomic(Op op, Ordering wrongHalf) {
  std::optional<Ordering> ordering = op.getOrdering();
  if (!ordering)
    return success();
  if (ordering == wrongHalf || ordering == Ordering::AcquireRelease)
    return op.emitOpError("cannot have the ordering '")
           << stringifyOrdering(*ordering) << "'";
  Type type = op.getValue().getType();
  uint64_t bits =
      isa<VectorType>(type)
          ? 0
          : DataLayout::closest(op).getTypeSizeInBits(type).getFixedValue();
  if (bits < 8 || !llvm::isPowerOf2_64(bits))
    return op.emitOpError("is atomic, so it needs a scalar whose size is a "
                          "power of two bytes, not ")
           << type;
  if (op.getAlignment().value_or(0) < bits / 8)
    return op.emitOpError("is atomic, so it needs 'align ")
           << bits / 8 << "' or more";
  return success();
}

LogicalResult LoadOp::verify() {
  return verifyAtomic(*this, Ordering::Release);
}

LogicalResult StoreOp::verify() {
  return verifyAtomic(*this, Ordering::Acquire);
}

LogicalResult FenceOp::verify() {
  if (getOrdering() < Ordering::Acquire)
    return emitOpError("cannot have the ordering '")
           << stringifyOrdering(getOrdering()) << "'";
  return success();
}

LogicalResult CallOp::verify() {
  if (getArgAttrsAttr() && getArgAttrsAttr().size() != getNumOperands())
    return emitOpError("needs one entry of 'arg_attrs' for each argument");
  if (getResAttrsAttr() && getResAttrsAttr().size() != getNumResults())
    return emitOpError("needs one entry of 'res_attrs' for each result");
  return memssa::verifyDeclaredEffects(*this);
}

LogicalResult CallOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto callee = symbols.lookupNearestSymbolFrom<FunctionOpInterface>(
      *this, getCalleeAttr());
  if (!callee ||
      !llvm::is_contained<StringRef>({"func.func", "llvm.func"},
                                     callee->getName().getStringRef()))
    return emitOpError() << getCalleeAttr()
                         << " is not a 'func.func' or an 'llvm.func'";
  Type type = callee.getFunctionType();
  if (auto c = dyn_cast<LLVM::LLVMFunctionType>(type); c && c.isVarArg())
    return emitOpError("cannot call the variadic ") << getCalleeAttr();
  if (!llvm::equal(callee.getArgumentTypes(), getOperandTypes()) ||
      !llvm::equal(callee.getResultTypes(), getResultTypes()))
    return emitOpError("does not match the type of ")
           << getCalleeAttr() << ", which is " << type;
  return success();
}

CallInterfaceCallable CallOp::getCallableForCallee() { return getCalleeAttr(); }

void CallOp::setCalleeFromCallable(CallInterfaceCallable callee) {
  setCalleeAttr(cast<FlatSymbolRefAttr>(cast<SymbolRefAttr>(callee)));
}

OperandRange CallOp::getArgOperands() { return getArguments(); }

MutableOperandRange CallOp::getArgOperandsMutable() {
  return getArgumentsMutable();
}

//===----------------------------------------------------------------------===//
// Folders
//===----------------------------------------------------------------------===//

/// Multiplies a constant count into the bytes.
template <typename Op>
static LogicalResult foldCount(Op op, Attribute count) {
  auto constant = dyn_cast_or_null<IntegerAttr>(count);
  // The attribute would be left with an entry too many.
  if (!constant || op->getDiscardableAttr(operandsAttrName))
    return failure();
  std::optional<int64_t> bytes =
      llvm::checkedMul<int64_t>(constant.getInt(), op.getBytes());
  // A negative size is undefined only if it runs; as a constant it is invalid.
  if (!bytes || (*bytes < 0 && !std::is_same_v<Op, OffsetOp>))
    return failure();
  op.getCountMutable().clear();
  op.setBytes(*bytes);
  return success();
}

OpFoldResult AllocaOp::fold(FoldAdaptor adaptor) {
  return succeeded(foldCount(*this, adaptor.getCount())) ? getResult()
                                                         : Value();
}

OpFoldResult AllocOp::fold(FoldAdaptor adaptor) {
  return succeeded(foldCount(*this, adaptor.getCount())) ? getResult()
                                                         : Value();
}

LogicalResult FillOp::fold(FoldAdaptor adaptor,
                           SmallVectorImpl<OpFoldResult> &) {
  return foldCount(*this, adaptor.getCount());
}

LogicalResult CopyOp::fold(FoldAdaptor adaptor,
                           SmallVectorImpl<OpFoldResult> &) {
  return foldCount(*this, adaptor.getCount());
}

OpFoldResult OffsetOp::fold(FoldAdaptor adaptor) {
  // In a graph region an op may be its own base, and would fold for ever.
  if (getBase() == getResult())
    return {};
  bool hasChanged = succeeded(foldCount(*this, adaptor.getCount()));
  if (getBytes() == 0)
    return getBase();
  auto inner = getBase().getDefiningOp<OffsetOp>();
  if (inner && inner.getBase() != inner.getResult() && !getCount() &&
      !inner.getCount()) {
    if (auto sum = llvm::checkedAdd<int64_t>(getBytes(), inner.getBytes())) {
      getBaseMutable().assign(inner.getBase());
      setBytes(*sum);
      hasChanged = true;
    }
  }
  return hasChanged ? getResult() : Value();
}

/// The pointer that `Inverse` turned into `value`, or null.
template <typename Inverse>
static Value getSourceOf(Value value) {
  auto inverse = value.getDefiningOp<Inverse>();
  return inverse ? inverse.getSource() : Value();
}

OpFoldResult FromMemRefOp::fold(FoldAdaptor) {
  return getSourceOf<ToMemRefOp>(getSource());
}

OpFoldResult FromLLVMOp::fold(FoldAdaptor) {
  return getSourceOf<ToLLVMOp>(getSource());
}

OpFoldResult ToLLVMOp::fold(FoldAdaptor) {
  return getSourceOf<FromLLVMOp>(getSource());
}

template <typename Op>
static LogicalResult eraseIf(bool changesNothing, Op op,
                             PatternRewriter &rewriter) {
  if (!changesNothing || op.getIsVolatile() || memssa::isPinned(op))
    return failure();
  rewriter.eraseOp(op);
  return success();
}

LogicalResult FillOp::canonicalize(FillOp op, PatternRewriter &rewriter) {
  return eraseIf(op.getBytes() == 0, op, rewriter);
}

LogicalResult CopyOp::canonicalize(CopyOp op, PatternRewriter &rewriter) {
  return eraseIf(op.getBytes() == 0 || op.getSource() == op.getTarget(), op,
                 rewriter);
}
