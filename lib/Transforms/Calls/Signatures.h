//===- Signatures.h - Change functions whose calls are all known ----------===//
//
// Two edits of a private function and its calls, neither of which changes what
// any buffer holds: a returned allocation moves to the callers, and a parameter
// gets another layout. Each is planned first, and a plan is valid until the
// next edit. Declared effects are dropped from a function that changes.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_CALLS_SIGNATURES_H
#define MEMSSA_LIB_TRANSFORMS_CALLS_SIGNATURES_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::memssa {

/// What `memref` is a view of, or else itself.
Value getViewedMemRef(Value memref);
/// Whether `memref` is a new buffer that an op of a known kind makes.
bool isNewBuffer(Value memref);

/// A function that takes or returns memrefs, and whose signature may change.
struct Callee {
  /// What all its returns give for a result, or null if they differ.
  Value getReturned(unsigned index) const;

  FunctionOpInterface function;
  SmallVector<Operation *> calls, returns;
};

/// The plan to make a result a parameter.
struct AllocationMove {
  static std::optional<AllocationMove> plan(Callee &callee, unsigned index);
  /// Returns the allocation that each call now has.
  SmallVector<Operation *> apply();

  Callee *callee;
  unsigned index;
  Operation *allocation;
  /// The ops that each caller repeats, operands first: those that compute
  /// sizes, and the views between the allocation and the result.
  SetVector<Operation *> sizes;
  SmallVector<Operation *> views;
};

/// The plan to give parameters, and their views, other layouts.
struct LayoutChange {
  llvm::MapVector<BlockArgument, MemRefType> parameters;
  DenseMap<Value, Type> views;
  /// The operands of calls that need a new cast, and the casts that they leave.
  SetVector<OpOperand *> arguments;
  SetVector<Operation *> casts;
};

class Signatures {
public:
  /// `table` is an outermost symbol table.
  explicit Signatures(Operation *table);

  auto getCallees() { return llvm::make_second_range(callees); }
  /// Each of these is null unless the function may change.
  Callee *lookup(StringAttr name);
  Callee *getCallee(Operation *call);
  Callee *getOwner(BlockArgument parameter);

  /// Widens the parameters that `buffer` is passed to, just so far that it
  /// could have the layout of `type`. Nothing if none can or need change.
  std::optional<LayoutChange> planWidening(Value buffer, MemRefType type);
  /// States the strides of `parameter` on which all calls agree.
  std::optional<LayoutChange> planNarrowing(BlockArgument parameter);
  void apply(LayoutChange &change);

private:
  bool planUses(Value memref, MemRefType type, LayoutChange &change);

  llvm::MapVector<StringAttr, Callee> callees;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_CALLS_SIGNATURES_H
