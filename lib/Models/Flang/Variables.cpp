//===- Variables.cpp - Which variables cannot overlap ---------------------===//
//
// The analysis tells objects apart by itself, but not what is loaded from two
// descriptors, nor two arrays in one record or common block. So each access is
// tagged with what it moves, and with the variable that it is part of:
//
//   grid%u(i)   =>   [number, @grid, [1, 2)]     u is field 1
//
// An allocatable is part of the variable that holds its descriptor. The target
// of a pointer is part of none. All this is read off the address, back to where
// the memory comes from, so it does not matter what an inlined procedure has
// declared on the way.
//
//===----------------------------------------------------------------------===//

#include "FIR.h"
#include "Flang.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;
using namespace mlir::memssa;
using namespace mlir::memssa::flang;
using Kind = TypeInfo::Kind;

bool flang::isExclusiveDummy(FunctionOpInterface function, unsigned index) {
  Type type = function.getArgumentTypes()[index];
  // Only a dummy argument has a name. A caller in C need not know the rule.
  if (type.getDialect().getNamespace() != "fir" ||
      !function.getArgAttr(index, "fir.bindc_name") ||
      function->hasAttr("fir.bindc_name"))
    return false;

  // Any other attribute, such as TARGET or ASYNCHRONOUS, may lift the rule:
  //   real, target :: a, b;  a = 1;  x = b;  a = 2
  // VOLATILE has no attribute, but makes each access an unknown op.
  auto isHarmless = [](NamedAttribute attribute) {
    StringRef name = attribute.getName();
    return name == "fir.bindc_name" || name == "fir.optional" ||
           name == "fir.contiguous" || name.starts_with("llvm.") ||
           name.starts_with("memfx.");
  };
  if (!llvm::all_of(function.getArgAttrs(index), isHarmless))
    return false;

  // A pointer may be associated anew under another name.
  const TypeInfo &info = getInfo(type);
  const TypeInfo &held = info.element ? getInfo(info.element) : info;
  return (info.isAddressOrBox() || info.kind == Kind::String) &&
         info.attribute != TypeInfo::Attribute::Pointer &&
         held.attribute != TypeInfo::Attribute::Pointer;
}

/// Whether `op` makes a plain address of a volatile one, as Flang does to read
/// one character of a string.
static bool dropsVolatility(Operation *op) {
  auto isPlainAddress = [](Type type) {
    return getInfo(type).isAddressOrBox() && !getInfo(type).isVolatile;
  };
  return llvm::any_of(op->getResultTypes(), isPlainAddress) && isVolatile(op);
}

/// Accesses know of volatility by their types, and that of a variable in an
/// EQUIVALENCE has none: `volatile :: flag;  equivalence (flag, other)`
bool flang::hidesVolatility(FunctionOpInterface function) {
  auto visit = [](Operation *op) {
    if (dropsVolatility(op))
      return WalkResult::interrupt();
    if (!isNamed(op, "fir.declare") && !isNamed(op, "hlfir.declare"))
      return WalkResult::advance();
    Attribute flags = op->getAttr("fortran_attrs");
    if (!flags || getInfo(op->getResult(0).getType()).isVolatile)
      return WalkResult::advance();
    std::string text;
    llvm::raw_string_ostream(text) << flags;
    return StringRef(text).contains("volatile") ? WalkResult::interrupt()
                                                : WalkResult::advance();
  };
  return function.getContext()->getLoadedDialect("fir") &&
         function.walk(visit).wasInterrupted();
}

/// A name for the variable that `root` is, or null. A temporary has none, as it
/// may share the allocatable components of what it is a copy of.
static Attribute getVariableName(Value root) {
  if (auto argument = dyn_cast<BlockArgument>(root)) {
    Block *block = argument.getOwner();
    auto function = dyn_cast<func::FuncOp>(block->getParentOp());
    if (!function || !block->isEntryBlock() ||
        !isExclusiveDummy(function, argument.getArgNumber()))
      return {};
    return Builder(root.getContext()).getIndexAttr(argument.getArgNumber());
  }
  Operation *op = root.getDefiningOp();
  if (isNamed(op, "fir.address_of"))
    return op->getAttr("symbol");
  auto name = op->getAttrOfType<StringAttr>("uniq_name");
  return isNamed(op, "fir.alloca") && name && name.strref().starts_with("_Q")
             ? name
             : Attribute();
}

namespace {
/// Walks from an address back to its variable.
class PathFinder {
public:
  /// The variable and the parts that lead to `address`, or nothing.
  SmallVector<Attribute> find(Value address);

private:
  Value stepBack(Operation *op);
  Value leaveDeclaration(Operation *op);
  void leaveFields(Operation *op);
  void addPart(MLIRContext *context, int64_t begin, int64_t end) {
    parts.push_back(DenseI64ArrayAttr::get(context, {begin, end}));
  }

