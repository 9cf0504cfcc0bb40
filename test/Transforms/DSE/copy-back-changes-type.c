// Bytes that are copied back from an `int` object are an `int` from then on,
// although the write has no tag and changes no bit. Without that write, the
// load of `*q` seems to miss the `float` store. Both functions return
// 0x3f800000.

// RUN: %{import-c} | dse-opt --memssa-opt | %{export-and-run} | FileCheck %s --match-full-lines
// RUN: %{import-c} | dse-opt --memssa-dse --memssa-forward | %{export-and-run} | FileCheck %s --match-full-lines

// CHECK: 3f800000 3f800000

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__attribute__((noinline)) int byStore(int *q, float *r, void *p) {
  *q = 5;
  *r = 1;
  int word;
  memcpy(&word, p, sizeof word);
  memcpy(p, &word, sizeof word);
  return *q;
}

__attribute__((noinline)) int byCopy(int *q, float *r, void *p) {
  *q = 5;
  *r = 1;
  int words[4];
  memcpy(words, p, sizeof words);
  memcpy(p, words, sizeof words);
  return *q;
}

int main(void) {
  void *volatile cell = calloc(4, sizeof(int));
  printf("%x %x\n", byStore(cell, cell, cell), byCopy(cell, cell, cell));
}
