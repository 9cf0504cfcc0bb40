//===- StoredBytes.h - The bytes that a write leaves ----------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_MEMORYGRAPH_STOREDBYTES_H
#define MEMSSA_LIB_ANALYSIS_MEMORYGRAPH_STOREDBYTES_H

#include "memssa/Analysis/MemoryGraph.h"

namespace mlir::memssa {

/// The contents of a footprint, as far as they are constant.
class StoredBytes {
public:
  StoredBytes(const Footprint &footprint, ModelCache &models);

  /// The bits of the value that it stores once or repeats.
  const std::optional<APInt> &getBits() const { return bits; }
  /// The byte that it holds everywhere.
  std::optional<uint8_t> getUniformByte() const;

private:
  std::optional<APInt> bits;
};

/// Where the bits of `part` lie in an integer that is stored at `whole`.
/// Nothing if the byte order is not known.
std::optional<unsigned> getBitPosition(Interval whole, Interval part,
                                       const Layout &layout);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_MEMORYGRAPH_STOREDBYTES_H
