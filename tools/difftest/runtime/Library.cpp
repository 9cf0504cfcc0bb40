//===- Library.cpp - Functions of the C library and of MLIR's -------------===//
//
// The real ones would end the process on a failed check, and MLIR's has no
// 32-bit build.
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"

using namespace mlir::memssa::difftest;

namespace {
/// The sizes and then the strides follow it.
struct Descriptor {
  char *allocated, *aligned;
  intptr_t offset;
};

struct UnrankedMemRef {
  intptr_t rank;
  const Descriptor *descriptor;

  const intptr_t *getSizes() const {
    return reinterpret_cast<const intptr_t *>(descriptor + 1);
  }
  intptr_t getStride(intptr_t axis) const { return getSizes()[rank + axis]; }
};

struct Copy {
  intptr_t elementSize;
  const UnrankedMemRef &source, &target;

  /// Copies the axes from `axis` on, which start at the given elements.
  void run(intptr_t axis, intptr_t from, intptr_t to) const {
    if (axis == source.rank) {
      __builtin_memmove(target.descriptor->aligned + to * elementSize,
                        source.descriptor->aligned + from * elementSize,
                        elementSize);
      return;
    }
    for (intptr_t i = 0; i < source.getSizes()[axis]; ++i)
      run(axis + 1, from + i * source.getStride(axis),
          to + i * target.getStride(axis));
  }
};
} // namespace

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier)
DIFFTEST_EXPORT void difftest_memrefCopy(intptr_t elementSize,
                                         const UnrankedMemRef *source,
                                         const UnrankedMemRef *target) {
  Copy{elementSize, *source, *target}.run(0, source->descriptor->offset,
                                          target->descriptor->offset);
}

DIFFTEST_EXPORT void *difftest___memset_chk(void *target, int byte, size_t size,
                                            size_t limit) {
  if (size > limit)
    leave(Exit::Abort);
  return __builtin_memset(target, byte, size);
}

DIFFTEST_EXPORT void *difftest___memmove_chk(void *target, const void *source,
                                             size_t size, size_t limit) {
  if (size > limit)
    leave(Exit::Abort);
  return __builtin_memmove(target, source, size);
}

// A failed `cf.assert` calls these two. Its message names a source location.
DIFFTEST_EXPORT void difftest_puts(const char *) {}
DIFFTEST_EXPORT void difftest_abort() { leave(Exit::Abort); }
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)
