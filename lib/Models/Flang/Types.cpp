//===- Types.cpp - What FIR's types hold ----------------------------------===//

#include "FIR.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/DialectInterface.h"
#include "mlir/Support/ThreadLocalCache.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CheckedArithmetic.h"

#include <mutex>

using namespace mlir;
using namespace mlir::memssa;
using namespace mlir::memssa::flang;
using Kind = TypeInfo::Kind;

constexpr int64_t kAddressSize = 8;
/// A descriptor has a header, three words per dimension, and for a derived type
/// an addendum.
constexpr int64_t kBoxHeaderSize = 24, kBoxDimensionSize = 24,
                  kBoxAddendumSize = 16;
/// Keeps sums of sizes far from overflow.
constexpr int64_t kMaxSize = int64_t(1) << 40;

namespace {
struct TypeCache : DialectInterface::Base<TypeCache> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TypeCache)
  explicit TypeCache(Dialect *dialect) : Base(dialect) {}

  ThreadLocalCache<DenseMap<Type, std::unique_ptr<TypeInfo>>> infos;
  /// Flang's printer keeps the records that it is in among its globals.
  std::mutex printer;
};
} // namespace

static TypeCache &getCache(Type type) {
  return *type.getContext()
              ->getLoadedDialect("fir")
              ->getRegisteredInterface<TypeCache>();
}

/// What stands between the outer angle brackets when `type` is printed.
static std::string printParameters(Type type) {
  std::string text;
  std::scoped_lock lock(getCache(type).printer);
  llvm::raw_string_ostream(text) << type;
  return StringRef(text).split('<').second.rsplit('>').first.str();
}

static void setSize(TypeInfo &info, std::optional<int64_t> size,
                    int64_t alignment) {
  if (size && *size >= 0 && *size <= kMaxSize)
    info.naturalSize = size;
  info.naturalAlignment = alignment;
}

static void readScalar(Type type, TypeInfo &info) {
  info.kind = Kind::Number;
  int64_t bytes = type.isIndex()
                      ? kAddressSize
                      : llvm::divideCeil(type.getIntOrFloatBitWidth(), 8);
  if (!llvm::isPowerOf2_64(bytes) && !type.isF80())
    return;
  int64_t padded = type.isF80() ? 16 : bytes;
  setSize(info, padded, padded);
  info.dependsOnTarget = type.isIndex() || padded != bytes || bytes > 16;
}

/// Places `info.fields` one after another.
static void layOutFields(TypeInfo &info) {
  int64_t end = 0, alignment = 1;
  for (Type field : info.fields) {
    const TypeInfo &part = getInfo(field);
    if (!part.naturalSize || end > kMaxSize)
      return;
    end = llvm::alignTo(end, part.naturalAlignment);
    info.offsets.push_back(end);
    end += *part.naturalSize;
    alignment = std::max(alignment, part.naturalAlignment);
    info.dependsOnTarget |= part.dependsOnTarget || info.kind == Kind::Record;
  }
  setSize(info, llvm::alignTo(end, alignment), alignment);
}

/// `name{a:i32,b:f64}`. With length parameters, `name(n:i32){...}`, or packed,
/// `name<{...}>`, it has no layout here.
static void readRecord(Type type, TypeInfo &info) {
  info.kind = Kind::Record;
  std::string text = printParameters(type);
  auto [name, rest] = StringRef(text).split('{');
  if (rest.empty() || name.find_first_of("(<") != StringRef::npos)
    return;
  do {
    rest = rest.split(':').second;
    size_t length = 0;
    Type field = parseType(rest, type.getContext(), &length,
                           /*isKnownNullTerminated=*/true);
    if (!field)
      return info.fields.clear();
    info.fields.push_back(field);
    rest = rest.drop_front(length);
  } while (rest.consume_front(","));
  layOutFields(info);
}

/// `4x?xf32`, or `*:f32` if the rank is unknown.
static void readArray(Type type, TypeInfo &info) {
  info.kind = Kind::Array;
  std::string text = printParameters(type);
  StringRef rest = text;
  const TypeInfo &element = getInfo(info.element);
  std::optional<int64_t> size = element.naturalSize;
  do {
    int64_t extent = ShapedType::kDynamic;
    if (!rest.consume_front("?") && rest.consumeInteger(10, extent))
      break;
    info.shape.push_back(extent);
    size = size && extent >= 0 ? llvm::checkedMul(*size, extent) : std::nullopt;
  } while (rest.consume_front("x"));
  if (!info.shape.empty())
    setSize(info, size, element.naturalAlignment);
  info.dependsOnTarget = element.dependsOnTarget;
}

/// `kind`, or `kind,length` for a character. A kind counts bytes.
static void readKinded(Type type, TypeInfo &info) {
  std::string text = printParameters(type);
  auto [kindText, lengthText] = StringRef(text).split(',');
  int64_t kind = 0, length = 1;
  if (!kindText.getAsInteger(10, kind) && llvm::isPowerOf2_64(kind) &&
      (lengthText.empty() || !lengthText.getAsInteger(10, length)))
    setSize(info, llvm::checkedMul(kind, length), kind);
}

