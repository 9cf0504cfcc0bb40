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
struct Form {
  Form(int64_t constant = 0, TermsId terms = 0, bool isExact = true)
      : constant(constant), terms(terms), isExact(isExact) {}

  bool isConstant() const { return terms == 0; }
  bool operator==(const Form &other) const {
    return constant == other.constant && terms == other.terms;
  }

  int64_t constant;
  TermsId terms;
  /// The integer equals the form without any modulus.
  bool isExact;
};

/// Inclusive. The extreme values stand for infinity.
struct Bounds {
  bool fitIn(unsigned bits) const {
    return llvm::isIntN(bits, min) && llvm::isIntN(bits, max);
  }

  int64_t min = std::numeric_limits<int64_t>::min();
  int64_t max = std::numeric_limits<int64_t>::max();
};

class IntegerTable {
public:
  explicit IntegerTable(ModelCache &models)
      : models(models), atoms(1), termLists(1) {}

  void reserve(size_t numIntegers) { integers.reserve(numIntegers); }

  Form resolve(const Symbol &symbol);
  /// These give nothing if the arithmetic overflows or has too many terms.
  std::optional<Form> resolve(ArrayRef<Term> sum);
  std::optional<Form> resolveExactly(const Quantity &quantity);
  std::optional<Form> resolveExactly(ArrayRef<Term> sum);
  /// `a * b + c`.
  std::optional<Form> multiplyAdd(Form a, Form b, Form c);
  std::optional<Form> subtract(Form a, Form b) { return multiplyAdd(b, -1, a); }
  /// `form / divisor`, if every part of it is a multiple.
  std::optional<Form> divide(Form form, int64_t divisor);
  /// Splits `form` into `slope * atom + rest`, if it is linear in the atom.
  struct Line {
    Form slope, rest;
  };
  std::optional<Line> split(Form form, AtomId atom);

  /// `symbol` as an atom, even if it has a longer form.
  Form getAtomForm(const Symbol &symbol);
  ArrayRef<Monomial> getTerms(TermsId terms) const { return termLists[terms]; }
  Form getForm(AtomId atom) const { return {0, atoms[atom].terms}; }
  const Symbol &getSymbol(AtomId atom) const { return atoms[atom].symbol; }
  /// Calls `visit` with each value that `terms` depend on.
  void forEachValue(TermsId terms, function_ref<void(Value)> visit) const;
  /// The bounds of the polynomial. An inexact form may have wrapped past them.
  Bounds getBounds(Form form) const;

  /// Call this before `value` is destroyed, since its address may be reused.
  void forget(Value value);

private:
  struct Atom {
    Symbol symbol;
    Bounds bounds;
    /// The sum of just this atom.
    TermsId terms;
  };
  struct Entry {
    Form form;
    /// The symbol as an atom, if that has been asked for.
    TermsId atom = 0;
    enum class State : uint8_t { New, Pending, Done } state = State::New;
  };
  struct TermsInfo : DenseMapInfo<ArrayRef<Monomial>> {
    static unsigned getHashValue(ArrayRef<Monomial> terms);
  };
  struct Definition;
  class Accumulator;

  Entry &getEntry(const Symbol &symbol);
  void describe(Definition &definition);
  Form resolveNew(const Symbol &symbol);
  Form evaluate(const Definition &definition);
  Bounds getInductionBounds(const InductionVariable &variable);
  Form makeAtom(const Symbol &symbol, Bounds bounds);
  TermsId intern(ArrayRef<Monomial> terms);

  ModelCache &models;
  llvm::BumpPtrAllocator allocator;
  SmallVector<Atom, 8> atoms;
  SmallVector<ArrayRef<Monomial>, 16> termLists;
  /// Those of single atoms are left out.
  llvm::SmallDenseMap<ArrayRef<Monomial>, TermsId, 16, TermsInfo> termIds;
  ValueMap<Entry, 16> integers;
  /// Sizes, strides and functions of a value.
  ValueMap<SmallVector<std::pair<Symbol, Entry>, 0>> properties;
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
