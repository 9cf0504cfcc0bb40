//===- IntegerTable.cpp - Integers as polynomials -------------------------===//

#include "memssa/Analysis/IntegerTable.h"

using namespace mlir;
using namespace mlir::memssa;

/// A longer sum becomes an atom, or else a chain of N additions would take
/// quadratic space. Later sums start afresh from that atom.
static constexpr size_t kMaxTerms = 12;
/// The narrowest that `index` is lowered to.
static constexpr unsigned kMinIndexWidth = 32;
static constexpr unsigned kAddressWidth = 64;

/// Adds up products of forms.
class IntegerTable::Accumulator {
public:
  explicit Accumulator(IntegerTable &table) : table(table) {}

  void add(Form a, Form b, int64_t factor = 1) {
    isExact &= a.isExact && b.isExact;
    isValid &= !llvm::AddOverflow(
        constant, multiply(multiply(a.constant, b.constant), factor), constant);
    addTerms(a.terms, multiply(b.constant, factor));
    addTerms(b.terms, multiply(a.constant, factor));
    for (const Monomial &x : table.getTerms(a.terms)) {
      for (const Monomial &y : table.getTerms(b.terms)) {
        isValid &= !x.second && !y.second;
        terms.push_back({std::max(x.first, y.first), std::min(x.first, y.first),
                         multiply(multiply(x.factor, y.factor), factor)});
      }
    }
  }
  void add(Monomial term) { terms.push_back(term); }

  template <typename Resolver>
  std::optional<Form> addAll(ArrayRef<Term> sum, Resolver resolve) {
    auto getForm = [&](const Quantity &quantity) {
      return quantity.symbol ? resolve(quantity.symbol) : Form(1);
    };
    for (const Term &term : sum)
      add(getForm(term.index), getForm(term.scale),
          multiply(term.index.factor, term.scale.factor));
    return finish();
  }

  std::optional<Form> finish() {
    if (terms.size() > 1)
      combineLikeTerms();
    if (!isValid || terms.size() > kMaxTerms)
      return std::nullopt;
    return Form(constant, table.intern(terms), isExact);
  }

private:
  int64_t multiply(int64_t a, int64_t b) {
    int64_t product = 0;
    isValid &= !llvm::MulOverflow(a, b, product);
    return product;
  }

  void addTerms(TermsId id, int64_t factor) {
    if (factor != 0)
      for (const Monomial &term : table.getTerms(id))
        add({term.first, term.second, multiply(term.factor, factor)});
  }

  void combineLikeTerms() {
    auto getAtoms = [](const Monomial &m) {
      return std::pair(m.first, m.second);
    };
    llvm::sort(terms, [&](const Monomial &a, const Monomial &b) {
      return getAtoms(a) < getAtoms(b);
    });
    for (auto [term, next] : llvm::zip(terms, llvm::drop_begin(terms)))
      if (getAtoms(term) == getAtoms(next))
        isValid &= !llvm::AddOverflow(std::exchange(term.factor, 0),
                                      next.factor, next.factor);
    llvm::erase_if(terms, [](const Monomial &m) { return m.factor == 0; });
  }

  IntegerTable &table;
  SmallVector<Monomial, 8> terms;
  int64_t constant = 0;
  bool isExact = true, isValid = true;
};

/// What the IR says about one symbol.
struct IntegerTable::Definition {
  explicit Definition(Symbol symbol) : symbol(symbol) {}

  Symbol symbol;
  IntegerFacts facts;
  std::optional<InductionVariable> variable;
};

unsigned IntegerTable::TermsInfo::getHashValue(ArrayRef<Monomial> terms) {
  uint64_t hash = 0;
  for (auto [first, second, factor] : terms)
    hash = llvm::densemap::detail::mix(hash + llvm::Make_64(first, second)) +
           factor;
  return DenseMapInfo<uint64_t>::getHashValue(hash);
}

TermsId IntegerTable::intern(ArrayRef<Monomial> terms) {
  if (terms.empty() || (terms.size() == 1 && terms[0].factor == 0))
    return 0;
  if (terms.size() == 1 && terms[0].factor == 1 && !terms[0].second)
    return atoms[terms[0].first].terms;
  if (TermsId known = termIds.lookup(terms))
    return known;
  termLists.push_back(terms.copy(allocator));
  return termIds[termLists.back()] = termLists.size() - 1;
}

inline IntegerTable::Entry &IntegerTable::getEntry(const Symbol &symbol) {
  if (symbol.kind == Symbol::Kind::Integer)
    return integers[symbol.value];
  auto &entries = properties[symbol.value];
  for (auto &[other, entry] : entries)
    if (other.kind == symbol.kind && other.which == symbol.which)
      return entry;
  return entries.emplace_back(symbol, Entry()).second;
}

void IntegerTable::forget(Value value) {
  integers.erase(value);
  properties.erase(value);
}

/// The width of a symbol that is a fixed-width integer, and otherwise zero.
static unsigned getFixedWidth(const Symbol &symbol) {
  auto type = dyn_cast<IntegerType>(symbol.value.getType());
  return type && symbol.kind == Symbol::Kind::Integer ? type.getWidth() : 0;
}

