//===- WorkCounters.h - Count steps, not seconds --------------------------===//
//
// Process-wide counts of the steps that the algorithms take. Unlike times they
// are repeatable, so a test can compare them at two sizes of input. While they
// are off, a count costs one test of a flag.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_SUPPORT_WORKCOUNTERS_H
#define MEMSSA_LIB_SUPPORT_WORKCOUNTERS_H

#include "llvm/Support/raw_ostream.h"

#include <cstdint>

namespace mlir::memssa {

enum class Work : uint8_t {
  /// Ops that are decoded or scanned.
  Ops,
  /// Accesses that a dataflow passes.
  Transfers,
  /// Versions that the walker looks at.
  Versions,
  /// Entries and summaries that an index tests.
  Probes,
  /// Alias tags that are compared or collected.
  Tags,
  /// Segments and edges that a search of the flow graph passes.
  Edges,
  /// Symbols that a search of a module passes.
  Symbols,
};

namespace detail {
extern bool isCountingWork;
void addWork(Work kind, uint64_t steps);
} // namespace detail

inline void countWork(Work kind, uint64_t steps = 1) {
  if (LLVM_UNLIKELY(detail::isCountingWork))
    detail::addWork(kind, steps);
}

/// No pass may be running.
void startCountingWork();
/// Prints a line with the name and the count of each kind.
void printWork(llvm::raw_ostream &os);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_SUPPORT_WORKCOUNTERS_H
