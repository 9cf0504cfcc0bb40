//===- OrderList.cpp - A list that compares positions ---------------------===//

#include "memssa/Support/OrderList.h"

#include <algorithm>

using namespace mlir::memssa;

/// Labels lie strictly between 0 and this.
static constexpr uint64_t kLabelEnd = uint64_t(1) << 63;
/// The gap that appending leaves. Halving the rest would use it up in 63 steps.
static constexpr uint64_t kAppendGap = uint64_t(1) << 32;
/// A range of 2^k labels is sparse enough with at most this^k elements.
static constexpr double kCapacityGrowth = 1.5;

void OrderList::insert(iterator position, OrderNode &node) {
  uint64_t before = position == begin() ? 0 : std::prev(position)->label;
  uint64_t after = position == end() ? kLabelEnd : position->label;
  iterator first = nodes.insert(position, node);
  node.label = before + std::min((after - before) / 2, kAppendGap);
  if (node.label != before)
    return;

  iterator last = position;
  uint64_t count = 1, width = 1, low = before;
  for (double capacity = 1;
       width < kLabelEnd && static_cast<double>(count) >= capacity;
       capacity *= kCapacityGrowth) {
    width *= 2;
    low &= ~(width - 1);
    for (; first != begin() && std::prev(first)->label >= low; --first)
      ++count;
    for (; last != end() && last->label < low + width; ++last)
      ++count;
  }
  uint64_t gap = width / (count + 1);
  for (; first != last; ++first)
    first->label = low += gap;
  numRelabelled += count;
}