Form IntegerTable::makeAtom(const Symbol &symbol, Bounds bounds) {
  TermsId &terms = getEntry(symbol).atom;
  if (terms)
    return {0, terms};
  if (unsigned width = getFixedWidth(symbol); width && width < kAddressWidth)
    bounds = {std::max(bounds.min, llvm::minIntN(width)),
              std::min(bounds.max, llvm::maxIntN(width))};
  if (symbol.kind == Symbol::Kind::Size)
    bounds.min = std::max<int64_t>(bounds.min, 0);
  terms = termLists.size();
  termLists.push_back(*new (allocator)
                          Monomial{static_cast<AtomId>(atoms.size()), 0, 1});
  atoms.push_back({symbol, bounds, terms});
  return {0, terms};
}

Form IntegerTable::getAtomForm(const Symbol &symbol) {
  return makeAtom(symbol, Bounds());
}

void IntegerTable::describe(Definition &definition) {
  const Symbol &symbol = definition.symbol;
  if (symbol.kind == Symbol::Kind::Function)
    return;
  if (Operation *op = symbol.value.getDefiningOp()) {
    if (auto scalar = models.getModel(op).get<ScalarOpInterface>(op))
      scalar.describeInteger(symbol, definition.facts);
  } else if (Block *block = cast<BlockArgument>(symbol.value).getOwner();
             block->isEntryBlock() && symbol.kind == Symbol::Kind::Integer) {
    for (InductionVariable &variable :
         getRegionFlow(block->getParentOp()).variables)
      if (variable.variable == symbol.value)
        definition.variable = std::move(variable);
  }
}

Bounds IntegerTable::getInductionBounds(const InductionVariable &variable) {
  Bounds bounds;
  std::optional<Form> lower = resolveExactly(variable.lower);
  std::optional<Form> upper = resolveExactly(variable.upper);
  if (lower)
    bounds.min = getBounds(*lower).min;
  if (int64_t end = upper ? getBounds(*upper).max : bounds.max;
      end > bounds.min && end != bounds.max)
    bounds.max = end - 1;
  if (lower && lower->isConstant() && bounds.fitIn(kMinIndexWidth))
    bounds.max -= (bounds.max - bounds.min) % variable.step;
  return bounds;
}

/// Whether `symbol` may have more bits than an index in its `sum`, which may
/// have wrapped: with 32 bits, `i64(index(x))` is not `x`.
static bool widensIndex(const Symbol &symbol, ArrayRef<Term> sum) {
  return getFixedWidth(symbol) > kMinIndexWidth &&
         llvm::any_of(sum, [](const Term &term) {
           Value operand = term.index.symbol.value;
           return operand && operand.getType().isIndex();
         });
}

Form IntegerTable::evaluate(const Definition &definition) {
  const auto &[symbol, facts, variable] = definition;
  if (variable) {
    Bounds bounds = getInductionBounds(*variable);
    return bounds.min == bounds.max ? bounds.min : makeAtom(symbol, bounds);
  }

  std::optional<Form> form = facts.sum ? resolve(*facts.sum) : std::nullopt;
  if (form && !form->isExact && widensIndex(symbol, *facts.sum))
    form = resolveExactly(*facts.sum);
  if (form) {
    if (!facts.mayWrap && form->isExact)
      return *form;
    // `i8 127 + 1` is -128, so a narrow sum that may wrap is no distance
    // between addresses. A sum that stays in range has not wrapped.
    unsigned width = getFixedWidth(symbol);
    form->isExact =
        getBounds(*form).fitIn(width ? std::min(width, kAddressWidth - 1)
                                     : kMinIndexWidth) &&
        width <= kAddressWidth;
    if (form->isExact || !facts.mayWrap || !width || width >= kAddressWidth)
      return *form;
  }
  return makeAtom(symbol, {facts.min, facts.max});
}

Form IntegerTable::resolve(const Symbol &symbol) {
  Entry &entry = getEntry(symbol);
  if (entry.state == Entry::State::Done)
    return entry.form;
  // Only a graph region can define a value in terms of itself.
  if (entry.state == Entry::State::Pending)
    return getAtomForm(symbol);
  entry.state = Entry::State::Pending;
  return resolveNew(symbol);
}

Form IntegerTable::resolveNew(const Symbol &symbol) {
  // Operands first, with a stack of our own, as chains can be very long.
  SmallVector<Definition, 8> stack;
  auto pushIfNew = [&](Symbol part) {
    if (!part)
      return false;
    Entry &entry = getEntry(part);
    if (entry.state != Entry::State::New)
      return false;
    entry.state = Entry::State::Pending;
    describe(stack.emplace_back(part));
    return true;
  };
  auto pushFirstNew = [&](ArrayRef<Term> sum) {
    for (const Term &term : sum)
      if (pushIfNew(term.index.symbol) || pushIfNew(term.scale.symbol))
        return true;
    return false;
  };
  describe(stack.emplace_back(symbol));
  Form form;
  while (!stack.empty()) {
    const Definition &top = stack.back();
    if ((top.facts.sum && pushFirstNew(*top.facts.sum)) ||
        (top.variable && (pushFirstNew(top.variable->lower) ||
                          pushFirstNew(top.variable->upper))))
      continue;
    form = evaluate(top);
    Entry &entry = getEntry(top.symbol);
    entry.form = form;
    entry.state = Entry::State::Done;
    stack.pop_back();
  }
  return form;
}

