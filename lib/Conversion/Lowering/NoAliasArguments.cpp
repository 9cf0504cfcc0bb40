//===- NoAliasArguments.cpp - Keep `noalias` through the lowering ---------===//

#include "NoAliasArguments.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::memssa;

static constexpr StringLiteral kBarePointers = "llvm.bareptr";
static constexpr StringLiteral kLinkage = "llvm.linkage";

bool memssa::takesBarePointers(FunctionOpInterface function) {
  return function->hasAttr(kBarePointers);
}

/// Whether the body means the same in another function.
static bool canMoveBody(func::FuncOp function) {
  // Any other attribute may be about the body, as `target_features` is.
  auto isAboutCalls = [](NamedAttribute attribute) {
    return llvm::is_contained<StringRef>(
        {kLinkage, "llvm.emit_c_interface", "memfx.effects"},
        attribute.getName());
  };
  // An unranked descriptor lives in a frame, and a tensor may become a memref.
  auto canPass = [](Type type) {
    return !isa<UnrankedMemRefType, TensorType>(type);
  };
  return isa<ModuleOp>(function->getParentOp()) &&
         llvm::all_of(function->getDiscardableAttrs(), isAboutCalls) &&
         llvm::all_of(function.getArgumentTypes(), canPass) &&
         llvm::all_of(function.getResultTypes(), canPass) &&
         // The debug locations in the body would name the wrong function.
         !function.getLoc()
              ->findInstanceOf<FusedLocWith<LLVM::DISubprogramAttr>>();
}

llvm::SmallBitVector
memssa::selectNoAliasArguments(FunctionOpInterface function,
                               const ArgumentUses &uses) {
  llvm::SmallBitVector selected(uses.accessed.size());
  auto original = dyn_cast<func::FuncOp>(*function);
  if (!original || !uses.writesMemory || !canMoveBody(original))
    return selected;
  auto facts = cast<FunctionFactsOpInterface>(*function);
  // A bare pointer is the aligned one, which `free` must not get:
  //   a[0] = 1; dealloc(a);
  for (unsigned index : uses.accessed.set_bits())
    selected[index] =
        uses.borrowed[index] && facts.describeArgument(index).isNoAlias;
  return selected;
}

namespace {
/// Builds the call in the old function and the entry of the new one in step.
class Call {
public:
  Call(func::FuncOp caller, func::FuncOp callee)
      : callee(callee), location(caller.getLoc()),
        outside(OpBuilder::atBlockEnd(&caller.front())),
        inside(OpBuilder::atBlockBegin(&callee.front())) {}

  /// These three return what stands for the value in the callee.
  Value pass(Value value);
  Value passAsNoAliasPointer(Value memref);
  /// For the memrefs of which a bare pointer would lose a part.
  Value passInMemory(Value memref);

  /// Makes the call, and returns its results from the caller.
  void finish(TypeRange resultTypes);

private:
  Value createSlot(Type type) {
    return memref::AllocaOp::create(outside, location,
                                    MemRefType::get({}, type));
  }

  func::FuncOp callee;
  Location location;
  OpBuilder outside, inside;
  SmallVector<Value> operands;
  SmallVector<unsigned> noAliasOperands;
};
} // namespace

Value Call::pass(Value value) {
  operands.push_back(value);
  return callee.front().addArgument(value.getType(), value.getLoc());
}

Value Call::passAsNoAliasPointer(Value memref) {
  auto parts =
      memref::ExtractStridedMetadataOp::create(outside, location, memref);
  noAliasOperands.push_back(operands.size());
  Value base = pass(parts.getBaseBuffer());
  auto passIfDynamic = [&](int64_t stated, Value value) -> OpFoldResult {
    if (ShapedType::isDynamic(stated))
      return pass(value);
    return inside.getIndexAttr(stated);
  };
  auto type = cast<MemRefType>(memref.getType());
  auto [statedStrides, statedOffset] = type.getStridesAndOffset();
  OpFoldResult offset = passIfDynamic(statedOffset, parts.getOffset());
  SmallVector<OpFoldResult> sizes, strides;
  for (auto [dimension, size] : llvm::enumerate(type.getShape())) {
    sizes.push_back(passIfDynamic(size, parts.getSizes()[dimension]));
    strides.push_back(
        passIfDynamic(statedStrides[dimension], parts.getStrides()[dimension]));
  }
  return memref::ReinterpretCastOp::create(inside, location, type, base, offset,
                                           sizes, strides);
}

Value Call::passInMemory(Value memref) {
  Value slot = createSlot(memref.getType());
  memref::StoreOp::create(outside, location, memref, slot);
  return memref::LoadOp::create(inside, location, pass(slot));
}

void Call::finish(TypeRange resultTypes) {
  // Memrefs come back through memory too.
  SmallVector<Value> slots, passedSlots;
  SmallVector<Type> returnedTypes;
  for (Type type : resultTypes) {
    if (isa<MemRefType>(type))
      passedSlots.push_back(pass(slots.emplace_back(createSlot(type))));
    else
      returnedTypes.push_back(type);
  }
  for (auto exit : callee.getOps<func::ReturnOp>()) {
    inside.setInsertionPoint(exit);
    SmallVector<Value> returned;
    const Value *slot = passedSlots.begin();
    for (Value value : exit.getOperands()) {
      if (isa<MemRefType>(value.getType()))
        memref::StoreOp::create(inside, exit.getLoc(), value, *slot++);
      else
        returned.push_back(value);
    }
    exit->setOperands(returned);
  }

  callee.setType(inside.getFunctionType(ValueRange(operands), returnedTypes));
  for (unsigned index : noAliasOperands)
    callee.setArgAttr(index, LLVM::LLVMDialect::getNoAliasAttrName(),
                      inside.getUnitAttr());

  auto call = func::CallOp::create(outside, location, callee, operands);
  SmallVector<Value> results;
  const Value *slot = slots.begin();
  auto returned = call->result_begin();
  for (Type type : resultTypes) {
    if (isa<MemRefType>(type))
      results.push_back(memref::LoadOp::create(outside, location, *slot++));
    else
      results.push_back(*returned++);
  }
  func::ReturnOp::create(outside, location, results);
}

void memssa::passAsNoAliasPointers(FunctionOpInterface function,
                                   const llvm::SmallBitVector &arguments,
                                   SymbolTable &symbols) {
  auto caller = cast<func::FuncOp>(*function);
  Builder builder(caller.getContext());
  auto callee = func::FuncOp::create(caller.getLoc(),
                                     (caller.getName() + ".noalias").str(),
                                     builder.getFunctionType({}, {}));
  callee.setPrivate();
  callee->setAttr(kBarePointers, builder.getUnitAttr());
  callee->setAttr(kLinkage, LLVM::LinkageAttr::get(caller.getContext(),
                                                   LLVM::Linkage::Internal));
  symbols.insert(callee, std::next(caller->getIterator()));
  callee.getBody().takeBody(caller.getBody());
  caller.addEntryBlock();

  Call call(caller, callee);
  for (BlockArgument outer : caller.getArguments()) {
    unsigned index = outer.getArgNumber();
    BlockArgument inner = callee.getArgument(index);
    outer.setLoc(inner.getLoc());
    if (inner.use_empty())
      continue;
    inner.replaceAllUsesWith(arguments[index] ? call.passAsNoAliasPointer(outer)
                             : isa<MemRefType>(outer.getType())
                                 ? call.passInMemory(outer)
                                 : call.pass(outer));
  }
  callee.front().eraseArguments(0, caller.getNumArguments());
  call.finish(caller.getResultTypes());
}
