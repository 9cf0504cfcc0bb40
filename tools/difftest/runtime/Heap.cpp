//===- Heap.cpp - The heap of a generated program -------------------------===//
//
// One run of a program never gets the same bytes twice. New and freed objects
// hold junk, so that a lost initialisation or a late read shows. A second free
// traps, and so does a late write, when the run ends.
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"

using namespace mlir::memssa;
using namespace mlir::memssa::difftest;

namespace {
/// What precedes each object.
struct Header {
  size_t size;
  /// The object while it lives.
  const void *object;
  const Header *previous;
};
} // namespace

static constexpr size_t capacity = size_t(1) << 24, defaultAlignment = 16;
alignas(4096) static uint8_t heap[capacity];
static uint8_t saved[capacity];
static size_t used;
static const Header *newest;
static constexpr uint8_t poison = 0xdd;

static Header &getHeader(void *object) {
  return static_cast<Header *>(object)[-1];
}

static void *allocate(size_t size, size_t alignment, uint8_t contents) {
  size_t start = (used + sizeof(Header) + alignment - 1) & -alignment;
  if (size > capacity || start > capacity - size)
    __builtin_trap();
  used = start + size;
  getHeader(heap + start) = {size, heap + start, newest};
  newest = &getHeader(heap + start);
  return __builtin_memset(heap + start, contents, size);
}

void difftest::resetHeap() {
  used = 0;
  newest = nullptr;
}

size_t difftest::checkHeap() {
  size_t numLive = 0;
  for (const Header *header = newest; header; header = header->previous) {
    if (header->object) {
      ++numLive;
      continue;
    }
    const auto *bytes = reinterpret_cast<const uint8_t *>(header + 1);
    uint8_t changes = 0;
    for (size_t i = 0; i < header->size; ++i)
      changes |= bytes[i] ^ poison;
    if (changes)
      __builtin_trap();
  }
  return numLive;
}

void difftest::saveHeap() { __builtin_memcpy(saved, heap, used); }

const void *difftest::getSaved(const void *object) {
  return saved + (static_cast<const uint8_t *>(object) - heap);
}

// NOLINTBEGIN(readability-identifier-naming)
DIFFTEST_EXPORT void *difftest_malloc(size_t size) {
  return allocate(size, defaultAlignment, 0xcd);
}

DIFFTEST_EXPORT void *difftest_calloc(size_t count, size_t size) {
  return allocate(count * size, defaultAlignment, 0);
}

DIFFTEST_EXPORT void *difftest_aligned_alloc(size_t alignment, size_t size) {
  return allocate(
      size, alignment < defaultAlignment ? defaultAlignment : alignment, 0xcd);
}

/// Gives more than was asked for, as `allocsize` allows.
DIFFTEST_EXPORT void *difftest_allocate_32_more(size_t size) {
  return difftest_malloc(size + 32);
}

DIFFTEST_EXPORT void difftest_free(void *object) {
  if (!object)
    return;
  Header &header = getHeader(object);
  if (header.object != object)
    __builtin_trap();
  header.object = nullptr;
  __builtin_memset(object, poison, header.size);
}
// NOLINTEND(readability-identifier-naming)
