// A copy changes the type of bytes, and the type tags in a callee cannot be
// dropped. So a callee must not be given the other side of the copy while that
// side has tagged accesses: after inlining, its `int` stores would seem to miss
// the `float` load, and the reverse. The program prints "1 3f800000".

// RUN: %{import-c} | dse-opt --memssa-copy-opt | %{export} | opt -O2 | lli | FileCheck %s --match-full-lines
// RUN: %{import-c} | dse-opt --memssa-opt | %{export} | opt -O2 | lli | FileCheck %s --match-full-lines

// CHECK: 1 3f800000

#include <stdio.h>
#include <string.h>

static void produce(int *bits, int step) {
  for (int k = 0; k < 64; ++k)
    bits[k] = 0x3f800000 + step * k;
}

__attribute__((noinline)) float written(int i, int step) {
  float reals[64];
  int bits[64];
  produce(bits, step);
  memcpy(reals, bits, sizeof reals);
  return reals[i];
}

static int peek(const int *bits, int i) { return bits[i]; }

__attribute__((noinline)) int redirected(int i, int j, float *last) {
  float reals[64] = {0};
  int bits[64];
  reals[j] = 1;
  memcpy(bits, reals, sizeof reals);
  int result = peek(bits, i);
  reals[i + 1] = 2;
  *last = reals[j + 2];
  return result;
}

volatile int three = 3, zero = 0;

int main(void) {
  float last;
  printf("%g %x\n", written(three, zero), redirected(three, three, &last));
}
