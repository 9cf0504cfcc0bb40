//===- Runtime.cpp - Inputs, shared memory and observations ---------------===//

#include "Runtime.h"

using namespace mlir::memssa;
using namespace mlir::memssa::difftest;

namespace {
/// Where the arguments point, in words from the start of the arena.
struct Placement {
  intptr_t first, second, matrix, view, rowStride, columnStride;
};

struct Call {
  void *entry;
  Placement at;
  int64_t first, second;
  uint32_t word;
};
} // namespace

/// The arguments are in turn apart, equal and partly overlapping.
static constexpr Placement placements[] = {
    {0, 8, 16, 32, 4, 1}, {0, 0, 0, 0, 4, 1},     {0, 1, 16, 16, 1, 4},
    {2, 0, 16, 17, 4, 1}, {16, 20, 16, 12, 8, 2},
};
/// The two small integer arguments take all pairs of values below these.
static constexpr int firstLimit = 4, secondLimit = 5;

static uint32_t arena[64];
/// What the `noalias` argument points to.
static uint32_t exclusive[8];
static const void *exported;
/// State that programs reach only through calls.
static int64_t mode;
static uint64_t hash;

static uint64_t mix(uint64_t state, uint64_t value) {
  state = (state ^ value) * 0x9e3779b97f4a7c15 + 1;
  return state ^ state >> 29;
}

static uint64_t mix(uint64_t state, const void *pointer, size_t size) {
  const auto *bytes = static_cast<const uint8_t *>(pointer);
  for (uint64_t word; size >= sizeof(word); size -= sizeof(word)) {
    __builtin_memcpy(&word, bytes, sizeof(word));
    state = mix(state, word);
    bytes += sizeof(word);
  }
  for (size_t i = 0; i < size; ++i)
    state = mix(state, bytes[i]);
  return state;
}

void difftest::observe(uint64_t value) { hash = mix(hash, value); }

void difftest::inspect(const void *pointer, size_t size) {
  hash = mix(hash, pointer, size);
}

static void scribble(void *pointer, size_t size) {
  for (size_t i = 0; i < size; ++i)
    static_cast<uint8_t *>(pointer)[i] = 0xa0 + size + i;
}

/// Takes the descriptor of a matrix with any layout.
template <typename Element, typename Visitor>
static void visitMatrix(Element *data, intptr_t offset, intptr_t rows,
                        intptr_t columns, intptr_t rowStride,
                        intptr_t columnStride, Visitor visit) {
  for (intptr_t i = 0; i < rows; ++i)
    for (intptr_t j = 0; j < columns; ++j)
      visit(data[offset + i * rowStride + j * columnStride]);
}

/// Small numbers and zeros of both signs are common.
static void randomize(float &element, uint64_t random) {
  element = (random & 1 ? 0.3f : -0.3f) * static_cast<int>(random >> 61);
}

static void randomize(uint32_t &element, uint64_t random) { element = random; }

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot have them.
/// Defines functions that read, and that overwrite, a matrix of this type.
#define DIFFTEST_MATRIX_FUNCTIONS(NAME, TYPE)                                  \
  DIFFTEST_EXPORT void difftest_inspect_##NAME(                                \
      void *, TYPE *data, intptr_t offset, intptr_t rows, intptr_t columns,    \
      intptr_t rowStride, intptr_t columnStride) {                             \
    visitMatrix(data, offset, rows, columns, rowStride, columnStride,          \
                [](TYPE &element) { inspect(&element, sizeof(element)); });    \
  }                                                                            \
  DIFFTEST_EXPORT void difftest_randomize_##NAME(                              \
      void *, TYPE *data, intptr_t offset, intptr_t rows, intptr_t columns,    \
      intptr_t rowStride, intptr_t columnStride) {                             \
    visitMatrix(data, offset, rows, columns, rowStride, columnStride,          \
                [](TYPE &element) {                                            \
                  observe(0);                                                  \
                  randomize(element, hash);                                    \
                });                                                            \
  }

// NOLINTEND(bugprone-macro-parentheses)

// NOLINTBEGIN(readability-identifier-naming)
DIFFTEST_MATRIX_FUNCTIONS(i32, uint32_t)
DIFFTEST_MATRIX_FUNCTIONS(f32, float)

DIFFTEST_EXPORT uint32_t difftest_shared_bytes[8];
DIFFTEST_EXPORT uint32_t difftest_shared_table[16];
uint32_t difftest_shared_bytes[8], difftest_shared_table[16];

