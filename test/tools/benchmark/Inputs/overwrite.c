#include <stdio.h>

// The load of `*other` cannot see the first store, which is dead.
__attribute__((noinline)) void set(int *restrict target, int *restrict other) {
  *target = 1;
  if (*other)
    *other = 0;
  *target = 2;
}

int main(void) {
  int target, other = 1;
  set(&target, &other);
  printf("%d %d\n", target, other);
}
