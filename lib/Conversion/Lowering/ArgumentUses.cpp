//===- ArgumentUses.cpp - What a function does with its arguments ---------===//

#include "ArgumentUses.h"
#include "Transforms/Profitability.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::memssa;

ArgumentUses::ArgumentUses(MemorySSA &ssa, RewriteLog log)
    : accessed(ssa.getRegion().getNumArguments()), written(accessed),
      borrowed(accessed) {
  MemoryGraph &graph = ssa.getGraph();
  AliasInfo &aliases = ssa.getAliasInfo();
  struct Uses {
    bool isAccessed = false, isWritten = false, mayBeFreed = false;
  };
  DenseMap<ObjectId, Uses> usesOfGroup;
  for (const MemoryAccess &access : graph.getAccesses()) {
    // With the promise, LLVM would copy each row by a slower `memcpy`.
    bool isOwn =
        !isa_and_present<CallOpInterface, memref::CopyOp>(access.getOp());
    for (const Footprint &footprint : access.getFootprints()) {
      Uses &uses = usesOfGroup[aliases.getLeader(footprint.object)];
      bool isWrite = isOwn && footprint.isStore();
      uses.isAccessed |= isWrite || (isOwn && footprint.isRead());
      uses.isWritten |= isWrite;
      uses.mayBeFreed |= footprint.mayFree();
      writesMemory |= isWrite;
    }
  }

  for (ObjectId object : Profitability(graph, log).findBuffersOfStencils())
    usesOfGroup[aliases.getLeader(object)].isAccessed = false;

  for (BlockArgument argument : ssa.getRegion().getArguments()) {
    auto type = dyn_cast<MemRefType>(argument.getType());
    if (!type || !type.isStrided())
      continue;
    // A `reinterpret_cast` could not restore a negative offset.
    int64_t offset = type.getStridesAndOffset().second;
    if (offset < 0 && ShapedType::isStatic(offset))
      continue;
    ObjectId object = graph.getAddresses().getObjectId(argument);
    Uses uses = usesOfGroup.lookup(aliases.getLeader(object));
    unsigned index = argument.getArgNumber();
    accessed[index] = uses.isAccessed;
    written[index] = uses.isWritten;
    borrowed[index] =
        !uses.mayBeFreed && !aliases.getGroup(object).capturePoint;
  }
}
