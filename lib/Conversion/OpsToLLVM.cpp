//===- OpsToLLVM.cpp - Lower the memfx ops --------------------------------===//

#include "memssa/Conversion/MemFXToLLVM.h"
#include "memssa/Dialect/DeclaredEffects.h"
#include "memssa/Dialect/MemFX.h"
#include "memssa/Interfaces/Target.h"
#include "mlir/Conversion/LLVMCommon/Pattern.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/FunctionCallUtils.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::memfx;

namespace {
/// What the lowering of one op works with.
struct Lowering {
  Type getPointerType() const {
    return LLVM::LLVMPointerType::get(rewriter.getContext());
  }

  Value createConstant(Type type, int64_t value) const {
    return LLVM::ConstantOp::create(
        rewriter, loc, type,
        APInt(64, value).sextOrTrunc(type.getIntOrFloatBitWidth()));
  }

  Value createIndex(int64_t value) const {
    return createConstant(converter.getIndexType(), value);
  }

  /// The size or offset of an op.
  template <typename Adaptor>
  Value createBytes(Adaptor adaptor) const {
    if (!adaptor.getCount())
      return createIndex(adaptor.getBytes());
    if (adaptor.getBytes() == 1)
      return adaptor.getCount();
    return LLVM::MulOp::create(rewriter, loc, adaptor.getCount(),
                               createIndex(adaptor.getBytes()));
  }

  void createZeroFill(Value pointer, Value size) const {
    LLVM::MemsetOp::create(rewriter, loc, pointer,
                           createConstant(rewriter.getI8Type(), 0), size,
                           /*isVolatile=*/false);
  }

  Operation *findSymbol(StringAttr name) const {
    return symbols ? symbols->lookupNearestSymbolFrom(root, name)
                   : SymbolTable::lookupNearestSymbolFrom(root, name);
  }

  /// Calls a function of the C library. Null after an error.
  LLVM::CallOp callLibrary(StringRef name, ValueRange arguments,
                           Type result) const {
    Operation *table = SymbolTable::getNearestSymbolTable(root);
    Operation *existing = findSymbol(rewriter.getStringAttr(name));
    if (!table || (existing && !isa<LLVM::LLVMFuncOp>(existing))) {
      root->emitOpError("lowers to a call of @")
          << name << ", which must be an 'llvm.func' if it is declared";
      return {};
    }
    FailureOr<LLVM::LLVMFuncOp> function = LLVM::lookupOrCreateFn(
        rewriter, table, name, llvm::to_vector(arguments.getTypes()), result,
        /*isVarArg=*/false, /*isReserved=*/true, symbols);
    if (failed(function))
      return {};
    return LLVM::CallOp::create(rewriter, loc, *function, arguments);
  }

  template <typename NewOp, typename... Args>
  LogicalResult replaceWithNew(Args &&...args) const {
    rewriter.replaceOpWithNewOp<NewOp>(root, std::forward<Args>(args)...);
    return success();
  }

  LogicalResult replaceWith(Value value) const {
    rewriter.replaceOp(root, value);
    return success();
  }

  Operation *root;
  Location loc;
  ConversionPatternRewriter &rewriter;
  const LLVMTypeConverter &converter;
  SymbolTableCollection *symbols;
};
} // namespace

//===----------------------------------------------------------------------===//
// Objects
//===----------------------------------------------------------------------===//

static LogicalResult lower(AllocaOp op, AllocaOpAdaptor adaptor, Lowering &l) {
  Value size = l.createBytes(adaptor);
  Value pointer = LLVM::AllocaOp::create(
      l.rewriter, l.loc, l.getPointerType(), l.rewriter.getI8Type(), size,
      op.getAlignment().value_or(defaultAlignment));
  if (op.getZeroed())
    l.createZeroFill(pointer, size);
  return l.replaceWith(pointer);
}

