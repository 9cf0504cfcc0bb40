//===- Runtime.cpp - The world around a generated program -----------------===//
//
// generator/runtime.py declares these functions and states what is true of
// them.
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"

#include "mlir/ExecutionEngine/CRunnerUtils.h"

#include <csetjmp>

#if LLVM_ADDRESS_SANITIZER_BUILD
#include <sanitizer/lsan_interface.h>
#endif

using namespace mlir::memssa;

namespace {
/// The memory that any function may access.
struct SharedMemory {
  int32_t arena[64];
  int32_t bytes[8];
  int32_t table[16];
};

/// Where the arguments point, in words from the start of the arena.
struct Placement {
  int64_t first, second, matrix, view, rowStride, columnStride;
};

struct Exception {};
} // namespace

/// The arguments are in turn apart, equal and partly overlapping.
static constexpr Placement placements[] = {
    {0, 8, 16, 32, 4, 1}, {0, 0, 0, 0, 4, 1},     {0, 1, 16, 16, 1, 4},
    {2, 0, 16, 17, 4, 1}, {16, 20, 16, 12, 8, 2},
};
/// The two small integer arguments take all pairs of values below these.
static constexpr int64_t firstLimit = 4, secondLimit = 5;

static SharedMemory shared;
/// What the `noalias` argument points to.
static int32_t exclusive[8];
static const void *exported;
static uint64_t hash;
static std::jmp_buf bailTarget;

static void observe(uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15 + 1;
  hash ^= hash >> 29;
}

static void inspect(const void *pointer, int64_t size) {
  for (int64_t i = 0; i < size; ++i)
    observe(static_cast<const uint8_t *>(pointer)[i]);
}

static void scribble(void *pointer, int64_t size) {
  for (int64_t i = 0; i < size; ++i)
    static_cast<uint8_t *>(pointer)[i] = 0xa0 + size + i;
}

static void inspectShared() {
  inspect(&shared, sizeof(shared));
  if (exported)
    inspect(exported, 16);
}

static void meddle() {
  inspectShared();
  for (int32_t &word : shared.arena)
    ++word;
  ++shared.bytes[0];
  ++shared.table[0];
}

static void throwIf(int64_t condition) {
  if (condition)
    throw Exception();
}

static void bailIf(int64_t condition) {
  if (condition)
    std::longjmp(bailTarget, 1);
}

const llvm::StringMap<void *> &difftest::getRuntimeSymbols() {
  auto address = [](auto *symbol) { return reinterpret_cast<void *>(symbol); };
  static const llvm::StringMap<void *> symbols = {
      {"observe", address(observe)},
      {"inspect", address(inspect)},
      {"scribble", address(scribble)},
      {"meddle", address(meddle)},
      {"throw_if", address(throwIf)},
      {"bail_if", address(bailIf)},
      {"memrefCopy", address(memrefCopy)},
      {"shared_bytes", shared.bytes},
      {"shared_table", shared.table},
      // Linked programs share declarations, which differ between dialects.
      {"memfx_inspect", address(inspect)},
      {"memfx_scribble", address(scribble)},
      {"memfx_shared_bytes", shared.bytes},
  };
  return symbols;
}

/// Small words are common, so that tests of loaded values go both ways.
template <size_t Size>
static void initialize(int32_t (&words)[Size], uint32_t &state) {
  for (int32_t &word : words) {
    state = state * 1664525 + 1013904223;
    word = state >> 30 ? state : state >> 20 & 1;
  }
}

/// An entry function without memref parameters ignores the last arguments.
template <typename... Arguments>
#if LLVM_ADDRESS_SANITIZER_BUILD
// The check reads a signature before the function, which JIT code lacks.
LLVM_NO_SANITIZE("function")
#endif
    static void call(void *entry, Arguments... arguments) {
  if (setjmp(bailTarget))
    return observe(1);
  try {
    reinterpret_cast<void (*)(Arguments...)>(entry)(arguments...);
  } catch (Exception) {
    observe(2);
  }
}

uint64_t difftest::runOnAllInputs(void *entry, const void *publicGlobal) {
#if LLVM_ADDRESS_SANITIZER_BUILD
  // Programs need not free what they allocate.
  __lsan::ScopedDisabler allowLeaks;
#endif
  exported = publicGlobal;
  hash = 0;
  uint32_t state = 1;
  for (const Placement &at : placements) {
    for (int64_t pair = 0; pair < firstLimit * secondLimit; ++pair) {
      initialize(shared.arena, state);
      initialize(shared.bytes, state);
      initialize(shared.table, state);
      initialize(exclusive, state);
      int32_t *arena = shared.arena, *matrix = arena + at.matrix;
      int64_t zero = 0, one = 1, side = 4;
      call(entry, arena + at.first, arena + at.second, exclusive,
           pair % firstLimit, pair / firstLimit, state,
           // The descriptors of two 4x4 memrefs.
           matrix, matrix, zero, side, side, side, one, //
           arena, arena, at.view, side, side, at.rowStride, at.columnStride);
      inspectShared();
      inspect(exclusive, sizeof(exclusive));
    }
  }
  return hash;
}
