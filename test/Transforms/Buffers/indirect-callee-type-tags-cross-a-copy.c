// The target of an indirect call may have type tags, so it must not be given
// the other side of a copy that changes the type of the bytes. Once LLVM
// resolves and inlines the call, its `int` stores would seem to miss the
// `float` load.

// RUN: %{import-c} | dse-opt --memssa-copy-opt | %{export} | opt -O2 | lli -O0 | FileCheck %s --match-full-lines

// CHECK: 1

#include <stdio.h>
#include <string.h>

typedef void Producer(__attribute__((noescape)) int *, int);

static void produce(__attribute__((noescape)) int *bits, int j) {
  bits[j] = 0x3f800000;
}

static void set(float *reals, int i) { reals[i] = 2; }
static float get(const float *reals, int i) { return reals[i]; }

static float convert(Producer *producer, int i, int j) {
  int bits[64];
  float reals[64];
  set(reals, i);
  producer(bits, j);
  memcpy(reals, bits, sizeof reals);
  return get(reals, i);
}

__attribute__((noinline)) float run(int i, int j) {
  return convert(produce, i, j);
}

int main(void) {
  volatile int i = 3;
  printf("%g\n", run(i, i));
}
