//===- AliasTags.cpp - Type-based and scoped alias metadata ---------------===//
//
// The rules are those of the `tbaa`, `alias.scope` and `noalias` metadata in
// LLVM's language reference.
//
//===----------------------------------------------------------------------===//

#include "LLVMModels.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace mlir;
using namespace mlir::LLVM;
using namespace mlir::memssa;

static ArrayRef<TBAAMemberAttr> getMembers(Attribute node) {
  if (auto type = dyn_cast<TBAATypeDescriptorAttr>(node))
    return type.getMembers();
  return {};
}

/// The more general type of a scalar type, or null for a root.
static Attribute getParent(Attribute node) {
  ArrayRef<TBAAMemberAttr> members = getMembers(node);
  return members.empty() ? Attribute() : members.front().getTypeDesc();
}

/// The nearest type above both, or null if they have different roots.
static Attribute getCommonType(Attribute a, Attribute b) {
  // Each walk goes on at the other's start, so both reach the meeting point
  // after the same number of steps.
  Attribute left = a, right = b;
  while (left != right) {
    left = left ? getParent(left) : b;
    right = right ? getParent(right) : a;
  }
  return left;
}

/// Goes from `offset` in `type` into the member that is there. Returns false if
/// there is none.
static bool enterMember(Attribute &type, int64_t &offset) {
  ArrayRef<TBAAMemberAttr> members = getMembers(type);
  const TBAAMemberAttr *next =
      llvm::partition_point(members, [&](TBAAMemberAttr member) {
        return member.getOffset() <= offset;
      });
  if (next == members.begin() || next[-1].getOffset() < 0)
    return false;
  type = next[-1].getTypeDesc();
  offset -= next[-1].getOffset();
  return true;
}

/// Follows the path of `outer` down from its base type. If that leads through
/// the base type of `inner`, says whether the two accesses may overlap.
static std::optional<bool> mayOverlapWithin(TBAATagAttr outer,
                                            TBAATagAttr inner) {
  Attribute type = outer.getBaseType();
  int64_t offset = outer.getOffset();
  while (type != inner.getBaseType()) {
    if (getMembers(type).empty())
      return std::nullopt;
    // A malformed path promises nothing.
    if (!enterMember(type, offset))
      return true;
  }
  return offset == inner.getOffset() || type == outer.getAccessType() ||
         type == inner.getAccessType();
}

/// Null unless there is exactly one tag, as LLVM IR requires.
static TBAATagAttr getOnlyTag(Attribute list) {
  auto tags = cast_if_present<ArrayAttr>(list);
  return tags && tags.size() == 1 ? cast<TBAATagAttr>(tags[0]) : TBAATagAttr();
}

static bool haveDisjointTypes(TBAATagAttr a, TBAATagAttr b) {
  if (!a || !b || a == b)
    return false;
  // Unrelated type systems, as of two languages, say nothing of each other.
  Attribute common = getCommonType(a.getAccessType(), b.getAccessType());
  if (!common)
    return false;
  // An access of the general type, such as `char`, may be to any part.
  for (TBAATagAttr tag : {a, b})
    if (tag.getBaseType() == common && tag.getAccessType() == common)
      return false;
  return !mayOverlapWithin(a, b).value_or(false) &&
         !mayOverlapWithin(b, a).value_or(false);
}

/// Whether, in some domain, `excluded` has all of the `scopes`.
static bool excludesScopes(Attribute excluded, Attribute scopes) {
  if (!excluded || !scopes)
    return false;
  SmallPtrSet<Attribute, 16> isExcluded(llvm::from_range,
                                        cast<ArrayAttr>(excluded).getValue());
  llvm::SmallDenseMap<Attribute, bool, 8> isDomainExcluded;
  for (auto scope : cast<ArrayAttr>(scopes).getAsRange<AliasScopeAttr>())
    isDomainExcluded.try_emplace(scope.getDomain(), true).first->second &=
        isExcluded.contains(scope);
  return llvm::is_contained(llvm::make_second_range(isDomainExcluded), true);
}

static bool areDisjoint(const AliasTags &a, const AliasTags &b) {
  return haveDisjointTypes(getOnlyTag(a.type), getOnlyTag(b.type)) ||
         excludesScopes(a.disjointScopes, b.scopes) ||
         excludesScopes(b.disjointScopes, a.scopes);
}

/// The path of an access to a scalar leads from its base type through fields to
/// its own type, and on through ever more general ones. Others have none.
static bool getPath(const AliasTags &tags,
                    SmallVectorImpl<AliasTags::Step> &path) {
  TBAATagAttr tag = getOnlyTag(tags.type);
  if (!tag)
    return true;
  Attribute type = tag.getBaseType();
  int64_t offset = tag.getOffset();
  bool isScalar = false;
  do {
    path.emplace_back(type, offset);
    isScalar |= type == tag.getAccessType();
    if (isScalar && (offset != 0 || getMembers(type).size() > 1))
      return false;
  } while (enterMember(type, offset));
  return isScalar && getMembers(type).empty();
}

AliasTags llvmir::getAliasTags(ArrayAttr tbaa, ArrayAttr scopes,
                               ArrayAttr disjointScopes) {
  if (!tbaa && !scopes && !disjointScopes)
    return {};
  return {areDisjoint,    tbaa,    scopes,
          disjointScopes, getPath, /*storesChangeType=*/tbaa != nullptr};
}
