//===- ShapeTable.cpp - Boxes in normal polynomial
//------------------------------===//

#include "memssa/Analysis/ShapeTable.h"

using namespace mlir;
using namespace mlir::memssa;

/// A box of more runs is handled like one of unknown size: an equal box or a
/// write of its whole span overwrites it, but several pieces do not add up.
static constexpr int64_t kMaxRuns = 1 << 14;
/// Sizes, counts and strides stay below this, so that offsets cannot overflow.
static constexpr unsigned kSizeBits = 48;

std::optional<Shape> ShapeTable::resolve(const Extent &extent, int64_t offset) {
  if (extent.kind != Extent::Kind::Box)
    return std::nullopt;
  bool isValid = true;
  auto getPolynomial = [&](const Quantity &quantity) {
    std::optional<Polynomial> poly = integers.resolveExactly(quantity);
    isValid &= poly && llvm::isIntN(kSizeBits, poly->constant);
    return poly.value_or(Polynomial());
  };
  Shape shape{offset,
              getPolynomial(extent.size),
              {},
              extent.selector,
              extent.selection};
  // A length is unsigned: `memset(p, 0, i8 -1)` writes 255 bytes.
  isValid &= !shape.size.isConstant() || shape.size.constant >= 0;
  for (const Extent::Dimension &dimension : extent.dimensions)
    shape.dimensions.push_back(
        {getPolynomial(dimension.count), getPolynomial(dimension.stride)});
  return isValid ? std::optional(std::move(shape)) : std::nullopt;
}

/// Lengthens the run of `shape` by `dimension`, if its copies leave no gaps.
bool ShapeTable::mergeIntoRun(Shape &shape, const Shape::Dimension &dimension) {
  const auto &[count, stride] = dimension;
  std::optional<Polynomial> size;
  // Two empty ranges must not multiply into a positive size.
  if (stride == shape.size && (stride.isConstant() || count.isConstant()))
    size = integers.multiplyAdd(stride, count, 0);
  else if (count.isConstant() && stride.isConstant() &&
           shape.size.isConstant() && stride.constant >= 0 &&
           stride.constant < shape.size.constant)
    size = integers.multiplyAdd(stride, count.constant - 1, shape.size);
  if (!size || !llvm::isIntN(kSizeBits, size->constant))
    return false;
  shape.size = *size;
  return true;
}

void ShapeTable::normalize(Shape &shape) {
  auto &dimensions = shape.dimensions;
  llvm::erase_if(dimensions,
                 [](const Shape::Dimension &d) { return d.count == 1; });
  for (auto &[count, stride] : dimensions) {
    int64_t reach = 0;
    if (count.isConstant() && stride.isConstant() && stride.constant < 0 &&
        !llvm::MulOverflow(count.constant - 1, stride.constant, reach) &&
        llvm::isIntN(kSizeBits, reach)) {
      shape.offset += reach;
      stride.constant = -stride.constant;
    }
  }
  llvm::sort(dimensions, [](const auto &a, const auto &b) {
    auto getKey = [](const Shape::Dimension &d) {
      return std::tuple(d.stride.terms, d.stride.constant, d.count.terms,
                        d.count.constant);
    };
    return getKey(a) < getKey(b);
  });
  for (auto *it = dimensions.begin(); it != dimensions.end();) {
    if (!mergeIntoRun(shape, *it)) {
      ++it;
      continue;
    }
    dimensions.erase(it);
    it = dimensions.begin();
  }
}

Interval ShapeTable::computeSpan(const Shape &shape) const {
  // How far the box reaches below and above its offset.
  uint64_t below = 0, above = 0;
  Bounds size = integers.getBounds(shape.size);
  // A length that may be negative as a signed number has no upper bound.
  above = size.min < 0 ? Interval::kInfinity : size.max;
  for (const auto &[count, stride] : shape.dimensions) {
    uint64_t steps = std::max<int64_t>(integers.getBounds(count).max, 1) - 1;
    Bounds distance = integers.getBounds(stride);
    if (distance.min < 0)
      below = llvm::SaturatingMultiplyAdd<uint64_t>(
          steps, llvm::AbsoluteValue(distance.min), below);
    if (distance.max > 0)
      above = llvm::SaturatingMultiplyAdd<uint64_t>(steps, distance.max, above);
  }
  Interval span = Interval::all();
  if (llvm::isUIntN(kSizeBits, below))
    span.begin = shape.offset - static_cast<int64_t>(below);
  if (llvm::isUIntN(kSizeBits, above))
    span.end = shape.offset + static_cast<int64_t>(above);
  return span;
}

