// Linked into each kernel's program by timing.py. It runs the program's main
// many times, each with other data, so that no branch is learnt. It reports the
// median time of a call of the kernel, and the heap and stack that the first
// call used.

#include <malloc.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { kLeastRuns = 4, kMostRuns = 500, kStackSize = 4 << 20, kPaint = 0xA5 };
enum { kMostCached = 256, kSlack = 128 };
static const double kBudgetSeconds = 0.04;

void programMain(void);
void __real_free(void *block);
void *__real_aligned_alloc(size_t alignment, size_t size);

static int run;
static double start, seconds[kMostRuns];
static long liveHeap, peakHeap, peak;
static volatile uintptr_t painted;

static uint64_t getRandom(void) {
  static uint64_t state;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return state >> 40;
}

/// Data for a program with its own main, whose first checksum is known.
int64_t noise(int64_t x) { return run == 0 ? x * x : (int64_t)getRandom(); }

/// These two take a `memref<?xf32>`. The data lie between -1 and 1.
void fill(void *allocated, float *data, long offset, long size, long stride) {
  for (long i = 0; i < size; ++i)
    data[offset + i] = (float)getRandom() / (1 << 23) - 1;
}

void digest(void *allocated, uint32_t *data, long offset, long size,
            long stride) {
  uint64_t hash = 0;
  for (long i = 0; i < size; ++i)
    hash = hash * 31 + data[offset + i];
  printf("%llu\n", (unsigned long long)hash);
}

/// Freed blocks, the latest last. glibc's `aligned_alloc` would not take a
/// block of the very size again, and page faults would then outweigh the
/// kernel.
static void *cached[kMostCached];
static int numCached;

static void *allocate(size_t alignment, size_t size) {
  for (int i = numCached; i-- != 0;) {
    void *block = cached[i];
    if (malloc_usable_size(block) - size <= kSlack &&
        (uintptr_t)block % alignment == 0) {
      memmove(cached + i, cached + i + 1, (--numCached - i) * sizeof(void *));
      return block;
    }
  }
  return __real_aligned_alloc(alignment, size);
}

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
  void *block = allocate(alignment, size);
  if (run == 0) {
    // Fresh memory is not zero, so that a lost fill shows.
    memset(block, kPaint, size);
    liveHeap += malloc_usable_size(block);
    peakHeap = liveHeap > peakHeap ? liveHeap : peakHeap;
  }
  return block;
}

// Otherwise the luck of alignment outweighs what is measured.
void *__wrap_malloc(size_t size) {
  return __wrap_aligned_alloc(64, (size | 63) + 1);
}

void *__wrap_calloc(size_t count, size_t size) {
  return memset(__wrap_malloc(count * size), 0, count * size);
}

void __wrap_free(void *block) {
  if (run == 0)
    liveHeap -= malloc_usable_size(block);
  if (block && numCached != kMostCached)
    cached[numCached++] = block;
  else
    __real_free(block);
}

static double getSeconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + now.tv_nsec / 1e9;
}

/// Marks the stack that the kernel is about to use.
__attribute__((noinline)) static void paintStack(void) {
  unsigned char stack[kStackSize];
  memset(stack, kPaint, kStackSize);
  painted = (uintptr_t)stack;
  __asm__ volatile("" ::: "memory");
}

void enterKernel(void) {
  if (run != 0) {
    start = getSeconds();
    return;
  }
  liveHeap = peakHeap = 0;
  paintStack();
}

void leaveKernel(void) {
  if (run != 0) {
    seconds[run - 1] = getSeconds() - start;
    return;
  }
  const unsigned char *byte = (const unsigned char *)painted;
  long stack = kStackSize;
  for (; stack != 0 && *byte == kPaint; ++byte)
    --stack;
  peak = peakHeap + stack;
}

static int compare(const void *a, const void *b) {
  double left = *(const double *)a, right = *(const double *)b;
  return (left > right) - (left < right);
}

int main(void) {
  // Keep freed memory, as a caching allocator does. Otherwise page faults
  // dominate, and each saved allocation looks several times as valuable.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, INT32_MAX);
  double end = getSeconds() + kBudgetSeconds;
  for (; run < kLeastRuns || (run < kMostRuns && getSeconds() < end); ++run)
    programMain();
  qsort(seconds, run - 1, sizeof(double), compare);
  fprintf(stderr, "%g %ld\n", seconds[(run - 1) / 2], peak);
}
