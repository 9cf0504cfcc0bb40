//===- MemorySSA.h - Versions of memory -----------------------------------===//
//
// Gives all of memory one chain of versions. Each op that may write is a def,
// which makes a new version; each that only reads is a use; and where versions
// meet, at a block, at the entry of a region or after an op with regions, there
// is one phi. Returns and ops that may unwind are uses.
//
// The defining access of an access is simply the version before it. To skip the
// defs that do not matter to some bytes, ask the `ClobberWalker`.
//
// There are no redundant phis, except at the headers of irreducible cycles.
// Building takes near-linear time. The links, alias facts and the walker's
// caches are each computed when first needed, and again after an update.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_ANALYSIS_MEMORYSSA_H
#define MEMSSA_ANALYSIS_MEMORYSSA_H

#include "memssa/Analysis/AliasInfo.h"
#include "memssa/Analysis/SymbolFacts.h"

namespace mlir::memssa {

class ClobberWalker;

class MemorySSA {
public:
  /// The analysis of a function-like op for the pass manager. It knows callees
  /// by their attributes only. `MemoryGraph::canAnalyze` must hold of the op's
  /// first region.
  explicit MemorySSA(Operation *function);
  /// `models` and `symbols` must outlive the analysis. A caller that has the
  /// region's `control` at hand can pass it on.
  MemorySSA(Region &region, ModelCache &models, SymbolFacts &symbols,
            std::unique_ptr<MemoryGraph::Control> control = nullptr);
  MemorySSA(const MemorySSA &) = delete;
  ~MemorySSA();

  MemoryGraph &getGraph();
  AliasInfo &getAliasInfo();
  ClobberWalker &getWalker();
  /// False after an update that may have changed what is captured.
  bool hasAliasInfo() const { return aliasInfo != nullptr; }

  MemoryAccess *getLiveOnEntry() { return &getGraph().getStart(0); }
  /// The def or use of `op`, or null.
  MemoryAccess *getAccess(Operation *op);
  /// The phi at the start of `block`, or null.
  MemoryAccess *getPhi(Block *block);
  /// The phi just after `op`, whose regions run in place, or null.
  MemoryAccess *getPhiAfter(Operation *op);

  /// The version before a def or use.
  MemoryAccess *getDefiningAccess(const MemoryAccess &access) {
    link();
    return access.defining;
  }
  /// The version from each predecessor of the phi's segment, in their order.
  SmallVector<MemoryAccess *> getIncoming(const MemoryAccess &phi);
  /// The defs, uses and phis that name `version`, in order.
  SmallVector<MemoryAccess *> getUsers(MemoryAccess &version);
  MemoryAccess *getVersionAtEnd(SegmentId segment);

  /// Checks the links, and compares them with those of a rebuilt analysis.
  LogicalResult verify();
  void print(raw_ostream &os);

  /// Links all that an update has left unlinked. Queries do so by themselves.
  void link() {
    if (!isLinked)
      relink();
  }

private:
  friend class MemorySSAUpdater;
  struct OwnedContext;

  void relink();
  bool linkAccess(MemoryAccess &access);
  MemoryAccess *getEntryVersion(SegmentId segment);
  MemoryAccess *getLastVersion(SegmentId segment);
  void requestLinking(MemoryAccess &access);
  void countDef(const MemoryAccess &def, int change);

  void add(Operation *op);
  void remove(Operation *op);
  void removeAccess(Operation *op);
  void invalidate();
  void invalidateAccesses();

  std::unique_ptr<OwnedContext> owned;
  Region &region;
  ModelCache &models;
  SymbolFacts &symbols;
  /// Each is null while it is out of date.
  std::unique_ptr<MemoryGraph> graph;
  std::unique_ptr<AliasInfo> aliasInfo;
  std::unique_ptr<ClobberWalker> walker;
  /// For the next graph.
  std::unique_ptr<MemoryGraph::Control> control;
  /// By header: the defs directly in a cycle, plus its children with defs.
  SmallVector<int, 0> defsInCycle;
  /// A heap of the accesses from which to link again, earliest first.
  SmallVector<MemoryAccess *, 0> unlinked;
  bool isLinked = false, wasEverLinked = false;
};

} // namespace mlir::memssa

#endif // MEMSSA_ANALYSIS_MEMORYSSA_H
