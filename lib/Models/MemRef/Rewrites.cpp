//===- Rewrites.cpp - Change writes to memrefs ----------------------------===//

#include "Buffers.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

namespace {
/// A constant box whose elements lie at rising addresses in row-major order.
struct Grid {
  static std::optional<Grid> get(const Extent &extent);

  /// The indices of the last element that starts at or before `byte`.
  SmallVector<int64_t> locate(int64_t byte) const;

  SmallVector<int64_t> counts;
  SmallVector<int64_t> strides;
};

/// The elements from `first` to `last` in each dimension.
struct Window {
  SmallVector<int64_t> first;
  SmallVector<int64_t> last;
};
} // namespace

std::optional<Grid> Grid::get(const Extent &extent) {
  if (extent.kind != Extent::Kind::Box)
    return std::nullopt;
  Grid grid;
  int64_t span = extent.size.factor;
  for (const auto &[count, stride] : llvm::reverse(extent.dimensions)) {
    if (!count.isConstant() || !stride.isConstant() || count.factor <= 0)
      return std::nullopt;
    int64_t step = count.factor == 1 ? span : stride.factor;
    int64_t reach = 0;
    if (step < span || llvm::MulOverflow(count.factor - 1, step, reach) ||
        llvm::AddOverflow(span, reach, span))
      return std::nullopt;
    grid.counts.insert(grid.counts.begin(), count.factor);
    grid.strides.insert(grid.strides.begin(), step);
  }
  return grid;
}

SmallVector<int64_t> Grid::locate(int64_t byte) const {
  SmallVector<int64_t> indices;
  for (auto [count, stride] : llvm::zip_equal(counts, strides)) {
    indices.push_back(std::clamp<int64_t>(byte / stride, 0, count - 1));
    byte -= indices.back() * stride;
  }
  return indices;
}

/// The smallest window that has all bytes of `live`.
static Window enclose(const Grid &grid, ArrayRef<ByteRange> live) {
  Window window = {grid.counts, SmallVector<int64_t>(grid.counts.size(), 0)};
  for (const ByteRange &range : live) {
    SmallVector<int64_t> first = grid.locate(range.offset);
    SmallVector<int64_t> last = grid.locate(range.offset + range.size - 1);
    // A range that passes from one row to the next has both ends of a row.
    bool wraps = false;
    for (auto [d, count] : llvm::enumerate(grid.counts)) {
      window.first[d] = std::min(window.first[d], wraps ? 0 : first[d]);
      window.last[d] = std::max(window.last[d], wraps ? count - 1 : last[d]);
      wraps |= first[d] != last[d];
    }
  }
  return window;
}

bool models::narrowViews(OpBuilder &builder, Layout &layout,
                         ArrayRef<ByteRange> live, OpOperand &target,
                         OpOperand *source, bool keepRows) {
  // Narrow-type emulation cannot lower a view that starts within a byte.
  if (Type element = getElementTypeOrSelf(getElementTypeOrSelf(target.get()));
      element.isIntOrFloat() && element.getIntOrFloatBitWidth() < 8)
    return false;
  std::optional<Grid> grid = Grid::get(layout.getViewExtent(target.get()));
  if (!grid || live.empty() || (source && !layout.getStrides(source->get())))
    return false;

  Window window = enclose(*grid, live);
  SmallVector<int64_t> offsets, sizes;
  bool isInRow = false;
  for (auto [d, count] : llvm::enumerate(grid->counts)) {
    offsets.push_back(isInRow ? 0 : window.first[d]);
    sizes.push_back(isInRow ? count : window.last[d] - window.first[d] + 1);
    isInRow |= keepRows && sizes.back() > 1;
  }
  if (sizes == grid->counts)
    return false;

  SmallVector<int64_t> steps(sizes.size(), 1);
  for (OpOperand *view : {source, &target})
    if (view)
      view->set(memref::SubViewOp::create(builder, view->getOwner()->getLoc(),
                                          view->get(), offsets, sizes, steps));
  return true;
}
