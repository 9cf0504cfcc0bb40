//===- Host.cpp - The runtime within memssa-compare -----------------------===//

#include "Runtime.h"

#include "llvm/Support/Compiler.h"

#include <cfenv>
#include <csetjmp>
#include <sys/time.h>

#if LLVM_ADDRESS_SANITIZER_BUILD
#include <sanitizer/lsan_interface.h>
#endif

using namespace mlir::memssa;
using namespace mlir::memssa::difftest;

namespace {
struct Exception {};
} // namespace

static std::jmp_buf jumpTarget;
static Exit jumpReason;

Exit difftest::callAndCatch(void (*function)(const void *),
                            const void *argument) {
#if LLVM_ADDRESS_SANITIZER_BUILD
  // A program that jumps out of a landing pad leaks its exception.
  __lsan::ScopedDisabler allowLeaks;
#endif
  if (setjmp(jumpTarget))
    return jumpReason;
  try {
    function(argument);
  } catch (Exception) {
    return Exit::Throw;
  }
  return Exit::Return;
}

void difftest::leave(Exit exit) {
  if (exit == Exit::Throw)
    throw Exception();
  jumpReason = exit;
  std::longjmp(jumpTarget, 1);
}

void difftest::limitTime(int seconds) {
  itimerval timer = {{0, 0}, {seconds, 0}};
  setitimer(ITIMER_VIRTUAL, &timer, nullptr);
}

/// Returns the floating-point exception flags, and clears them.
// NOLINTNEXTLINE(readability-identifier-naming)
DIFFTEST_EXPORT int64_t difftest_take_float_flags() {
  int flags = std::fetestexcept(FE_ALL_EXCEPT);
  std::feclearexcept(FE_ALL_EXCEPT);
  return flags;
}
