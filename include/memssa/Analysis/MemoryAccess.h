//===- MemoryAccess.h - The nodes of MemorySSA ----------------------------===//

#ifndef MEMSSA_ANALYSIS_MEMORYACCESS_H
#define MEMSSA_ANALYSIS_MEMORYACCESS_H

#include "memssa/Analysis/FlowGraph.h"
#include "memssa/Analysis/MemoryLocation.h"
#include "memssa/Support/OrderList.h"

namespace mlir::memssa {

/// One `Effect`, resolved. An allocation is a `Discard` of its object.
struct Footprint {
  bool isRead() const { return kind == Effect::Kind::Read; }
  /// Whether it may store anything.
  bool isStore() const {
    return kind == Effect::Kind::Write || kind == Effect::Kind::MayWrite;
  }

  MemoryLocation location;
  /// The bytes of the object's constant base that it stays within.
  Interval bounds;
  /// See `Effect::value`.
  Value value;
  /// A memref whose elements it stays within, if any.
  Value view;
  ObjectId object = 0;
  TagId tag = 0;
  uint32_t alignment = 1;
  Effect::Kind kind = Effect::Kind::Read;
  Contents contents = Contents::Unknown;
  /// See `Effect::isElementwise`.
  bool isElementwise = false;
};

/// An op that matters to memory, or the start of a segment. All accesses of a
/// graph are in one list, in the order of their segments.
class MemoryAccess : public OrderNode {
public:
  enum class Kind : uint8_t {
    /// The version of memory when the region is entered.
    LiveOnEntry,
    /// The version at the start of a segment that several versions reach.
    Phi,
    /// An op that makes a new version.
    Def,
    /// An op that reads memory, or lets the caller see it.
    Use,
    /// No part of MemorySSA: the start of a segment without a phi, an op that
    /// only captures, or one that has been erased.
    None,
  };

  MemoryAccess(Kind kind, Operation *op, SegmentId segment)
      : op(op), segment(segment), kind(kind) {}

  Kind getKind() const { return kind; }
  bool isDef() const { return kind == Kind::Def; }
  bool isPhi() const { return kind == Kind::Phi; }
  /// Whether it names a version of memory.
  bool isVersion() const { return kind <= Kind::Def; }

  /// Null at the start of a segment, once erased, and for the exit of a block
  /// without a terminator.
  Operation *getOp() const { return op; }
  SegmentId getSegment() const { return segment; }
  ArrayRef<Footprint> getFootprints() const { return footprints; }
  Behavior getBehavior() const { return behavior; }
  bool may(Behavior wanted) const { return hasAny(behavior, wanted); }

  /// Whether control may never get to the next op.
  bool mayStop() const;
  /// Control leaves the region here.
  bool isExit() const { return exits; }
  bool isAllocation() const { return allocates; }
  /// It frees an object or marks the start or end of its life.
  bool isDiscard() const { return discards; }
  bool isCapture() const { return captures; }
  bool isAtomic() const { return atomic; }
  /// The op does nothing but define its results and access its footprints.
  bool isRemovable() const { return removable; }
  /// Its footprints are the ends of the stack objects of a region.
  bool endsScope() const { return isScopeEnd; }
  /// It may read or write even private memory, through a barrier in a
  /// concurrent region or a jump back to `setjmp`.
  bool readsEverything() const { return readsAll; }
  bool writesEverything() const { return writesAll; }

  /// Its only footprint that stores, if that is certain to.
  const Footprint *getSoleWrite() const;
  /// What its write with `Contents::Copy` copies.
  const Footprint &getCopySource() const {
    return *llvm::find_if(footprints, std::mem_fn(&Footprint::isRead));
  }

private:
  friend class AccessDecoder;
  friend class MemoryGraph;
  friend class MemorySSA;

  MemoryAccess &getPrevious() {
    return static_cast<MemoryAccess &>(*std::prev(getIterator()));
  }
  MemoryAccess &getNext() {
    return static_cast<MemoryAccess &>(*std::next(getIterator()));
  }

  Operation *op;
  /// The version before it. `MemorySSA` keeps this up to date.
  MemoryAccess *defining = nullptr;
  MutableArrayRef<Footprint> footprints;
  SegmentId segment;
  Behavior behavior = Behavior::None;
  Kind kind;
  bool isSegmentStart = false, exits = false, allocates = false;
  bool atomic = false, removable = false, isScopeEnd = false;
  bool discards = false;
  bool readsAll = false, writesAll = false;
  bool captures = false, isErased = false, needsLinking = false;
};

/// The only footprint of a load or store that does nothing else, or null.
const Footprint *getPlainFootprint(const MemoryAccess &access);

} // namespace mlir::memssa

#endif // MEMSSA_ANALYSIS_MEMORYACCESS_H