static LLVM::CallOp callAlignedAlloc(AllocOp op, Value size, Lowering &l) {
  // `aligned_alloc` may refuse an alignment below that of a pointer, and a size
  // that is no multiple of the alignment.
  int64_t alignment = std::max(*op.getAlignment(), defaultAlignment);
  Value padded = LLVM::AddOp::create(l.rewriter, l.loc, size,
                                     l.createIndex(alignment - 1));
  Value rounded =
      LLVM::AndOp::create(l.rewriter, l.loc, padded, l.createIndex(-alignment));
  return l.callLibrary("aligned_alloc", {l.createIndex(alignment), rounded},
                       l.getPointerType());
}

static LogicalResult lower(AllocOp op, AllocOpAdaptor adaptor, Lowering &l) {
  Value size = l.createBytes(adaptor);
  bool usesCalloc =
      op.getZeroed() && !op.getAlignment() && !memssa::mayRunOnDevice(op);
  LLVM::CallOp call;
  if (op.getAlignment())
    call = callAlignedAlloc(op, size, l);
  else if (usesCalloc)
    call =
        l.callLibrary("calloc", {l.createIndex(1), size}, l.getPointerType());
  else
    call = l.callLibrary("malloc", size, l.getPointerType());
  if (!call)
    return failure();

  Value pointer = call.getResult();
  if (op.getZeroed() && !usesCalloc) {
    Value null = LLVM::ZeroOp::create(l.rewriter, l.loc, l.getPointerType());
    Value hasFailed = LLVM::ICmpOp::create(
        l.rewriter, l.loc, LLVM::ICmpPredicate::eq, pointer, null);
    l.createZeroFill(pointer,
                     LLVM::SelectOp::create(l.rewriter, l.loc, hasFailed,
                                            l.createIndex(0), size));
  }
  return l.replaceWith(pointer);
}

static LogicalResult lower(FreeOp op, FreeOpAdaptor adaptor, Lowering &l) {
  if (!l.callLibrary("free", adaptor.getPointer(),
                     LLVM::LLVMVoidType::get(op.getContext())))
    return failure();
  l.rewriter.eraseOp(op);
  return success();
}

static LogicalResult lower(GlobalOp op, GlobalOpAdaptor, Lowering &l) {
  Type type = LLVM::LLVMArrayType::get(l.rewriter.getI8Type(), op.getBytes());
  auto init = cast_or_null<DenseElementsAttr>(op.getInitAttr());
  if (init) {
    type =
        LLVM::LLVMArrayType::get(init.getElementType(), init.getNumElements());
    init = init.reshape(
        RankedTensorType::get(init.getNumElements(), init.getElementType()));
  }
  bool isDefined = !op.getExternal();
  auto global = LLVM::GlobalOp::create(
      l.rewriter, l.loc, type, op.getConstant(),
      isDefined && op.isPrivate() ? LLVM::Linkage::Internal
                                  : LLVM::Linkage::External,
      op.getSymName(), init,
      op.getAlignment().value_or(isDefined ? defaultAlignment : 1));
  if (isDefined && !init) {
    l.rewriter.createBlock(&global.getInitializerRegion());
    Value zero = LLVM::ZeroOp::create(l.rewriter, l.loc, type);
    LLVM::ReturnOp::create(l.rewriter, l.loc, zero);
  }
  l.rewriter.eraseOp(op);
  return success();
}

//===----------------------------------------------------------------------===//
// Pointers
//===----------------------------------------------------------------------===//

static LogicalResult lower(AddressOfOp op, AddressOfOpAdaptor, Lowering &l) {
  return l.replaceWithNew<LLVM::AddressOfOp>(l.getPointerType(),
                                             op.getGlobal());
}

static LogicalResult lower(NullOp, NullOpAdaptor, Lowering &l) {
  return l.replaceWithNew<LLVM::ZeroOp>(l.getPointerType());
}

static LogicalResult lower(OffsetOp, OffsetOpAdaptor adaptor, Lowering &l) {
  // Not `inbounds`: the result may lie outside the object.
  return l.replaceWithNew<LLVM::GEPOp>(
      l.getPointerType(), l.rewriter.getI8Type(), adaptor.getBase(),
      ValueRange(l.createBytes(adaptor)));
}

