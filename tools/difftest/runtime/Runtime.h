//===- Runtime.h - The world around a generated program -------------------===//
//
// Generated programs call the functions and access the globals that this
// directory defines. Everything that a program lets them see goes into one
// hash. A program's declaration of `name` resolves to `difftest_name`, and
// generator/runtime.py states what is true of each.
//
// The runtime is also built for i386 without a C or C++ library, so only
// Host.cpp may use those.
//
//===----------------------------------------------------------------------===//

#ifndef TOOLS_DIFFTEST_RUNTIME_RUNTIME_H
#define TOOLS_DIFFTEST_RUNTIME_RUNTIME_H

#include <stddef.h>
#include <stdint.h>

/// Starts the definition of a symbol that programs may declare.
#define DIFFTEST_EXPORT extern "C" __attribute__((visibility("default")))

namespace mlir::memssa::difftest {

/// An entry of the table `difftest_programs`, which each executable defines.
struct Program {
  /// Null in the entry that ends the table.
  void *entry;
  /// Null, or the 16 bytes that the program defines for all to see.
  const void *publicGlobal;
};

/// What a program did. The layout is the same on all platforms.
struct Behavior {
  /// Of what it showed on the way and left in memory.
  uint64_t hash;
  /// How many objects were still on the heap when it returned.
  uint64_t numLeaks;
};

Behavior runOnAllInputs(const Program &program);

void observe(uint64_t value);
void inspect(const void *pointer, size_t size);
/// The hash of the memory that any function may access.
uint64_t hashShared();
void changeShared();

// Heap.cpp

/// Ends all objects on the heap.
void resetHeap();
/// Returns how many objects are not freed. Traps if a freed one was written.
size_t checkHeap();
/// Records what the heap holds now.
void saveHeap();
/// Where the recorded contents of an object on the heap are.
const void *getSaved(const void *object);

// Thread.cpp

void resetThread();

// Host.cpp or I386.cpp

/// How a call of a program ends. Memory means nothing after an abort.
enum class Exit { Return, Jump, Throw, Abort };

Exit callAndCatch(void (*function)(const void *), const void *argument);
/// Ends the running `callAndCatch`.
[[noreturn]] void leave(Exit exit);
/// Has the process killed after so much more processor time, or never for 0.
/// One program takes milliseconds, and a hang must be cheap to reduce.
void limitTime(int seconds);

} // namespace mlir::memssa::difftest

#endif // TOOLS_DIFFTEST_RUNTIME_RUNTIME_H