  /// Innermost first: ranges of fields, or of the bytes of a common block.
  SmallVector<Attribute> parts;
};
} // namespace

/// Members of a common block overlap only if EQUIVALENCE makes them.
Value PathFinder::leaveDeclaration(Operation *op) {
  constexpr unsigned storageList = 4;
  OperandRange storage = getOperandList(op, storageList);
  if (storage.empty())
    return op->getOperand(0);
  parts.clear();
  auto offset = op->getAttrOfType<IntegerAttr>("storage_offset");
  int64_t begin = offset ? offset.getValue().getSExtValue() : 0, end = 0;
  Type type = getInfo(op->getOperand(0).getType()).element;
  if (const TypeInfo *info = type ? &getInfo(type) : nullptr;
      info && info->naturalSize && !info->dependsOnTarget &&
      !llvm::AddOverflow(begin, *info->naturalSize, end))
    addPart(op->getContext(), begin, end);
  return storage.front();
}

void PathFinder::leaveFields(Operation *op) {
  Type base = getInfo(op->getOperand(0).getType()).element;
  SmallVector<Coordinate, 2> coordinates = getCoordinates(op);
  if (base && getInfo(base).kind == Kind::Record && coordinates.size() == 1 &&
      coordinates[0].number && llvm::isUInt<32>(*coordinates[0].number))
    addPart(op->getContext(), *coordinates[0].number,
            *coordinates[0].number + 1);
  else
    parts.clear();
}

/// The value that `op` takes its result from, or null if there is none.
Value PathFinder::stepBack(Operation *op) {
  if (op->getNumOperands() == 0)
    return {};
  StringRef name = op->getName().getStringRef();
  Value source = op->getOperand(0);
  const TypeInfo &result = getInfo(op->getResult(0).getType());
  if (name == "fir.declare")
    return leaveDeclaration(op);
  if (name == "fir.load")
    return result.attribute == TypeInfo::Attribute::Allocatable ? source
                                                                : Value();
  if (name == "fir.coordinate_of") {
    leaveFields(op);
    return source;
  }
  if (!llvm::is_contained({"fir.array_coor", "fir.box_addr", "fir.convert",
                           "fir.embox", "fir.rebox"},
                          name) ||
      !getInfo(source.getType()).isAddressOrBox())
    return {};
  // The fields of another type have other numbers.
  if (getScalarType(source.getType()) !=
      getScalarType(op->getResult(0).getType()))
    parts.clear();
  return source;
}

SmallVector<Attribute> PathFinder::find(Value address) {
  // No designator is this long. Without a bound, N accesses along a chain of N
  // addresses would take quadratic time.
  constexpr unsigned maxSteps = 64;
  for (unsigned step = 0; step < maxSteps && address; ++step) {
    if (Attribute variable = getVariableName(address)) {
      parts.push_back(variable);
      return llvm::to_vector(llvm::reverse(parts));
    }
    Operation *op = address.getDefiningOp();
    address = op && op->getNumResults() == 1 ? stepBack(op) : Value();
  }
  return {};
}

static bool areDisjoint(const AliasTags &a, const AliasTags &b) {
  ArrayRef<Attribute> first = cast<ArrayAttr>(a.type).getValue();
  ArrayRef<Attribute> second = cast<ArrayAttr>(b.type).getValue();
  for (auto [mine, theirs] : llvm::zip(first, second)) {
    if (mine == theirs)
      continue;
    auto left = dyn_cast<DenseI64ArrayAttr>(mine);
    auto right = dyn_cast<DenseI64ArrayAttr>(theirs);
    // Ranges may overlap. Two names, or a number and a descriptor, do not.
    return !left || left[1] <= right[0] || right[1] <= left[0];
  }
  return false;
}

/// Names and single fields form a tree. Wider ranges may overlap in part.
static bool getPath(const AliasTags &tags,
                    SmallVectorImpl<AliasTags::Step> &path) {
  for (Attribute part : llvm::reverse(cast<ArrayAttr>(tags.type))) {
    if (auto range = dyn_cast<DenseI64ArrayAttr>(part);
        range && range[1] - 1 != range[0])
      return false;
    path.emplace_back(part, 0);
  }
  path.emplace_back(StringAttr::get(tags.type.getContext(), "fir"), 0);
  return true;
}

AliasTags flang::getAliasTags(Value address, Type type) {
  // A record may hold descriptors as well as numbers.
  Kind kind = getInfo(type).kind;
  if (kind != Kind::Number && kind != Kind::Box)
    return {};
  MLIRContext *context = type.getContext();
  SmallVector<Attribute> path = PathFinder().find(address);
  path.insert(path.begin(), BoolAttr::get(context, kind == Kind::Box));
  AliasTags tags;
  tags.areDisjoint = areDisjoint;
  tags.getPath = getPath;
  tags.type = ArrayAttr::get(context, path);
  return tags;
}