DIFFTEST_EXPORT void difftest_observe(uint64_t value) { observe(value); }

DIFFTEST_EXPORT void difftest_inspect(const void *pointer, int64_t size) {
  inspect(pointer, size);
}

DIFFTEST_EXPORT void difftest_scribble(void *pointer, int64_t size) {
  scribble(pointer, size);
}

DIFFTEST_EXPORT void difftest_meddle() {
  observe(hashShared());
  changeShared();
}

DIFFTEST_EXPORT int64_t difftest_opaque(int64_t value) { return value; }
DIFFTEST_EXPORT int64_t difftest_get_mode() { return mode; }
DIFFTEST_EXPORT void difftest_set_mode(int64_t value) { mode = value; }

DIFFTEST_EXPORT void difftest_throw_if(int64_t condition) {
  if (condition)
    leave(Exit::Throw);
}

DIFFTEST_EXPORT void difftest_bail_if(int64_t condition) {
  if (condition)
    leave(Exit::Jump);
}

DIFFTEST_EXPORT void difftest_abort_unless(int64_t condition) {
  if (!condition)
    leave(Exit::Abort);
}

// Linked programs share declarations, which differ between dialects.
DIFFTEST_EXPORT uint32_t difftest_memfx_shared_bytes[8]
    __attribute__((alias("difftest_shared_bytes")));

DIFFTEST_EXPORT void difftest_memfx_inspect(const void *pointer, size_t size) {
  inspect(pointer, size);
}

DIFFTEST_EXPORT void difftest_memfx_scribble(void *pointer, size_t size) {
  scribble(pointer, size);
}
// NOLINTEND(readability-identifier-naming)

uint64_t difftest::hashShared() {
  uint64_t state = mix(0, arena, sizeof(arena));
  state = mix(state, difftest_shared_bytes, sizeof(difftest_shared_bytes));
  state = mix(state, difftest_shared_table, sizeof(difftest_shared_table));
  return exported ? mix(state, exported, 16) : state;
}

void difftest::changeShared() {
  for (uint32_t &word : arena)
    ++word;
  ++difftest_shared_bytes[0];
  ++difftest_shared_table[0];
}

/// Small words are common, so that tests of loaded values go both ways.
template <size_t Size>
static void initialize(uint32_t (&words)[Size], uint32_t &state) {
  for (uint32_t &word : words) {
    state = state * 1664525 + 1013904223;
    word = state >> 30 ? state : state >> 20 & 1;
  }
}

/// An entry function without memref parameters ignores the last arguments.
template <typename... Arguments>
#ifdef __clang__
// The check reads a signature before the function, which JIT code lacks.
__attribute__((no_sanitize("function")))
#endif
static void callWith(void *entry, Arguments... arguments) {
  reinterpret_cast<void (*)(Arguments...)>(entry)(arguments...);
}

static void perform(const void *description) {
  const auto &[entry, at, first, second, word] =
      *static_cast<const Call *>(description);
  uint32_t *matrix = arena + at.matrix;
  intptr_t zero = 0, one = 1, side = 4;
  callWith(entry, arena + at.first, arena + at.second, exclusive, first, second,
           word,
           // The descriptors of two 4x4 memrefs.
           matrix, matrix, zero, side, side, side, one, //
           arena, arena, at.view, side, side, at.rowStride, at.columnStride);
}

Behavior difftest::runOnAllInputs(const Program &program) {
  exported = program.publicGlobal;
  hash = mode = 0;
  uint32_t state = 1;
  uint64_t numLeaks = 0;
  for (const Placement &at : placements) {
    for (int pair = 0; pair < firstLimit * secondLimit; ++pair) {
      initialize(arena, state);
      initialize(difftest_shared_bytes, state);
      initialize(difftest_shared_table, state);
      initialize(exclusive, state);
      resetHeap();
      resetThread();
      Call call = {program.entry, at, pair % firstLimit, pair / firstLimit,
                   state};
      Exit exit = callAndCatch(perform, &call);
      observe(static_cast<uint64_t>(exit));
      if (exit == Exit::Abort)
        return {hash, numLeaks};
      if (exit == Exit::Return)
        numLeaks += checkHeap();
      observe(hashShared());
      observe(mode);
      inspect(exclusive, sizeof(exclusive));
    }
  }
  return {hash, numLeaks};
}