static LogicalResult lower(FromMemRefOp op, FromMemRefOpAdaptor adaptor,
                           Lowering &l) {
  return l.replaceWith(
      MemRefDescriptor(adaptor.getSource())
          .bufferPtr(l.rewriter, l.loc, l.converter,
                     cast<MemRefType>(op.getSource().getType())));
}

static LogicalResult lower(ToMemRefOp op, ToMemRefOpAdaptor adaptor,
                           Lowering &l) {
  auto type = cast<MemRefType>(op.getType());
  Type descriptorType = l.converter.convertType(type);
  if (!descriptorType)
    return l.rewriter.notifyMatchFailure(op, "the memref has no LLVM type");
  auto descriptor = MemRefDescriptor::poison(l.rewriter, l.loc, descriptorType);
  descriptor.setAllocatedPtr(l.rewriter, l.loc, adaptor.getSource());
  descriptor.setAlignedPtr(l.rewriter, l.loc, adaptor.getSource());
  descriptor.setConstantOffset(l.rewriter, l.loc, 0);
  Value stride = l.createIndex(1);
  for (unsigned d : llvm::reverse(llvm::seq<unsigned>(type.getRank()))) {
    Value size = type.isDynamicDim(d)
                     ? adaptor.getSizes()[type.getDynamicDimIndex(d)]
                     : l.createIndex(type.getDimSize(d));
    descriptor.setSize(l.rewriter, l.loc, d, size);
    descriptor.setStride(l.rewriter, l.loc, d, stride);
    if (d > 0)
      stride = LLVM::MulOp::create(l.rewriter, l.loc, stride, size);
  }
  return l.replaceWith(descriptor);
}

static LogicalResult lower(FromLLVMOp, FromLLVMOpAdaptor adaptor, Lowering &l) {
  return l.replaceWith(adaptor.getSource());
}

static LogicalResult lower(ToLLVMOp, ToLLVMOpAdaptor adaptor, Lowering &l) {
  return l.replaceWith(adaptor.getSource());
}

//===----------------------------------------------------------------------===//
// Accesses
//===----------------------------------------------------------------------===//

static LLVM::AtomicOrdering convert(std::optional<Ordering> ordering) {
  // The two dialects spell the orderings alike.
  return ordering ? *LLVM::symbolizeAtomicOrdering(stringifyOrdering(*ordering))
                  : LLVM::AtomicOrdering::not_atomic;
}

static LogicalResult lower(LoadOp op, LoadOpAdaptor adaptor, Lowering &l) {
  return l.replaceWithNew<LLVM::LoadOp>(
      l.converter.convertType(op.getType()), adaptor.getPointer(),
      op.getAlignment().value_or(1), op.getIsVolatile(),
      /*isNonTemporal=*/false, /*isInvariant=*/false,
      /*isInvariantGroup=*/false, convert(op.getOrdering()));
}

static LogicalResult lower(StoreOp op, StoreOpAdaptor adaptor, Lowering &l) {
  return l.replaceWithNew<LLVM::StoreOp>(
      adaptor.getValue(), adaptor.getPointer(), op.getAlignment().value_or(1),
      op.getIsVolatile(), /*isNonTemporal=*/false, /*isInvariantGroup=*/false,
      convert(op.getOrdering()));
}

static LogicalResult lower(FillOp op, FillOpAdaptor adaptor, Lowering &l) {
  return l.replaceWithNew<LLVM::MemsetOp>(
      adaptor.getTarget(), adaptor.getValue(), l.createBytes(adaptor),
      op.getIsVolatile());
}

static LogicalResult lower(CopyOp op, CopyOpAdaptor adaptor, Lowering &l) {
  Value size = l.createBytes(adaptor);
  if (op.getDisjoint())
    return l.replaceWithNew<LLVM::MemcpyOp>(
        adaptor.getTarget(), adaptor.getSource(), size, op.getIsVolatile());
  return l.replaceWithNew<LLVM::MemmoveOp>(
      adaptor.getTarget(), adaptor.getSource(), size, op.getIsVolatile());
}

