// A copy lets bytes that were stored as `int` be read as `float`. The type tags
// inside a callee stay, so it must not be given the other side of such a copy.
// Once LLVM inlines it, those tags would keep its accesses apart from the
// caller's. The program prints 1, and then the bits of 1.0.

// RUN: %{import-c} | dse-opt --memssa-copy-opt | %{export} | opt -O2 | lli -O0 | FileCheck %s --match-full-lines
// RUN: %{import-c} | dse-opt --memssa-opt | %{export} | opt -O2 | lli -O0 | FileCheck %s --match-full-lines

// CHECK:      1
// CHECK-NEXT: 3f800000

#include <stdio.h>
#include <string.h>

static float get(const float *f, int i) { return f[i]; }

__attribute__((noinline)) float toFloat(int i, int j) {
  int bits[64] = {0};
  float reals[64];
  bits[j] = 0x3f800000;
  memcpy(reals, bits, sizeof reals);
  return get(reals, i);
}

static void set(float *f, int i) {
  memset(f, 0, 64 * sizeof *f);
  f[i] = 1;
}

__attribute__((noinline)) int toBits(int i, int j) {
  int bits[64];
  float reals[64];
  set(reals, i);
  memcpy(bits, reals, sizeof reals);
  return bits[j];
}

int main(void) {
  volatile int k = 5;
  printf("%g\n", toFloat(k, k));
  printf("%x\n", toBits(k, k));
}
