//===- Profitability.h - Which correct rewrites pay -----------------------===//
//
// An access saved is not time saved. By default no rewrite may cost time on a
// CPU after LLVM's -O3, and each rule that serves this end is here. A rule that
// says no leaves a missed remark. docs/benchmarks.md has the measurements.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_PROFITABILITY_H
#define MEMSSA_LIB_TRANSFORMS_PROFITABILITY_H

#include "Analysis/Liveness/BufferUses.h"
#include "Transforms/Remarks/RewriteLog.h"
#include "memssa/Analysis/MemoryGraph.h"
#include "memssa/Interfaces/CopyEditing.h"

namespace mlir::memssa {

struct StripPlan;

class Profitability {
public:
  Profitability(MemoryGraph &graph, RewriteLog log)
      : graph(graph), flow(graph.getFlow()), log(log) {}

  /// Whether `load` is to take what an earlier iteration of `header` has
  /// loaded, if the back end has a vectoriser.
  bool shouldCarryLoadedValue(Operation *load, SegmentId header);

  /// Whether `access` is to use a memref of type `to` in place of `from`, which
  /// `copy` copies to or from it. The op has `numLoops` loops of its own.
  bool shouldUseOtherLayout(const MemoryAccess &access, unsigned numLoops,
                            const MemoryAccess &copy, Type from, Type to);

  /// Whether `access`, a memcpy, is to call the runtime library as `copy` does.
  /// `replacesCopy` says that the one call then stands for the other.
  bool shouldCallLibrary(const MemoryAccess &access, const MemoryAccess &copy,
                         bool replacesCopy);

  /// Whether the transfer `second` is to read `source` in place of `stop`, to
  /// which the transfer `first` has copied it.
  bool shouldSkipStop(Operation *first, Operation *second, ObjectId source,
                      ObjectId stop);

  /// Whether `op` is to leave the loop of `header`, which for that must get a
  /// guard if it may be skipped.
  bool shouldGuard(Operation *op, SegmentId header);

  /// Whether the result of `op` is to stay live throughout the loop of
  /// `header`, where `op` is. If so, it counts from now on.
  bool shouldKeepLive(Operation *op, SegmentId header);

  /// Whether the owner of `input`, which has these needs, is to write its
  /// result over it.
  bool shouldUpdateInPlace(OpOperand &input, const PointerNeeds &needs);

  /// Whether a temporary of type `part` is to grow to the type `whole` of the
  /// buffer that `copy` copies it to, so that the two can swap roles.
  bool shouldSwap(const MemoryAccess &copy, MemRefType part, MemRefType whole);

  /// Whether one allocation is to stand for `buffers` from `first` to `last`,
  /// which are ops of one block.
  bool shouldHold(Operation *first, Operation *last,
                  ArrayRef<const BufferUses *> buffers);
  /// The same for the second buffer of a swap in `loop`, which stands for
  /// `fresh`. Unless it `isFreed` after the loop, it lasts as long as `kept`.
  bool shouldHoldSpare(Operation *loop, const BufferUses &fresh,
                       const BufferUses &kept, bool isFreed);

  /// Whether a local that `producer` writes, and that is then loaded and stored
  /// elsewhere, is to be built there.
  static bool shouldBuildInPlace(const MemoryAccess &producer);

  /// Whether `copy`, which writes a tile back, is to follow the loop of
  /// `header`.
  bool shouldPromoteTile(Operation *copy, SegmentId header);

  /// Whether `fill` is long enough to be worth a branch that may skip it.
  static bool shouldGuardFill(const Footprint &fill) {
    constexpr int64_t leastBytes = 1024;
    return fill.location.span.size() >= leastBytes;
  }

  /// The objects of which LLVM is not to be told that they are distinct.
  SmallVector<ObjectId> findBuffersOfStencils();

  /// Whether a parameter of `function`, which has `numCalls` calls, is to have
  /// the type `to` in place of `from`.
  static bool shouldWidenParameter(Operation *function, size_t numCalls,
                                   MemRefType from, MemRefType to,
                                   RewriteLog log);

  /// Whether the callers of its function are to make `allocation`, although
  /// some of them gain nothing by that.
  static bool shouldAllocateInAllCallers(Operation *allocation, RewriteLog log);

  /// Whether the buffers of `plan`, one of which `allocation` makes, are large
  /// enough to contract, and that saves memory.
  bool shouldContract(Operation *allocation, const StripPlan &plan);

  /// The rows that each strip of `plan` is to have, or zero if contracting the
  /// buffer of `allocation` with the others does not pay.
  int64_t chooseStripRows(Operation *allocation, const StripPlan &plan);

private:
  const MemoryAccess *findNeighbouringLoad(SegmentId id);
  Bounds getTripCount(SegmentId header);
  bool mayVectorize(SegmentId header);

  /// The ops that may allocate, in order, each after the op of a block that is
  /// or holds it.
  using Allocators = std::vector<std::pair<Operation *, Operation *>>;
  const Allocators &getAllocators(Block *block);
  Operation *getCommonPeak(Operation *loop);
  bool isLiveAtPeak(Operation *loop, ArrayRef<const BufferUses *> buffers);

  /// The values from outside a loop that it uses.
  struct LoopInputs {
    /// Counts the results of `op` in the place of what only `op` uses.
    void hoist(Operation *op);

    DenseSet<Value> live;
    /// The uses in the loop, of these and of its own values.
    DenseMap<Value, unsigned> numUses;
  };
  LoopInputs findInputs(SegmentId header);

  MemoryGraph &graph;
  const FlowGraph &flow;
  RewriteLog log;
  DenseMap<SegmentId, LoopInputs> loopInputs;
  DenseMap<Block *, Allocators> allocators;
  DenseMap<Operation *, Operation *> commonPeaks;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_PROFITABILITY_H
