//===- Alignment.cpp - How objects and pointers are aligned ---------------===//

#include "Alignment.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::memssa;

/// The longest chain of views that a proof follows.
static constexpr size_t kMaxViews = 32;

RepointOpInterface memssa::getAllocation(const Object &object) {
  if (!object.isLocal())
    return {};
  // A layout may put the first element anywhere in the allocation.
  auto type = dyn_cast<MemRefType>(object.root.getType());
  if (type && !type.getLayout().isIdentity())
    return {};
  return object.root.getDefiningOp<RepointOpInterface>();
}

std::optional<uint64_t> memssa::getAlignment(const Object &object) {
  RepointOpInterface allocation = getAllocation(object);
  return allocation ? allocation.getObjectAlignment() : std::nullopt;
}

uint64_t memssa::getAlignmentIn(MemoryGraph &graph, Value pointer,
                                uint64_t alignment) {
  Address address = graph.getAddresses().resolve(pointer);
  auto type = dyn_cast<MemRefType>(pointer.getType());
  bool isNominal =
      type && address.offset != 0 &&
      !graph.getModels().getLayout().hasExactElementSize(type.getElementType());
  if (isNominal || graph.getAddresses().getBase(address.base).terms)
    return 1;
  return llvm::MinAlign(alignment, address.offset);
}

uint64_t memssa::getKnownAlignment(MemoryGraph &graph, Value pointer) {
  const Object &object =
      graph.getObject(graph.getAddresses().getObjectId(pointer));
  return getAlignmentIn(graph, pointer, getAlignment(object).value_or(1));
}

uint64_t memssa::getPromisedAlignment(MemoryGraph &graph, Value pointer) {
  Region &body = graph.getFlow().getRegion();
  auto argument = dyn_cast_if_present<BlockArgument>(
      graph.getObject(graph.getAddresses().getObjectId(pointer)).root);
  if (!argument || argument.getOwner() != &body.front() ||
      isa<BaseMemRefType>(argument.getType()))
    return 1;
  auto function = dyn_cast<FunctionFactsOpInterface>(body.getParentOp());
  if (!function || argument.getArgNumber() >=
                       cast<FunctionOpInterface>(*function).getNumArguments())
    return 1;
  return getAlignmentIn(
      graph, pointer,
      function.describeArgument(argument.getArgNumber()).alignment);
}

/// Whether such elements may be misaligned in a memref that the function did
/// not allocate.
static bool mayNeedVectorAlignment(Type element) {
  return isa<VectorType>(element) ||
         (element.isIntOrFloat() && element.getIntOrFloatBitWidth() > 64);
}

/// A copy needs no alignment, so a view of bytes that is only copied to may
/// start anywhere: `copy(t, view(bytes, 4) : memref<1xvector<4xf32>>)`.
bool memssa::hasAlignedElements(MemoryGraph &graph, Value pointer) {
  auto type = dyn_cast<BaseMemRefType>(pointer.getType());
  if (!type)
    return true;
  Layout &layout = graph.getModels().getLayout();
  Type element = type.getElementType();
  for (size_t step = 0; step < kMaxViews; ++step) {
    PointerOrigin origin = getOrigin(pointer, layout);
    if (origin.kind == PointerOrigin::Kind::Global)
      return true;
    if (origin.sources.size() != 1)
      return !mayNeedVectorAlignment(element) ||
             graph.getObject(graph.getAddresses().getObjectId(pointer))
                 .isLocal();
    Value source = origin.sources.front()->get();
    auto sourceType = dyn_cast<BaseMemRefType>(source.getType());
    if (sourceType && sourceType.getElementType() == element) {
      pointer = source;
      continue;
    }

    const TypeLayout *size = layout.lookup(element);
    uint64_t needed = size ? llvm::PowerOf2Ceil(size->storeSize) : 0;
    return size && getKnownAlignment(graph, pointer) >= needed;
  }
  return false;
}
