// A flag such as `nneg` holds only where its op runs. Under `i >= 0`, LLVM
// turns the unsigned index into `zext nneg`, so that load must stay under the
// test. The program prints 7.

// RUN: clang -O1 -w -S -emit-llvm %s -o - | %{import} | dse-opt --memssa-licm | %{export-and-run} | FileCheck %s --match-full-lines
// RUN: clang -O1 -w -S -emit-llvm %s -o - | %{import} | dse-opt --memssa-opt | %{export-and-run} | FileCheck %s --match-full-lines

// CHECK: 7

#include <stdio.h>

__attribute__((noinline)) int sum(int *p, int *q, int i, int n, char *wanted) {
  int s = p[i];
  *q = 0;
  if (n > 0) {
    int k = 0;
    do
      if (wanted[k] && i >= 0)
        s += p[(unsigned)i];
    while (++k < n);
  }
  return s;
}

int data[2] = {7, 8}, other;
char wanted[3] = {1, 1, 1};
volatile int minus_one = -1, three = 3;

int main(void) {
  printf("%d\n", sum(data + 1, &other, minus_one, three, wanted));
}
