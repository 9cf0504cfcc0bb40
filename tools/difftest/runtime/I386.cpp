//===- I386.cpp - The runtime as a static 32-bit Linux executable ---------===//
//
// It writes the behavior of each program to standard output, in binary. Its
// programs have no landing pads, so an exception is just another jump.
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"

using namespace mlir::memssa;
using namespace mlir::memssa::difftest;

namespace {
enum class SystemCall { Exit = 1, Write = 4, SetTimer = 104 };
} // namespace

static void callKernel(SystemCall call, int first, const void *second = nullptr,
                       size_t third = 0) {
  asm volatile("int $0x80"
               : "+a"(call)
               : "b"(first), "c"(second), "d"(third)
               : "memory");
}

static void *jumpTarget[5];
static Exit jumpReason;

Exit difftest::callAndCatch(void (*function)(const void *),
                            const void *argument) {
  if (__builtin_setjmp(jumpTarget))
    return jumpReason;
  function(argument);
  return Exit::Return;
}

void difftest::leave(Exit exit) {
  jumpReason = exit;
  __builtin_longjmp(jumpTarget, 1);
}

void difftest::limitTime(int seconds) {
  constexpr int virtualTimer = 1;
  const int timer[] = {0, 0, seconds, 0};
  callKernel(SystemCall::SetTimer, virtualTimer, timer);
}

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier)
// Compilers call these three. They would turn loops over plain bytes back into
// the same calls.
extern "C" void *memset(void *target, int byte, size_t size) {
  for (size_t i = 0; i < size; ++i)
    static_cast<volatile char *>(target)[i] = byte;
  return target;
}

extern "C" void *memmove(void *target, const void *source, size_t size) {
  for (size_t step = 0; step < size; ++step) {
    size_t i = target < source ? step : size - 1 - step;
    static_cast<volatile char *>(target)[i] =
        static_cast<const char *>(source)[i];
  }
  return target;
}

extern "C" void *memcpy(void *target, const void *source, size_t size) {
  return memmove(target, source, size);
}

extern "C" const Program difftest_programs[];

extern "C" __attribute__((force_align_arg_pointer)) void _start() {
  for (const Program *program = difftest_programs; program->entry; ++program) {
    limitTime(1);
    Behavior behavior = runOnAllInputs(*program);
    callKernel(SystemCall::Write, 1, &behavior, sizeof(behavior));
  }
  callKernel(SystemCall::Exit, 0);
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)
