//===- Thread.cpp - A model of a second thread ----------------------------===//
//
// The thread waits for a mailbox to be set, reads what the program published
// with it, and clears the mailbox. It runs at hooks that the passes never see:
// Instrumentation.cpp puts them around each atomic op and fence.
//
// It is as unhelpful as the memory model allows. It reads memory as that was at
// the program's last release, and its writes arrive only at the next acquire.
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"

using namespace mlir::memssa;
using namespace mlir::memssa::difftest;

static constexpr size_t messageWords = 4;

static uint64_t releasedShared;
/// The writes that have yet to arrive.
static bool hasChangedShared;
static uint32_t *changedMessage;

// NOLINTBEGIN(readability-identifier-naming)
/// Has the thread read and write all shared memory.
DIFFTEST_EXPORT uint32_t difftest_turn;
DIFFTEST_EXPORT uint32_t difftest_memref_turn
    __attribute__((alias("difftest_turn")));
/// An object on the heap for the thread to read atomically.
DIFFTEST_EXPORT uint32_t *difftest_shown;
/// An object on the heap for the thread to read and write.
DIFFTEST_EXPORT uint32_t *difftest_lent;
uint32_t difftest_turn;
// `memfx` wants a pointer's atomic accesses aligned for either width.
uint32_t *difftest_shown __attribute__((aligned(8)));
uint32_t *difftest_lent __attribute__((aligned(8)));

DIFFTEST_EXPORT void difftest_before_release() {
  releasedShared = hashShared();
  saveHeap();
}

DIFFTEST_EXPORT void difftest_after_acquire() {
  if (hasChangedShared)
    changeShared();
  for (size_t i = 0; changedMessage && i < messageWords; ++i)
    ++changedMessage[i];
  hasChangedShared = false;
  changedMessage = nullptr;
}

DIFFTEST_EXPORT void difftest_after_atomic() {
  if (difftest_turn) {
    observe(releasedShared);
    hasChangedShared = true;
  }
  if (difftest_lent)
    changedMessage = difftest_lent;
  if (const uint32_t *message = difftest_lent ? difftest_lent : difftest_shown)
    inspect(getSaved(message), messageWords * sizeof(*message));
  difftest_turn = 0;
  difftest_shown = difftest_lent = nullptr;
}
// NOLINTEND(readability-identifier-naming)

void difftest::resetThread() {
  releasedShared = 0;
  hasChangedShared = false;
  changedMessage = nullptr;
}
