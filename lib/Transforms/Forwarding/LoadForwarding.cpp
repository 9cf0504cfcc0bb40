//===- LoadForwarding.cpp - Replace loads by known values -----------------===//
//
// Takes the loads in order. Each that `ValueSearch` can answer is noted in
// `ValueNumbering`, so that later addresses computed from it are compared in
// terms of the earlier value. The IR changes only at the end, in `PhiBuilder`.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Address/ValueNumbering.h"
#include "Transforms/Optimizations.h"
#include "Transforms/Utils/BatchRewriter.h"
#include "ValueSearch.h"

using namespace mlir;
using namespace mlir::memssa;

bool memssa::forwardLoads(MemorySSA &ssa, RewriteLog log) {
  MemoryGraph &graph = ssa.getGraph();
  const FlowGraph &flow = graph.getFlow();
  if (llvm::none_of(graph.getAccesses(), getPlainLoad) || !flow.hasAllEdges())
    return false;

  AvailableLoads loads(graph);
  ValueNumbering equal(graph);
  ValueSearch search(ssa, loads, equal);
  SmallVector<std::pair<Value, Source>> replacements;
  for (MemoryAccess &access : graph.getAccesses()) {
    const Footprint *read = getPlainLoad(access);
    for (Footprint &footprint : graph.getMutableFootprints(access)) {
      MemoryLocation before = footprint.location;
      equal.restate(footprint);
      if (read && !(read->location == before))
        loads.add(read->location, access);
    }
    if (!read)
      continue;
    Source source;
    if (!log.attempt(RewriteKind::ForwardedLoad, access.getOp(), [&] {
          source = search.find(access);
          return !source.isNull();
        }))
      continue;
    replacements.emplace_back(read->value, source);
    // The alias facts know nothing of a load that has just been made.
    auto value = dyn_cast<Value>(source);
    if (value && !search.hasMade(value))
      equal.add(read->value, value);
    else if (value && graph.getModels().getConstantBits(value))
      equal.addNewConstant(read->value, value);
  }

  for (auto [value, earlier] : equal.getRepeats())
    if (log.allows(RewriteKind::RepeatedOp, value.getDefiningOp(),
                   {{"Witness", earlier.getDefiningOp()}}))
      replacements.emplace_back(value, earlier);
  // Restated footprints are of no use afterwards, even if nothing is replaced.
  if (!replacements.empty() || !equal.getRepeats().empty())
    replaceWithPhis(ssa, search.getPhis(), replacements);
  return !replacements.empty();
}