static LogicalResult lower(FenceOp op, FenceOpAdaptor, Lowering &l) {
  return l.replaceWithNew<LLVM::FenceOp>(convert(op.getOrdering()));
}

static LogicalResult lower(CallOp op, CallOpAdaptor, Lowering &l) {
  // If lowering has changed the callee's types, `func` knows how to follow.
  auto callee = dyn_cast_or_null<LLVM::LLVMFuncOp>(
      l.findSymbol(op.getCalleeAttr().getAttr()));
  Operation *call;
  if (callee && llvm::equal(callee.getArgumentTypes(), op.getOperandTypes()) &&
      llvm::equal(callee.getResultTypes(), op.getResultTypes())) {
    auto direct =
        LLVM::CallOp::create(l.rewriter, l.loc, callee, op.getOperands());
    direct.setCConv(callee.getCConv());
    call = direct;
  } else {
    call = func::CallOp::create(l.rewriter, l.loc, op.getCalleeAttr(),
                                op.getResultTypes(), op.getOperands());
  }
  for (NamedAttribute attribute : op->getAttrDictionary())
    call->setAttr(attribute.getName(), attribute.getValue());
  l.rewriter.replaceOp(op, call);
  return success();
}

/// The constants of `op` that become indices.
template <typename Op>
static SmallVector<int64_t> getIndexConstants(Op op) {
  SmallVector<int64_t> constants;
  if constexpr (llvm::is_one_of<Op, AllocaOp, AllocOp, CopyOp, FillOp,
                                OffsetOp>::value)
    constants.push_back(op.getBytes());
  if constexpr (std::is_same_v<Op, AllocOp>)
    constants.push_back(op.getAlignment().value_or(1));
  if constexpr (std::is_same_v<Op, ToMemRefOp>)
    llvm::copy_if(cast<MemRefType>(op.getType()).getShape(),
                  std::back_inserter(constants), ShapedType::isStatic);
  return constants;
}

namespace {
template <typename Op>
class OpPattern final : public ConvertOpToLLVMPattern<Op> {
public:
  OpPattern(const LLVMTypeConverter &converter, SymbolTableCollection *symbols)
      : ConvertOpToLLVMPattern<Op>(converter), symbols(symbols) {}

  LogicalResult
  matchAndRewrite(Op op, typename Op::Adaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    // Lowering the op first would drop its pin.
    if (memssa::hasMemFXAttributes(op))
      return rewriter.notifyMatchFailure(op, "its attributes come first");
    // With 32 bits, an allocation of 4294967304 bytes would get 8.
    unsigned width = this->getTypeConverter()->getIndexTypeBitwidth();
    for (int64_t constant : getIndexConstants(op))
      if (!(std::is_same_v<Op, OffsetOp> ? llvm::isIntN(width, constant)
                                         : llvm::isUIntN(width, constant)))
        return op.emitOpError()
               << "needs the number " << constant
               << ", which does not fit in an index of " << width << " bits";
    Lowering lowering{op, op.getLoc(), rewriter, *this->getTypeConverter(),
                      symbols};
    return lower(op, adaptor, lowering);
  }

private:
  SymbolTableCollection *symbols;
};

template <typename... Ops>
void addPatterns(const LLVMTypeConverter &converter,
                 RewritePatternSet &patterns, SymbolTableCollection *symbols) {
  patterns.add<OpPattern<Ops>...>(converter, symbols);
}
} // namespace

void memfx::populateOpToLLVMPatterns(LLVMTypeConverter &converter,
                                     RewritePatternSet &patterns,
                                     SymbolTableCollection *symbols) {
  converter.addConversion([](PointerType type) {
    return LLVM::LLVMPointerType::get(type.getContext());
  });
  addPatterns<
#define GET_OP_LIST
#include "memssa/Dialect/MemFXOps.cpp.inc"
      >(converter, patterns, symbols);
}