static SmallVector<Interval, 0> computeRuns(const Shape &shape, Interval span) {
  if (shape.isPartial() || !shape.size.isConstant() || !span.isFinite())
    return {};
  SmallVector<Interval, 0> runs{
      Interval{shape.offset, shape.offset + shape.size.constant}};
  for (const auto &[count, stride] : shape.dimensions) {
    int64_t numRuns = static_cast<int64_t>(runs.size());
    if (!count.isConstant() || !stride.isConstant() ||
        count.constant > kMaxRuns / numRuns)
      return {};
    for (int64_t i = numRuns; i < numRuns * count.constant; ++i)
      runs.push_back(runs[i - numRuns].shift(stride.constant));
  }
  llvm::sort(runs, [](Interval a, Interval b) { return a.begin < b.begin; });
  return runs;
}

MemoryLocation ShapeTable::locate(BaseId base, Shape shape) {
  auto isEmpty = [](Polynomial count) {
    return count.isConstant() && count.constant <= 0;
  };
  if (isEmpty(shape.size) || llvm::any_of(shape.dimensions, [&](const auto &d) {
        return isEmpty(d.count);
      }))
    return {base, 0, {shape.offset, shape.offset}};
  // A selector refers to the dimensions as they were given.
  if (!shape.isPartial())
    normalize(shape);
  if (!shape.isPartial() && shape.dimensions.empty() && shape.size.isConstant())
    return {base, 0, {shape.offset, shape.offset + shape.size.constant}};

  SmallVector<int64_t> key{
      shape.offset, shape.size.constant, shape.size.terms,
      reinterpret_cast<intptr_t>(shape.selection.getAsOpaquePointer()),
      shape.selector ? integers.getAtom({shape.selector}).terms : 0};
  for (const auto &[count, stride] : shape.dimensions)
    key.append({count.constant, count.terms, stride.constant, stride.terms});
  auto [entry, isNew] = ids.try_emplace(std::move(key), shapes.size());
  if (isNew) {
    Interval span = computeSpan(shape);
    shapes.push_back({shape, span, computeRuns(shape, span)});
  }
  return {base, entry->second, shapes[entry->second].span};
}

std::optional<Shape>
ShapeTable::getShape(const MemoryLocation &location) const {
  if (!location.isDense())
    return shapes[location.shape].shape;
  if (!location.span.isFinite())
    return std::nullopt;
  return Shape{location.span.begin, location.span.size(), {}, {}, {}};
}

/// The first of the sorted `runs`, all of one length, that ends after `offset`.
static const Interval *findRun(ArrayRef<Interval> runs, int64_t offset) {
  return llvm::partition_point(runs,
                               [&](Interval run) { return run.end <= offset; });
}

bool ShapeTable::mayOverlap(const MemoryLocation &a,
                            const MemoryLocation &b) const {
  if (!a.span.overlaps(b.span))
    return false;
  ArrayRef<Interval> few = getRuns(a).value_or(a.span);
  ArrayRef<Interval> many = getRuns(b).value_or(b.span);
  if (few.size() > many.size())
    std::swap(few, many);
  return llvm::any_of(few, [&](Interval run) {
    const Interval *other = findRun(many, run.begin);
    return other != many.end() && other->overlaps(run);
  });
}

bool ShapeTable::covers(const MemoryLocation &outer,
                        const MemoryLocation &inner) const {
  std::optional<ArrayRef<Interval>> runs = getRuns(outer);
  if (outer == inner || !runs)
    return outer == inner;
  return llvm::all_of(getRuns(inner).value_or(inner.span), [&](Interval run) {
    const Interval *other = findRun(*runs, run.begin);
    return other != runs->end() && other->contains(run);
  });
}

void ShapeTable::forEachValue(const MemoryLocation &location,
                              function_ref<void(Value)> visit) const {
  if (location.isDense())
    return;
  const Shape &shape = shapes[location.shape].shape;
  if (shape.selector)
    visit(shape.selector);
  integers.forEachValue(shape.size.terms, visit);
  for (const auto &[count, stride] : shape.dimensions) {
    integers.forEachValue(count.terms, visit);
    integers.forEachValue(stride.terms, visit);
  }
}

bool memssa::isInAddressOrder(const Shape &shape) {
  Polynomial reach = shape.size;
  for (const auto &[count, stride] : llvm::reverse(shape.dimensions)) {
    if (count == 1)
      continue;
    if (!reach.isConstant() || !stride.isConstant() || !count.isConstant() ||
        stride.constant < reach.constant ||
        llvm::MulOverflow(stride.constant, count.constant, reach.constant))
      return false;
  }
  return !shape.isPartial();
}
