//===- Capture.cpp - Groups and capture points ----------------------------===//
//
// Storing a pointer into a private object, its *holder*, is not yet a capture.
// A load of that very slot joins the group of the stored pointer. Any other
// read of the slot captures it, and so does a capture of the holder. This keeps
// short strings and small vectors, which point to themselves, private.
//
//===----------------------------------------------------------------------===//

#include "memssa/Analysis/AliasInfo.h"

#include <map>
#include <numeric>
#include <queue>

using namespace mlir;
using namespace mlir::memssa;

class AliasInfo::Builder {
public:
  explicit Builder(AliasInfo &info) : info(info), graph(info.graph) {}

  void build() {
    size_t numObjects = graph.getAddresses().getNumObjects();
    info.groups.resize(numObjects);
    info.leaders.resize(numObjects);
    std::iota(info.leaders.begin(), info.leaders.end(), 0);

    joinMerges();
    collectCaptures();
    if (!stores.empty())
      followStoredPointers();
    describeGroups();
    if (!stores.empty())
      captureThroughMerges();
    propagateCaptures();
  }

private:
  /// `access` makes `object` known, from `point` on.
  struct Event {
    const MemoryAccess *point;
    const MemoryAccess *access;
    ObjectId object;
  };
  /// Pointers that a holder has at one offset.
  struct Slot {
    int64_t end = 0;
    SmallVector<ObjectId, 1> pointees;
  };

  ObjectId findLeader(ObjectId object);
  void join(ObjectId merge, ObjectId source);
  void joinMerges();
  const MemoryAccess *getPoint(const MemoryAccess &access) const;
  void capture(const MemoryAccess &access, ObjectId object) {
    events.push_back({getPoint(access), &access, object});
  }
  void collectCaptures();
  void followStoredPointers();
  void readSlots(const MemoryAccess &access, const Footprint &read);
  void describeGroups();
  void captureThroughMerges();
  void propagateCaptures();

  AliasInfo &info;
  MemoryGraph &graph;
  SmallVector<Event, 0> events;
  /// The stores of pointers into holders, in order.
  SmallVector<MemoryGraph::Capture> stores;
  std::map<std::pair<ObjectId, int64_t>, Slot> slots;
  int64_t widestSlot = 0;
  /// By the leader of the holder, the pointers stored into it.
  DenseMap<ObjectId, SmallVector<Event, 1>> held;
};

ObjectId AliasInfo::Builder::findLeader(ObjectId object) {
  auto &leaders = info.leaders;
  while (leaders[object] != object)
    object = leaders[object] = leaders[leaders[object]];
  return object;
}

void AliasInfo::Builder::join(ObjectId merge, ObjectId source) {
  auto [first, second] = std::minmax({findLeader(merge), findLeader(source)});
  info.leaders[second] = first;
}

void AliasInfo::Builder::joinMerges() {
  for (auto [merge, source] : graph.getAddresses().getMerges()) {
    if (!graph.getObject(merge).root)
      continue;
    Object::Kind kind = source == AddressTable::kAnyObject
                            ? Object::Kind::Global
                            : graph.getObject(source).kind;
    if (kind == Object::Kind::Global || kind == Object::Kind::HiddenGlobal ||
        kind == Object::Kind::Unknown)
      info.groups[merge].hasForeign = true;
    else if (kind != Object::Kind::Immutable)
      join(merge, source);
  }
}

/// A capture late in a loop comes before the next iteration's early calls:
///   for (;;) { t = 1; opaque(); t = 2; publish(&t); }
const MemoryAccess *
AliasInfo::Builder::getPoint(const MemoryAccess &access) const {
  // Bufferization may compute a tensor in the buffer that it is to end up in:
  //   t = fill(empty()); materialize(t, m);   =>   fill(m);
  if (graph.hasHiddenEdges() || (access.getOp() && usesTensors(access.getOp())))
    return &graph.getStart(0);
  const Segment &segment = graph.getFlow()[access.getSegment()];
  return segment.isInCycle() ? &graph.getStart(segment.outermost) : &access;
}

void AliasInfo::Builder::collectCaptures() {
  events.reserve(graph.getCaptures().size());
  for (const MemoryGraph::Capture &capture : graph.getCaptures()) {
    if (!capture.access->getOp())
      continue;
    const Footprint *slot = capture.holder;
    const Object *holder = slot ? &graph.getObject(slot->object) : nullptr;
    if (holder && holder->isLocal() && slot->kind == Effect::Kind::Write &&
        slot->location.span.isFinite() &&
        slot->location.base == holder->extent.base &&
        !capture.access->may(Behavior::Observable) && !graph.hasHiddenEdges())
      stores.push_back(capture);
    else
      this->capture(*capture.access, capture.object);
  }
  llvm::sort(stores, [](const auto &a, const auto &b) {
    return a.access->isBefore(*b.access);
  });
}