static void readAddress(Type type, TypeInfo &info) {
  info.kind = Kind::Address;
  info.isVolatile = StringRef(printParameters(type)).ends_with(", volatile");
  info.dependsOnTarget = true;
  setSize(info, kAddressSize, kAddressSize);
}

static StringRef getName(Type type) { return type.getAbstractType().getName(); }

static Type getNestedType(Type type) {
  Type nested;
  type.walkImmediateSubElements([](mlir::Attribute) {},
                                [&](Type inner) { nested = inner; });
  return nested;
}

/// The rank of an array type, which needs no layout of its elements.
static std::optional<int64_t> getRank(Type array) {
  std::string text = printParameters(array);
  StringRef shape = StringRef(text).take_while(
      [](char c) { return llvm::isDigit(c) || c == '?' || c == 'x'; });
  return shape.empty() ? std::nullopt
                       : std::optional<int64_t>(shape.count('x'));
}

/// It goes by names alone, as a record may hold a box of its own type.
static void readBox(Type type, TypeInfo &info) {
  readAddress(type, info);
  info.kind = Kind::Box;
  info.naturalSize.reset();
  info.attribute =
      llvm::StringSwitch<TypeInfo::Attribute>(getName(info.element))
          .Case("fir.heap", TypeInfo::Attribute::Allocatable)
          .Case("fir.ptr", TypeInfo::Attribute::Pointer)
          .Default(TypeInfo::Attribute::None);
  if (info.attribute != TypeInfo::Attribute::None ||
      getName(info.element) == "fir.ref")
    info.element = getNestedType(info.element);

  Type scalar = info.element;
  std::optional<int64_t> rank = 0;
  if (getName(scalar) == "fir.array") {
    rank = getRank(scalar);
    scalar = getNestedType(scalar);
  }
  // The runtime takes any descriptor as a `!fir.box<none>`.
  bool isUntyped = isa<NoneType>(scalar);
  if (!rank || (isUntyped && getName(type) == "fir.box"))
    return;
  bool hasAddendum = isUntyped || getName(scalar) == "fir.type";
  setSize(info,
          kBoxHeaderSize + *rank * kBoxDimensionSize +
              (hasAddendum ? kBoxAddendumSize : 0),
          kAddressSize);
}

static void readType(Type type, TypeInfo &info) {
  if (type.isIntOrIndexOrFloat())
    return readScalar(type, info);
  if (auto complex = dyn_cast<ComplexType>(type)) {
    info.kind = Kind::Number;
    info.fields.assign(2, complex.getElementType());
    return layOutFields(info);
  }
  if (auto tuple = dyn_cast<TupleType>(type)) {
    info.kind = Kind::Record;
    info.fields.assign(tuple.begin(), tuple.end());
    return layOutFields(info);
  }
  StringRef name = getName(type);
  info.element = getNestedType(type);
  if (name == "fir.logical")
    info.kind = Kind::Number;
  else if (name == "fir.boxchar")
    info.kind = Kind::String;
  using Reader = void (*)(Type, TypeInfo &);
  Reader read = llvm::StringSwitch<Reader>(name)
                    .Cases({"fir.ref", "fir.ptr", "fir.heap"}, readAddress)
                    .Cases({"fir.llvm_ptr", "llvm.ptr"}, readAddress)
                    .Cases({"fir.box", "fir.class"}, readBox)
                    .Cases({"fir.char", "fir.logical"}, readKinded)
                    .Case("fir.array", readArray)
                    .Case("fir.type", readRecord)
                    .Default(nullptr);
  if (read)
    read(type, info);
}

void flang::addTypeCache(Dialect *dialect) {
  dialect->addInterfaces<TypeCache>();
}

const TypeInfo &flang::getInfo(Type type) {
  auto [entry, isNew] = getCache(type).infos->try_emplace(type);
  if (!isNew)
    return *entry->second;
  // A record that holds itself finds this entry, which has no size yet.
  TypeInfo &info = *(entry->second = std::make_unique<TypeInfo>());
  readType(type, info);
  return info;
}

/// Not so on i386, which aligns `i64` to four bytes.
static bool isNatural(Layout &layout, MLIRContext *context) {
  const DataLayout &target = layout.getDataLayout();
  auto isAligned = [&](Type type) {
    return 8 * target.getTypeABIAlignment(type) == type.getIntOrFloatBitWidth();
  };
  return layout.isSpecified() &&
         target.getTypeSize(LLVM::LLVMPointerType::get(context)) ==
             kAddressSize &&
         isAligned(IntegerType::get(context, 64)) &&
         isAligned(IntegerType::get(context, 128)) &&
         isAligned(Float64Type::get(context)) &&
         isAligned(Float128Type::get(context));
}

std::optional<int64_t> flang::getSize(Type type, Layout &layout) {
  const TypeInfo &info = getInfo(type);
  if (info.dependsOnTarget && !isNatural(layout, type.getContext()))
    return std::nullopt;
  return info.naturalSize;
}

Type flang::getScalarType(Type type) {
  while (Type inner = getInfo(type).element)
    type = inner;
  return type;
}
