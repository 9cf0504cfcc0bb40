//===- OrderList.cpp - A list that compares positions ---------------------===//

#include "memssa/Support/OrderList.h"

#include <algorithm>

using namespace mlir::memssa;

/// A range of 2^k labels is sparse enough with fewer than this^k elements. The
/// whole range then has room for 10^11.
static constexpr double kCapacityGrowth = 1.5;

void OrderList::insertBetween(iterator position, OrderNode &node) {
  bool isFirst = position == begin(), isLast = position == end();
  uint64_t before = isFirst ? 0 : std::prev(position)->label;
  uint64_t after = isLast ? kLabelEnd : position->label;
  iterator inserted = nodes.insert(position, node);

  uint64_t gap = (after - before) / 2;
  if (gap == 0) {
    node.label = before;
    relabelAround(inserted);
    return;
  }
  if (isFirst != isLast)
    gap = std::min(gap, kEndGap);
  node.label = isFirst ? after - gap : before + gap;
}

/// Finds the smallest aligned range of labels around `node` that is sparse
/// enough, and spreads its elements evenly. Each half of that range is then a
/// constant factor below its own capacity, so the insertions that fill it again
/// pay for the next spreading. An insertion pays once for each range size.
void OrderList::relabelAround(iterator node) {
  iterator first = node, last = std::next(node);
  uint64_t count = 1, width = 1, low = node->label;
  double capacity = 1;
  while (width < kLabelEnd && static_cast<double>(count) >= capacity) {
    capacity *= kCapacityGrowth;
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
