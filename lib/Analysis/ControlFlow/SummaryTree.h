//===- SummaryTree.h - Search a range of a list ---------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_CONTROLFLOW_SUMMARYTREE_H
#define MEMSSA_LIB_ANALYSIS_CONTROLFLOW_SUMMARYTREE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace mlir::memssa {

/// Keeps a `Summary` of each aligned range of a fixed list, so that a search
/// can leap over those that cannot match. `a.join(b)` summarises both.
template <typename Summary>
class SummaryTree {
public:
  explicit SummaryTree(llvm::SmallVector<Summary, 0> items) {
    levels.push_back(std::move(items));
    while (levels.back().size() > 1) {
      llvm::SmallVector<Summary, 0> parents;
      for (size_t left = 0; left + 1 < levels.back().size(); left += 2)
        parents.push_back(levels.back()[left].join(levels.back()[left + 1]));
      levels.push_back(std::move(parents));
    }
  }

  /// The last index in `[begin, end)` whose item passes `mayMatch`, which
  /// must pass each summary that includes such an item too.
  std::optional<size_t>
  findLast(size_t begin, size_t end,
           llvm::function_ref<bool(const Summary &)> mayMatch) const {
    while (begin < end) {
      size_t level = 0;
      while (level + 1 < levels.size() && end % (size_t(2) << level) == 0 &&
             !mayMatch(levels[level + 1][(end >> (level + 1)) - 1]))
        ++level;
      end -= size_t(1) << level;
      if (level == 0 && mayMatch(levels[0][end]))
        return end;
    }
    return std::nullopt;
  }

private:
  llvm::SmallVector<llvm::SmallVector<Summary, 0>> levels;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_CONTROLFLOW_SUMMARYTREE_H