void AliasInfo::Builder::followStoredPointers() {
  info.hasHolders = true;
  ArrayRef<MemoryGraph::Capture> later = stores;
  for (MemoryAccess &access : graph.getAccesses()) {
    while (!later.empty() && getPoint(*later.front().access) == &access) {
      auto [store, pointee, slot] = later.consume_front();
      Interval span = slot->location.span;
      Slot &entry = slots[{slot->object, span.begin}];
      entry.end =
          std::max(entry.pointees.empty() ? span.end : entry.end, span.end);
      entry.pointees.push_back(pointee);
      widestSlot = std::max(widestSlot, span.size());
      info.witnesses.insert(store);
    }
    for (const Footprint &footprint : access.getFootprints())
      if (footprint.isRead() && !slots.empty() &&
          graph.getObject(footprint.object).isLocal())
        readSlots(access, footprint);
  }
}

void AliasInfo::Builder::readSlots(const MemoryAccess &access,
                                   const Footprint &read) {
  auto it = slots.upper_bound({read.object, read.bounds.begin - widestSlot});
  while (it != slots.end() &&
         it->first < std::pair(read.object, read.bounds.end)) {
    Interval span{it->first.second, it->second.end};
    auto &pointees = it->second.pointees;
    if (!span.overlaps(read.bounds)) {
      ++it;
    } else if (read.contents == Contents::Value && span == read.bounds &&
               mayBePointer(read.value.getType())) {
      ObjectId loaded = graph.getAddresses().getObjectId(read.value);
      for (ObjectId pointee : pointees)
        join(loaded, pointee);
      info.witnesses.insert(&access);
      pointees.truncate(1);
      ++it;
    } else {
      // The bytes of a pointer are as good as the pointer:
      //   slot = &t; memcpy(&global, &slot, 8);
      for (ObjectId pointee : pointees)
        capture(access, pointee);
      info.witnesses.insert(&access);
      it = slots.erase(it);
    }
  }
}

void AliasInfo::Builder::describeGroups() {
  for (ObjectId id = 0; id < info.leaders.size(); ++id) {
    Group &group = info.groups[info.leaders[id] = findLeader(id)];
    const Object &object = graph.getObject(id);
    group.hasMerges |= object.kind == Object::Kind::Merge && object.root;
    group.hasForeign |= info.groups[id].hasForeign;
    group.hasArguments |= object.kind == Object::Kind::Argument;
    if (object.kind == Object::Kind::Heap)
      group.aliasClass = std::max(group.aliasClass, AliasClass::Heap);
    if (object.kind == Object::Kind::NoAliasArgument)
      group.aliasClass = AliasClass::NoAliasArguments;
    if (object.isShared)
      capture(graph.getStart(0), id);
  }
  for (auto [store, pointee, slot] : stores)
    held[info.leaders[slot->object]].push_back(
        {getPoint(*store), store, pointee});
}

/// A read through a merge may hit any slot of any holder in its group.
void AliasInfo::Builder::captureThroughMerges() {
  if (llvm::none_of(held, [&](const auto &entry) {
        return info.groups[entry.first].hasMerges;
      }))
    return;
  DenseMap<ObjectId, ArrayRef<Event>> unread;
  for (const auto &[leader, pointees] : held)
    unread[leader] = pointees;
  for (MemoryAccess &access : graph.getAccesses()) {
    for (const Footprint &footprint : access.getFootprints()) {
      if (!footprint.isRead() || !info.isMerge(footprint.object))
        continue;
      auto entry = unread.find(info.leaders[footprint.object]);
      while (entry != unread.end() && !entry->second.empty() &&
             !access.isBefore(*entry->second.front().point)) {
        capture(access, entry->second.consume_front().object);
        info.witnesses.insert(&access);
      }
    }
  }
}

void AliasInfo::Builder::propagateCaptures() {
  auto isLater = [](const Event &a, const Event &b) {
    return b.point->isBefore(*a.point);
  };
  std::priority_queue<Event, SmallVector<Event, 0>, decltype(isLater)> queue(
      isLater, std::move(events));
  while (!queue.empty()) {
    Event event = queue.top();
    queue.pop();
    ObjectId leader = info.leaders[event.object];
    if (info.groups[leader].capturePoint)
      continue;
    info.groups[leader].capturePoint = event.point;
    info.witnesses.insert(event.access);
    if (auto entry = held.find(leader); entry != held.end())
      for (const Event &stored : entry->second)
        queue.push({isLater(stored, event) ? stored.point : event.point,
                    stored.access, stored.object});
  }
}

AliasInfo::AliasInfo(MemoryGraph &graph) : graph(graph) {
  Builder(*this).build();
}