std::optional<Form> IntegerTable::resolve(ArrayRef<Term> sum) {
  if (sum.empty())
    return Form();
  // Nearly every offset is one constant, or one value times a constant.
  if (sum.size() == 1 && sum[0].scale.isConstant()) {
    const auto &[index, scale] = sum.front();
    Form form = index.symbol ? resolve(index.symbol) : Form(1);
    if ((index.factor == 1 && scale.factor == 1) ||
        (form.isConstant() &&
         !llvm::MulOverflow(form.constant, index.factor, form.constant) &&
         !llvm::MulOverflow(form.constant, scale.factor, form.constant)))
      return form;
  }
  return Accumulator(*this).addAll(
      sum, [&](const Symbol &symbol) { return resolve(symbol); });
}

std::optional<Form> IntegerTable::resolveExactly(ArrayRef<Term> sum) {
  return Accumulator(*this).addAll(sum, [&](const Symbol &symbol) {
    Form form = resolve(symbol);
    return form.isExact ? form : getAtomForm(symbol);
  });
}

std::optional<Form> IntegerTable::resolveExactly(const Quantity &quantity) {
  if (quantity.isConstant())
    return Form(quantity.factor);
  return resolveExactly(ArrayRef<Term>(Term{quantity}));
}

std::optional<Form> IntegerTable::multiplyAdd(Form a, Form b, Form c) {
  Accumulator sum(*this);
  sum.add(a, b);
  sum.add(c, 1);
  return sum.finish();
}

std::optional<Form> IntegerTable::divide(Form form, int64_t divisor) {
  assert(divisor > 0 && "expected a positive divisor");
  if (form.constant % divisor != 0)
    return std::nullopt;
  SmallVector<Monomial> terms(getTerms(form.terms));
  for (Monomial &term : terms) {
    if (term.factor % divisor != 0)
      return std::nullopt;
    term.factor /= divisor;
  }
  return Form(form.constant / divisor, intern(terms), form.isExact);
}

std::optional<IntegerTable::Line> IntegerTable::split(Form form, AtomId atom) {
  Accumulator slope(*this), rest(*this);
  rest.add(Form(form.constant, 0, form.isExact), 1);
  for (const Monomial &term : getTerms(form.terms)) {
    AtomId other = term.first == atom ? term.second : term.first;
    if (term.first != atom && term.second != atom)
      rest.add(term);
    else if (other == atom)
      return std::nullopt;
    else if (other)
      slope.add({other, 0, term.factor});
    else
      slope.add(term.factor, 1);
  }
  std::optional<Form> slopeForm = slope.finish(), restForm = rest.finish();
  if (!slopeForm || !restForm)
    return std::nullopt;
  return Line{*slopeForm, *restForm};
}

void IntegerTable::forEachValue(TermsId terms,
                                function_ref<void(Value)> visit) const {
  for (const Monomial &term : getTerms(terms))
    for (AtomId atom : {term.first, term.second})
      if (atom)
        visit(atoms[atom].symbol.value);
}

static constexpr Bounds kUnbounded;

static bool isInfinite(int64_t value) {
  return value == kUnbounded.min || value == kUnbounded.max;
}

static int64_t multiplySaturating(int64_t a, int64_t b) {
  int64_t product = 0;
  if (a == 0 || b == 0 ||
      (!isInfinite(a) && !isInfinite(b) && !llvm::MulOverflow(a, b, product)))
    return product;
  return (a < 0) == (b < 0) ? kUnbounded.max : kUnbounded.min;
}

static Bounds multiply(Bounds a, Bounds b) {
  auto [min, max] = std::minmax(
      {multiplySaturating(a.min, b.min), multiplySaturating(a.min, b.max),
       multiplySaturating(a.max, b.min), multiplySaturating(a.max, b.max)});
  return {min, max};
}

Bounds IntegerTable::getBounds(Form form) const {
  Bounds sum{form.constant, form.constant};
  auto add = [](int64_t &total, int64_t part, int64_t infinity) {
    if (total == infinity || isInfinite(part) ||
        llvm::AddOverflow(total, part, total))
      total = infinity;
  };
  for (const Monomial &term : getTerms(form.terms)) {
    Bounds part =
        multiply(atoms[term.first].bounds, {term.factor, term.factor});
    if (term.second)
      part = multiply(part, atoms[term.second].bounds);
    add(sum.min, part.min, kUnbounded.min);
    add(sum.max, part.max, kUnbounded.max);
  }
  return sum;
}
