//===- ClobberWalker.cpp - The last write to some bytes -------------------===//

#include "memssa/Analysis/ClobberWalker.h"

#include "Support/WorkCounters.h"
#include "WriterIndex.h"

#include <queue>

using namespace mlir;
using namespace mlir::memssa;

/// Indexing an access costs about as much as this many steps.
static constexpr uint64_t kStepsPerIndexEntry = 8;

ClobberWalker::ClobberWalker(MemorySSA &ssa, WriteLabeller getLabel)
    : ssa(ssa), graph(ssa.getGraph()), aliases(ssa.getAliasInfo()),
      getLabel(getLabel) {
  ssa.link();
}

ClobberWalker::~ClobberWalker() = default;

ClobberWalker::Query ClobberWalker::getQuery(const Footprint &bytes) const {
  return {bytes, graph.getDefiningSegment(bytes.location),
          graph.getDefiningSegment(graph.getObject(bytes.object).extent.base),
          graph.getDefiningSegment(bytes.location.base)};
}

bool ClobberWalker::mayWrite(const MemoryAccess &def,
                             const Footprint &bytes) const {
  if (Reach unnamed = aliases.getMod(def);
      !unnamed.empty() && aliases.contains(unnamed, bytes.object))
    return true;
  return llvm::any_of(def.getFootprints(), [&](const Footprint &footprint) {
    return mayWrite(def, footprint, bytes);
  });
}

/// Around a back edge, `a[i]` is no longer apart from `a[i + 1]`:
///   for (i) { use(a[i]); a[i + 1] = x; }
bool ClobberWalker::isRenamedAt(const MemoryAccess &phi,
                                const Query &query) const {
  const FlowGraph &flow = graph.getFlow();
  return flow[phi.getSegment()].isHeader() &&
         llvm::any_of(query.getDefinitions(), [&](SegmentId id) {
           return flow.isInCycle(id, phi.getSegment());
         });
}

MemoryAccess *ClobberWalker::findWriter(MemoryAccess *version,
                                        const Query &query,
                                        const MemoryAccess *stop) {
  // With an index, each step but the first is due to a footprint that has been
  // restated since it was built.
  for (bool isWasted = !index;;
       version = ssa.getDefiningAccess(*version), isWasted = true) {
    ++numSteps;
    countWork(Work::Versions);
    if (isWasted &&
        ++numWasted > kStepsPerIndexEntry * graph.getNumAccesses()) {
      index = std::make_unique<WriterIndex>(ssa, getLabel);
      numWasted = 0;
    }
    if (index)
      version = index->skipUnrelated(version, query);
    if (!version->isDef() || (stop && !stop->isBefore(*version)) ||
        mayWrite(*version, query.bytes))
      return version;
  }
}

MemoryAccess *ClobberWalker::getClobber(MemoryAccess *version,
                                        const Query &query) {
  auto getKey = [&](MemoryAccess *from) {
    return CacheKey(from, query.bytes.location, query.bytes.bounds,
                    query.bytes.tag, query.definedIn);
  };
  auto isEarlier = [](MemoryAccess *a, MemoryAccess *b) {
    return a->isBefore(*b);
  };
  // All paths upwards, the latest first. Whenever only one is open, every path
  // leads through it, so it is the best answer so far.
  std::priority_queue<MemoryAccess *, SmallVector<MemoryAccess *>,
                      decltype(isEarlier)>
      open(isEarlier);
  SmallPtrSet<MemoryAccess *, 8> seen;
  auto follow = [&](MemoryAccess *from) {
    if (MemoryAccess *writer = findWriter(from, query);
        seen.insert(writer).second)
      open.push(writer);
  };

  SmallVector<MemoryAccess *> passed;
  MemoryAccess *clobber = nullptr;
  for (follow(version); !open.empty();) {
    MemoryAccess *next = open.top();
    open.pop();
    if (open.empty()) {
      clobber = next;
      if (!next->isPhi())
        break;
      if (MemoryAccess *known = clobbers.lookup(getKey(next))) {
        clobber = known;
        break;
      }
      passed.push_back(next);
      if (index && index->mergesWrite(*next, query))
        break;
    }
    if (!next->isPhi() || isRenamedAt(*next, query))
      break;
    for (MemoryAccess *incoming : ssa.getIncoming(*next))
      follow(incoming);
  }
  for (MemoryAccess *phi : passed)
    clobbers[getKey(phi)] = clobber;
  return clobber;
}

MemoryAccess *ClobberWalker::getClobber(const MemoryAccess &access) {
  MemoryAccess *defining = ssa.getDefiningAccess(access);
  if (access.getFootprints().empty() || access.isExit() ||
      access.may(Behavior::UnknownOp & ~Behavior::Observable))
    return defining;
  MemoryAccess *latest = ssa.getLiveOnEntry();
  for (const Footprint &bytes : access.getFootprints())
    if (MemoryAccess *clobber = getClobber(defining, getQuery(bytes));
        latest->isBefore(*clobber))
      latest = clobber;
  return latest;
}
