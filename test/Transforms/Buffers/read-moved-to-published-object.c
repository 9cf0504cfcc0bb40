// After a release fence, a relaxed store may hand a private object to another
// thread, which may then write it. A read of a copy that was made before the
// fence must not become a read of that object, be the object the source of the
// copy or its target. The program prints 7 twice.

// RUN: %{import-c} | dse-opt --memssa-copy-opt | %{export-and-run} | FileCheck %s --match-full-lines
// RUN: %{import-c} | dse-opt --memssa-opt | %{export-and-run} | FileCheck %s --match-full-lines

// CHECK:      7
// CHECK-NEXT: 7

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int *slot;
int done;

void *consume(void *unused) {
  int *p;
  while (!(p = __atomic_exchange_n(&slot, 0, __ATOMIC_ACQUIRE)))
    ;
  p[2] = 99;
  __atomic_store_n(&done, 1, __ATOMIC_RELEASE);
  return 0;
}

#define HAND_OVER(p)                                                           \
  __atomic_thread_fence(__ATOMIC_RELEASE);                                     \
  __atomic_store_n(&slot, p, __ATOMIC_RELAXED);                                \
  while (!__atomic_load_n(&done, __ATOMIC_RELAXED))

int snapshot(int i, int j) {
  int t[8];
  int *p = malloc(sizeof t);
  p[j] = 7;
  p[j + 1] = 8;
  memcpy(t, p, sizeof t);
  HAND_OVER(p);
  return t[i];
}

int original(int i, int j) {
  int t[8];
  int *p = malloc(sizeof t);
  t[j] = 7;
  memcpy(p, t, sizeof t);
  HAND_OVER(p);
  return t[i];
}

void run(int (*produce)(int, int)) {
  pthread_t thread;
  done = 0;
  pthread_create(&thread, 0, consume, 0);
  printf("%d\n", produce(2, 2));
  pthread_join(thread, 0);
}

int main(void) {
  run(snapshot);
  run(original);
}
