//===- Strips.h - Ops that run a strip at a time --------------------------===//
//
// What contraction and the models of structured ops tell each other. A *row* of
// an op is one iteration of its outermost loop, leaving aside loops that run
// once. A row of a buffer is the elements that share an index in the dimension
// that this loop runs along. A *strip* is some consecutive rows.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_INTERFACES_STRIPS_H
#define MEMSSA_INTERFACES_STRIPS_H

#include "mlir/IR/Operation.h"

namespace mlir::memssa {

/// For the strip from `begin` up to `end`, the rows from `begin + low` up to
/// `end + high`.
struct RowRange {
  /// How many of them the next strip has too.
  int64_t getOverlap() const { return high - low; }
  bool isZero() const { return low == 0 && high == 0; }
  RowRange operator+(RowRange other) const {
    return {low + other.low, high + other.high};
  }
  RowRange join(RowRange other) const {
    return {std::min(low, other.low), std::max(high, other.high)};
  }

  int64_t low = 0, high = 0;
};

/// A memref that an op accesses.
struct RowOperand {
  OpOperand *use;
  /// The memref is a box of this one, which has the same rank.
  Value buffer;
  SmallVector<int64_t, 4> offsets;
  /// If there is one, a strip of the op touches only `rows` in this dimension
  /// of the buffer, and no two of the buffer's elements share an address.
  std::optional<unsigned> dimension;
  RowRange rows;
  bool isWritten = false;
  /// The buffer is an allocation that could be made with fewer rows. Its other
  /// sizes are static, and a row has about this many bytes. Otherwise zero.
  int64_t rowBytes = 0;
};

/// An op that does the same if its strips run one after another.
struct RowLoop {
  Operation *op = nullptr;
  SmallVector<RowOperand, 4> operands;
  /// The dimensions of operands whose size is the number of rows. Not empty.
  SmallVector<std::pair<Value, unsigned>, 4> extents;
  /// About the size of the largest operand that every row uses all of.
  int64_t reusedBytes = 0;
  /// Computing an element takes longer than fetching it from memory.
  bool isCostly = false;
};

/// Ops that are to run in turn on each strip, and the buffers that shrink.
struct StripPlan {
  struct Stage {
    const RowLoop *loop;
    RowRange range;
  };
  struct Buffer {
    Value root;
    unsigned dimension;
    int64_t rowBytes, maxRows;
    /// The rows that it is to hold.
    RowRange range;
  };

  SmallVector<Stage> stages;
  SmallVector<Buffer> buffers;
  /// The strips divide the rows of the last stage. Each has this many, but the
  /// last may have fewer.
  int64_t rows = 0;
};

} // namespace mlir::memssa

#endif // MEMSSA_INTERFACES_STRIPS_H
