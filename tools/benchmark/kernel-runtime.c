// Linked into each kernel's program by kernels.py. It runs the program's main
// RUNS times, and reports the accesses and the least time of its kernel.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void programMain(void);

static uint64_t accesses;
static double start, least = 1e9;

void countBytes(uint64_t bytes) { accesses += (bytes + 3) / 4; }

struct UnrankedMemRef {
  int64_t rank;
  struct {
    void *allocated, *aligned;
    int64_t offset, sizes[];
  } *descriptor;
};

void countStridedCopy(struct UnrankedMemRef *source) {
  uint64_t elements = 1;
  for (int64_t i = 0; i < source->rank; i++)
    elements *= source->descriptor->sizes[i];
  accesses += 2 * elements;
}

static double getSeconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + now.tv_nsec / 1e9;
}

void enterKernel(void) { start = getSeconds(); }

void leaveKernel(void) {
  double seconds = getSeconds() - start;
  if (seconds < least)
    least = seconds;
}

// Otherwise the luck of alignment outweighs what is measured.
void *__wrap_malloc(size_t size) { return aligned_alloc(64, (size | 63) + 1); }

int main(void) {
  for (int run = 0; run < RUNS; run++)
    programMain();
  fprintf(stderr, "%llu %g\n", (unsigned long long)accesses / RUNS, least);
}
