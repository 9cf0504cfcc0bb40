//===- Heap.cpp - The heap of a generated program -------------------------===//
//
// One run of a program never gets the same bytes twice. New and freed objects
// hold junk, so that a lost initialisation or a late read shows.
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
};
} // namespace

static constexpr size_t capacity = size_t(1) << 24, defaultAlignment = 16;
alignas(4096) static uint8_t heap[capacity];
static uint8_t saved[capacity];
static size_t used;

static Header &getHeader(void *object) {
  return static_cast<Header *>(object)[-1];
}

static void *allocate(size_t size, size_t alignment, uint8_t contents) {
  size_t start = (used + sizeof(Header) + alignment - 1) & -alignment;
  if (size > capacity || start > capacity - size)
    __builtin_trap();
  used = start + size;
  getHeader(heap + start) = {size, heap + start};
  return __builtin_memset(heap + start, contents, size);
}

void difftest::resetHeap() { used = 0; }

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
  __builtin_memset(object, 0xdd, header.size);
}
// NOLINTEND(readability-identifier-naming)
