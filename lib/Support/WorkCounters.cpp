//===- WorkCounters.cpp - Count steps, not seconds ------------------------===//

#include "WorkCounters.h"

#include "llvm/ADT/STLExtras.h"

#include <array>
#include <atomic>

using namespace mlir;
using namespace mlir::memssa;

static constexpr std::array kNames{"ops",  "transfers", "versions", "probes",
                                   "tags", "edges",     "symbols"};
static std::array<std::atomic<uint64_t>, kNames.size()> counts;

bool memssa::detail::isCountingWork = false;

void memssa::detail::addWork(Work kind, uint64_t steps) {
  counts[static_cast<size_t>(kind)].fetch_add(steps, std::memory_order_relaxed);
}

void memssa::startCountingWork() { detail::isCountingWork = true; }

void memssa::printWork(llvm::raw_ostream &os) {
  for (auto [name, count] : llvm::zip_equal(kNames, counts))
    os << name << ' ' << count.load() << '\n';
}
