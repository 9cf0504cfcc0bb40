//===- TagOrder.cpp - All tags that one tag may alias ---------------------===//

#include "TagOrder.h"

#include "Support/WorkCounters.h"

using namespace mlir;
using namespace mlir::memssa;

/// Up to this many tags, asking about each pair is quicker than finding paths.
static constexpr size_t kMaxTagsWithoutPaths = 24;

static ArrayRef<Attribute> getScopes(Attribute list) {
  auto scopes = dyn_cast_if_present<ArrayAttr>(list);
  return scopes ? scopes.getValue() : ArrayRef<Attribute>();
}

TagOrder::TagOrder(ModelCache &models, ArrayRef<TagId> tags) : models(models) {
  for (TagId tag : tags)
    if (ranks.try_emplace(tag, entries.size()).second)
      entries.push_back({tag, std::nullopt});
  numWithoutPath = size();
  usesPaths = size() > kMaxTagsWithoutPaths;
  if (!usesPaths)
    return;

  for (Entry &entry : entries)
    entry.path = getPath(entry.tag);
  llvm::sort(entries, [](const Entry &a, const Entry &b) {
    return std::tie(a.path, a.tag) < std::tie(b.path, b.tag);
  });
  for (auto [rank, entry] : llvm::enumerate(entries)) {
    ranks[entry.tag] = rank;
    if (!entry.path)
      continue;
    --numWithoutPath;
    const AliasTags &own = models.getTags(entry.tag);
    for (Attribute scope : getScopes(own.scopes))
      inScope[scope].push_back(rank);
    for (Attribute scope : getScopes(own.disjointScopes))
      outOfScope[scope].push_back(rank);
  }
}

std::optional<TagOrder::Path> TagOrder::getPath(TagId tag) {
  const AliasTags &own = models.getTags(tag);
  SmallVector<AliasTags::Step> upwards;
  if (tag && !(own.getPath && own.getPath(own, upwards)))
    return std::nullopt;
  Path path;
  for (AliasTags::Step step : llvm::reverse(upwards))
    path.push_back(steps.try_emplace(step, steps.size()).first->second);
  return path;
}

/// The tags whose path is `prefix`, or `withLonger` begins with it.
BitRange TagOrder::findRanks(ArrayRef<uint32_t> prefix, bool withLonger) const {
  auto find = [&](bool pastMatches) -> uint32_t {
    auto precedes = [&](const Entry &entry) {
      ArrayRef<uint32_t> path = *entry.path;
      return path < prefix ||
             (pastMatches &&
              (withLonger ? path.take_front(prefix.size()) : path) == prefix);
    };
    return std::partition_point(entries.begin() + numWithoutPath, entries.end(),
                                precedes) -
           entries.begin();
  };
  return {find(false), find(true)};
}

/// In order, the tags that `path` does not rule out: those with no path or
/// another root, and those above or below it.
SmallVector<BitRange> TagOrder::findRelated(const Path &path) const {
  if (path.empty())
    return {{0, size()}};
  BitRange tree = findRanks(path.front(), /*withLonger=*/true);
  SmallVector<BitRange> related{{0, tree.begin}};
  for (size_t length = 1; length <= path.size(); ++length)
    related.push_back(
        findRanks(ArrayRef(path).take_front(length), length == path.size()));
  related.push_back({tree.end, size()});
  return related;
}

/// In order, the tags that are disjoint from `tag` although the paths may not
/// show it.
SmallVector<uint32_t> TagOrder::findDisjoint(TagId tag, bool hasPath) {
  auto found = llvm::to_vector(llvm::seq(hasPath ? numWithoutPath : size()));
  auto addSharing = [&](Attribute scopes, const RanksByScope &others) {
    for (Attribute scope : getScopes(scopes))
      if (auto entry = others.find(scope); entry != others.end())
        llvm::append_range(found, entry->second);
  };
  if (hasPath) {
    addSharing(models.getTags(tag).scopes, outOfScope);
    addSharing(models.getTags(tag).disjointScopes, inScope);
    llvm::sort(found);
    found.erase(llvm::unique(found), found.end());
  }
  countWork(Work::Tags, found.size());
  llvm::erase_if(found, [&](uint32_t rank) {
    return !models.areDisjoint(tag, entries[rank].tag);
  });
  return found;
}

ArrayRef<BitRange> TagOrder::getAliasing(TagId tag) {
  auto [entry, isNew] = aliasing.try_emplace(tag);
  SmallVector<BitRange, 2> &ranges = entry->second;
  if (!isNew)
    return ranges;
  auto add = [&](BitRange range) {
    if (range.empty())
      return;
    if (!ranges.empty() && ranges.back().end == range.begin)
      ranges.back().end = range.end;
    else
      ranges.push_back(range);
  };
  std::optional<Path> path = usesPaths ? getPath(tag) : std::nullopt;
  SmallVector<uint32_t> disjoint = findDisjoint(tag, path.has_value());
  const uint32_t *hole = disjoint.begin();
  for (BitRange range : findRelated(path.value_or(Path()))) {
    for (; hole != disjoint.end() && *hole < range.end; ++hole) {
      add({range.begin, *hole});
      range.begin = std::max(range.begin, *hole + 1);
    }
    add(range);
  }
  return ranges;
}
