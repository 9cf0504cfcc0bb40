//===- ValueNumbering.h - Addresses in terms of fewer values --------------===//
//
// Once a loaded pointer or index is known to equal an earlier value, so are the
// addresses computed from it. Restating footprints as that is found, instead of
// decoding the region again, lets one pass forward a chain of any length.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_ANALYSIS_ADDRESS_VALUENUMBERING_H
#define MEMSSA_LIB_ANALYSIS_ADDRESS_VALUENUMBERING_H

#include "memssa/Analysis/MemoryGraph.h"
#include "llvm/ADT/BitVector.h"

namespace mlir::memssa {

/// Values to put in the place of others in an address.
struct Substitution {
  function_ref<std::optional<Address>(Value root)> forRoot;
  function_ref<std::optional<Polynomial>(const IntVariable &)> forAtom;
};

/// Applies `substitution` to the base of `footprint`. Fails, and changes
/// nothing, if its location is not dense or the result cannot be represented.
bool substitute(MemoryGraph &graph, Footprint &footprint,
                const Substitution &substitution);

class ValueNumbering {
public:
  explicit ValueNumbering(MemoryGraph &graph)
      : graph(graph), isSettled(graph.getAddresses().getNumBases()) {}

  /// Records that `value` equals `earlier`, which can be used in its place.
  void add(Value value, Value earlier);
  /// The same for a constant that has just been made.
  void addNewConstant(Value value, Value constant) {
    leaders[constant] = constant;
    add(value, constant);
  }
  /// Puts `footprint` in terms of the earliest equal values.
  void restate(Footprint &footprint);

  /// The pure ops that were found to repeat earlier ones, with those.
  ArrayRef<std::pair<Value, Value>> getRepeats() const { return repeats; }
  /// The earliest value that is known to equal `value`.
  Value getLeader(Value value) const { return leaders.lookup_or(value, value); }

private:
  void number(Value value);
  void findRepeat(Operation *op);
  bool isAvailable(Operation *earlier, Operation *op) const;
  std::optional<Address> restateRoot(Value root);
  std::optional<Polynomial> restateAtom(const IntVariable &variable);

  MemoryGraph &graph;

  /// The bases that have turned out to need no restating.
  BitVector isSettled;
  /// A value that has been numbered and repeats nothing maps to itself.
  ValueMap<Value, 32> leaders;
  ValueMap<Address, 16> addresses;
  ValueMap<Polynomial, 16> polynomials;
  /// The latest pure op with each hash.
  llvm::SmallDenseMap<unsigned, Operation *, 32> expressions;
  SmallVector<std::pair<Value, Value>> repeats;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_ADDRESS_VALUENUMBERING_H
