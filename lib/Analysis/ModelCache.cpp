//===- ModelCache.cpp - What is known per op name -------------------------===//

#include "memssa/Analysis/ModelCache.h"

using namespace mlir;
using namespace mlir::memssa;

const OpModel &ModelCache::addModel(OperationName name) {
  return *(models[name] = new (allocator) OpModel(name));
}

TagId ModelCache::intern(const AliasTags &newTags) {
  if (!newTags.areDisjoint)
    return 0;
  auto [entry, isNew] = tagIds.try_emplace(
      {newTags.type, newTags.scopes, newTags.disjointScopes}, tags.size());
  if (isNew)
    tags.push_back(newTags);
  return entry->second;
}

bool ModelCache::areDisjoint(TagId a, TagId b) {
  if (!a || !b || tags[a].areDisjoint != tags[b].areDisjoint)
    return false;
  auto [entry, isNew] = disjointTags.try_emplace(std::minmax(a, b));
  if (isNew)
    entry->second = tags[a].areDisjoint(tags[a], tags[b]);
  return entry->second;
}

RegionFlow memssa::getRegionFlow(Operation *op) {
  RegionFlow flow;
  if (auto model = dyn_cast<RegionFlowOpInterface>(op))
    model.describeRegions(flow);
  return flow;
}
