//===- IntegerTable.h - Integers as polynomials ---------------------------===//
//
// Writes each integer of the program as a constant plus an interned sum of
// terms, so that "are these equal?" and "how far apart are they?" are O(1).
// What the models cannot break down further is an atom. A term is a multiple of
// one atom or, for an index times a dynamic stride, of two.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_ANALYSIS_INTEGERTABLE_H
#define MEMSSA_ANALYSIS_INTEGERTABLE_H

#include "memssa/Analysis/ModelCache.h"
#include "memssa/Support/ValueMap.h"

namespace mlir::memssa {

/// Zero stands for none, in both.
using AtomId = uint32_t;
using TermsId = uint32_t;

struct Monomial {
  bool operator==(const Monomial &other) const {
    return first == other.first && second == other.second &&
           factor == other.factor;
  }

  AtomId first;
  AtomId second;
  int64_t factor;
};

/// An integer, modulo the width of an address.
struct Polynomial {
  Polynomial(int64_t constant = 0, TermsId terms = 0, bool isExact = true)
      : constant(constant), terms(terms), isExact(isExact) {}

  bool isConstant() const { return terms == 0; }
  bool operator==(const Polynomial &other) const {
    return constant == other.constant && terms == other.terms;
  }

  int64_t constant;
  TermsId terms;
  /// The integer equals the polynomial without any modulus.
  bool isExact;
};

class IntegerTable {
public:
  explicit IntegerTable(ModelCache &models)
      : models(models), atoms(1), termLists(1) {}

  void reserve(size_t numIntegers) { integers.reserve(numIntegers); }

  Polynomial resolve(const IntVariable &variable);
  /// These give nothing if the arithmetic overflows or has too many terms.
  std::optional<Polynomial> resolve(ArrayRef<Term> sum);
  std::optional<Polynomial> resolveExactly(const Quantity &quantity);
  std::optional<Polynomial> resolveExactly(ArrayRef<Term> sum);
  /// Nothing unless they hold at every index width.
  std::optional<Bounds> getIndexBounds(ArrayRef<Term> sum);

  /// `a * b + c`.
  std::optional<Polynomial> multiplyAdd(Polynomial a, Polynomial b,
                                        Polynomial c);
  std::optional<Polynomial> subtract(Polynomial a, Polynomial b) {
    return multiplyAdd(b, -1, a);
  }
  /// `poly / divisor`, if every part of it is a multiple.
  std::optional<Polynomial> divide(Polynomial poly, int64_t divisor);
  /// Splits `poly` into `slope * atom + rest`, if it is linear in the atom.
  struct Line {
    Polynomial slope, rest;
  };
  std::optional<Line> split(Polynomial poly, AtomId atom);

  /// `variable` as an atom, even if it has a longer polynomial.
  Polynomial getAtom(const IntVariable &variable);
  ArrayRef<Monomial> getTerms(TermsId terms) const { return termLists[terms]; }
  Polynomial getPolynomial(AtomId atom) const { return {0, atoms[atom].terms}; }
  const IntVariable &getVariable(AtomId atom) const {
    return atoms[atom].variable;
  }
  /// Calls `visit` with each value that `terms` depend on.
  void forEachValue(TermsId terms, function_ref<void(Value)> visit) const;
  /// The bounds of the polynomial. An inexact polynomial may have wrapped past
  /// them.
  Bounds getBounds(Polynomial poly) const;

  /// Call this before `value` is destroyed, since its address may be reused.
  void forget(Value value);
  /// Resolves again what is known of `value`, whose op or operands have
  /// changed. Returns whether anything is different now.
  bool refresh(Value value);

private:
  struct Atom {
    IntVariable variable;
    Bounds bounds;
    /// The sum of just this atom.
    TermsId terms;
  };
  struct Entry {
    Polynomial poly;
    /// The variable as an atom, if that has been asked for.
    TermsId atom = 0;
    enum class State : uint8_t { New, Pending, Done } state = State::New;
  };
  struct TermsInfo : DenseMapInfo<ArrayRef<Monomial>> {
    static unsigned getHashValue(ArrayRef<Monomial> terms);
  };
  struct Definition;
  class Accumulator;

  bool refresh(const IntVariable &variable);
  Entry &getEntry(const IntVariable &variable);
  void describe(Definition &definition);
  Polynomial resolveNew(const IntVariable &variable);
  Polynomial evaluate(const Definition &definition);
  Bounds getInductionBounds(const InductionVariable &variable);
  Polynomial makeAtom(const IntVariable &variable, Bounds bounds);
  TermsId intern(ArrayRef<Monomial> terms);

  ModelCache &models;
  llvm::BumpPtrAllocator allocator;
  SmallVector<Atom, 8> atoms;
  SmallVector<ArrayRef<Monomial>, 16> termLists;
  /// Those of single atoms are left out.
  llvm::SmallDenseMap<ArrayRef<Monomial>, TermsId, 16, TermsInfo> termIds;
  ValueMap<Entry, 16> integers;
  /// Sizes, strides and functions of a value.
  ValueMap<SmallVector<std::pair<IntVariable, Entry>, 0>> properties;
};

} // namespace mlir::memssa

template <>
struct llvm::DenseMapInfo<mlir::memssa::Monomial> {
  static bool isEqual(const mlir::memssa::Monomial &a,
                      const mlir::memssa::Monomial &b) {
    return a == b;
  }
};

#endif // MEMSSA_ANALYSIS_INTEGERTABLE_H
