//===- AliasInfo.cpp - What an access may touch ---------------------------===//

#include "memssa/Analysis/AliasInfo.h"

using namespace mlir;
using namespace mlir::memssa;

static constexpr Zones kPrivate{Zone::Stack, Zone::Heap,
                                Zone::NoAliasArguments};
/// What any pointer from outside may lead to.
static constexpr Zones kPublic{Zone::Globals, Zone::Arguments, Zone::Foreign};
/// What code outside may get at, by pointer or by name.
static constexpr Zones kShared{Zone::HiddenGlobals, Zone::Globals,
                               Zone::Arguments, Zone::Foreign};

Zone AliasInfo::getZone(ObjectId object) const {
  const Group &group = getGroup(object);
  switch (graph.getObject(object).kind) {
  case Object::Kind::Stack:
  case Object::Kind::Heap:
  case Object::Kind::NoAliasArgument:
    return group.zone;
  case Object::Kind::Merge:
    return group.hasArguments || group.hasForeign ? Zone::Foreign : group.zone;
  case Object::Kind::HiddenGlobal:
    return Zone::HiddenGlobals;
  case Object::Kind::Global:
    return Zone::Globals;
  case Object::Kind::Argument:
    return Zone::Arguments;
  case Object::Kind::Unknown:
    return Zone::Foreign;
  case Object::Kind::Immutable:
    return Zone::Immutable;
  }
  llvm_unreachable("unknown kind of object");
}

Reach AliasInfo::getReach(ObjectId id, const MemoryAccess &access) const {
  const Object &object = graph.getObject(id);
  const Group &group = getGroup(id);
  Reach reach;
  if (group.hasMerges) {
    reach.inGroup = isMerge(id) ? Reach::InGroup::All : Reach::InGroup::Merges;
    reach.group = getLeader(id);
  }
  switch (getZone(id)) {
  case Zone::Stack:
  case Zone::Heap:
  case Zone::NoAliasArguments:
    if (group.hasArguments || group.hasForeign || isCapturedBy(id, access))
      reach.zones = {Zone::Foreign};
    break;
  case Zone::Globals:
    reach.zones = {Zone::Arguments, Zone::Foreign};
    break;
  case Zone::Arguments:
    reach.zones = kPublic;
    break;
  case Zone::Foreign:
    // A pointer cannot lead to an object that is captured only after it is
    // made.
    reach.zones = kPublic;
    reach.capturedIn = kPrivate;
    reach.point = object.origin ? object.origin : &access;
    break;
  case Zone::HiddenGlobals:
  case Zone::Immutable:
    break;
  }
  return reach;
}

Reach AliasInfo::getUnnamed(const MemoryAccess &access, bool shared,
                            bool everything) const {
  Reach reach;
  if (shared || everything || access.may(Behavior::Converges))
    reach = {kShared, kPrivate, &access};
  // Every thread of a kernel has the same `noalias` argument:
  //   a[me] = 1; barrier; use(a[me + 1]); barrier; a[me] = 2;
  if (access.may(Behavior::Converges))
    reach.zones |= {Zone::NoAliasArguments};
  if (everything)
    reach.zones |= kPrivate;
  return reach;
}

Reach AliasInfo::getUnnamedReads(const MemoryAccess &access) const {
  return getUnnamed(access, access.may(Behavior::ReadsShared),
                    access.readsEverything());
}

Reach AliasInfo::getUnnamedWrites(const MemoryAccess &access) const {
  return getUnnamed(access, access.may(Behavior::WritesShared),
                    access.writesEverything());
}

Reach AliasInfo::getVisible(const MemoryAccess &access) const {
  Reach reach{kShared, {Zone::Heap}, &access};
  reach.zones |= {Zone::NoAliasArguments};
  return reach;
}

/// An object need not have escaped yet:
///   *p = 1; fence(release); atomic_store(&slot, p, relaxed);
Reach AliasInfo::getPublishable() const {
  Reach reach{kShared, kPrivate, &graph.getEnd()};
  reach.zones |= {Zone::NoAliasArguments};
  return reach;
}

/// A loop from `a[0:3]` to `a[1:4]` leaves `a[0]` in all of them.
bool AliasInfo::copiesOldContents(const MemoryAccess &copy) const {
  const Footprint &target = *copy.getSoleWrite();
  return !target.isElementwise ||
         !mayAlias(copy.getCopySource(), copy, target, copy);
}

bool AliasInfo::contains(const Reach &reach, ObjectId object) const {
  Zone zone = getZone(object);
  if (reach.zones.contains(zone) ||
      (reach.capturedIn.contains(zone) && isCapturedBy(object, *reach.point)))
    return true;
  return reach.inGroup != Reach::InGroup::Nothing &&
         reach.group == getLeader(object) &&
         (reach.inGroup == Reach::InGroup::All || isMerge(object));
}

bool AliasInfo::mayAlias(const Footprint &a, const MemoryAccess &accessOfA,
                         const Footprint &b,
                         const MemoryAccess &accessOfB) const {
  // Tags do not outweigh an evident overlap, as through a union.
  if (a.location.base == b.location.base)
    return graph.getShapes().mayOverlap(a.location, b.location);
  bool mayMeet = a.object == b.object
                     ? a.bounds.overlaps(b.bounds)
                     : contains(getReach(a.object, accessOfA), b.object) &&
                           contains(getReach(b.object, accessOfB), a.object);
  return mayMeet && !graph.getModels().areDisjoint(a.tag, b.tag);
}
