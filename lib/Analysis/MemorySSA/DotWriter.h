//===- DotWriter.h - Draw MemorySSA with Graphviz -------------------------===//
//
// Each version and use is a node, in a box for its segment. A solid edge comes
// from its defining access, or into a phi, and a dashed one from its clobber if
// that is another. Versions have the numbers that `MemorySSA::print` gives
// them.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_MEMORYSSA_DOTWRITER_H
#define MEMSSA_LIB_ANALYSIS_MEMORYSSA_DOTWRITER_H

#include "memssa/Analysis/MemorySSA.h"

namespace mlir::memssa {

/// Writes one graph, which is complete once the writer is destroyed.
class DotWriter {
public:
  explicit DotWriter(raw_ostream &os);
  DotWriter(const DotWriter &) = delete;
  ~DotWriter();

  /// Adds `ssa` in a box of its own. `title` may hold any bytes.
  void add(StringRef title, MemorySSA &ssa);

private:
  raw_ostream &os;
  unsigned numBoxes = 0;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_MEMORYSSA_DOTWRITER_H
