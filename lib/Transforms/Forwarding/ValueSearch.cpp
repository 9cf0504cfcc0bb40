//===- ValueSearch.cpp - Find what a load will give -----------------------===//

#include "ValueSearch.h"

#include "Analysis/ControlFlow/LoopNest.h"
#include "PhiTranslation.h"
#include "Support/WorkCounters.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::memssa;

/// A load is not worth passing its value along more edges than this. Without a
/// bound, N buffers that are updated in a nest of N loops need N * N arguments.
static constexpr int kMaxEdgesPerLoad = 512;
/// Nor is it worth keeping a value for more iterations than this.
static constexpr unsigned kMaxIterations = 4;
/// With this many phis open, a search looks ahead before it opens another.
static constexpr size_t kLongSearch = 8;

/// Whether the region of `outer` is, or is around, that of `inner`.
bool ValueSearch::encloses(SegmentId outer, SegmentId inner) {
  return !flow.hasRegionOps() || nest.encloses(flow[outer].block->getParent(),
                                               flow[inner].block->getParent());
}

void ValueSearch::setBytes(Goal &goal, const Footprint &bytes) {
  goal.query = walker.getQuery(bytes);
  goal.loads = loads.find(bytes.location);
  goal.subject = 0;
}

/// Whether the value of the current load can be passed to a phi.
bool ValueSearch::mayBeCarried() {
  if (!builder)
    builder = dyn_cast<ValueBuilderOpInterface>(load->getOp());
  return builder && builder.canBeCarried();
}

bool ValueSearch::isVisible(Value value, Point point) {
  return !value || !flow.hasRegionOps() ||
         nest.encloses(value.getParentRegion(),
                       flow[point.segment].block->getParent());
}

/// The earliest dominator of `point` after `source` whose values can be used
/// there. Every path from `source` comes in through it.
SegmentId ValueSearch::findPhiSegment(Point point, SegmentId source) {
  for (SegmentId id = point.segment; id > source && budget-- > 0;) {
    SegmentId parent = dominance.getImmediateDominator(id);
    if (parent <= source || !encloses(parent, point.segment))
      return id;
    id = parent;
  }
  return kNoSegment;
}

std::optional<Recipe> ValueSearch::readDef(const MemoryAccess &def,
                                           const Footprint &bytes) {
  Operation *op = load->getOp();
  if (def.isAllocation() || def.isDiscard()) {
    // Any other allocator may have filled the object, as `strdup` does.
    const Footprint &whole = def.getFootprints().back();
    if (whole.object != bytes.object || whole.kind != Effect::Kind::Discard)
      return std::nullopt;
    if (whole.contents == Contents::Zero)
      return getRecipe(graph, whole, bytes, op);
    const Object &object = graph.getObject(whole.object);
    return object.kind == Object::Kind::Stack && !object.isShared
               ? getRecipeForUndefined(bytes, op)
               : std::nullopt;
  }
  const Footprint *write = def.getSoleWrite();
  if (!write || def.getBehavior() != Behavior::None || def.isAtomic() ||
      def.getOp()->hasSuccessors())
    return std::nullopt;
  return getRecipe(graph, *write, bytes, op);
}

/// Turns a goal for the target of a copy into one for its source.
bool ValueSearch::followCopy(const MemoryAccess &def, Goal &goal) {
  const Footprint *write = def.getSoleWrite();
  if (!write || write->contents != Contents::Copy ||
      def.getBehavior() != Behavior::None || def.getOp()->hasSuccessors() ||
      !ssa.getAliasInfo().copiesOldContents(def))
    return false;
  const Footprint &source = def.getCopySource();
  Footprint bytes = goal.query.bytes;
  MemoryLocation &location = bytes.location;
  if (!write->location.isDense() || !source.location.isDense() ||
      !location.isDense() || location.base != write->location.base ||
      !write->location.span.contains(location.span) ||
      !encloses(def.getSegment(), goal.point.segment))
    return false;

  location = {source.location.base, 0,
              location.span.shift(source.location.span.begin -
                                  write->location.span.begin)};
  bytes.object = source.object;
  bytes.bounds = source.bounds == source.location.span &&
                         !graph.getAddresses().getBase(location.base).terms
                     ? location.span
                     : source.bounds;
  bytes.tag = source.tag;
  setBytes(goal, bytes);
  goal.point = {def.getSegment(), &def};
  return true;
}

ValueSearch::Step ValueSearch::step(Goal &goal) {
  for (; budget > 0; --budget) {
    const ClobberWalker::Query &query = goal.query;
    const Footprint &bytes = query.bytes;
    Point point = goal.point;
    if (graph.getObject(bytes.object).kind == Object::Kind::Immutable)
      if (auto recipe = getRecipeForGlobal(graph, bytes, load->getOp()))
        return {recipe};
    MemoryAccess *version = point.access->getSegment() == point.segment
                                ? ssa.getDefiningAccess(*point.access)
                                : ssa.getVersionAtEnd(point.segment);
    const MemoryAccess *earlier = loads.findDominating(goal.loads, point);
    std::optional<Recipe> recipe;
    if (earlier && !isVisible(earlier->getFootprints().front().value, point))
      earlier = nullptr;
    if (earlier) {
      Footprint seen = earlier->getFootprints().front();
      seen.location = bytes.location;
      recipe = getRecipe(graph, seen, bytes, load->getOp());
    }

    MemoryAccess *writer =
        walker.findWriter(version, query, recipe ? earlier : nullptr);
    // No value can be passed through a parallel loop, but it may leave the
    // bytes alone.
    if (writer->isPhi() &&
        (!mayBeCarried() ||
         (flow.hasRegionOps() && getCarrier(flow[writer->getSegment()]) &&
          !canHavePhi(flow, writer->getSegment()))))
      writer = walker.getClobber(writer, query);
    const MemoryAccess *source = writer;
    if (recipe && !earlier->isBefore(*source))
      source = earlier;
    else
      recipe = source->isDef() ? readDef(*source, bytes) : std::nullopt;
    if (recipe)
      return isVisible(recipe->value, point)
                 ? Step{recipe}
                 : Step{{}, findPhiSegment(point, source->getSegment())};

    // Loads on the paths since the write may have the value between them.
    if (const MemoryAccess *other = loads.findPreceding(goal.loads, point);
        other && other != earlier && source->isBefore(*other) &&
        other->getSegment() >= query.definedIn)
      return {{}, findPhiSegment(point, other->getSegment())};
    // Above their definition the bytes have another name, or none.
    if (source->getSegment() < query.definedIn)
      return {{},
              dependsOnArgumentsOnly(graph, bytes.location, query.definedIn)
                  ? findPhiSegment(point, query.definedIn - 1)
                  : kNoSegment};
    if (source->isPhi())
      return {{},
              encloses(source->getSegment(), point.segment)
                  ? source->getSegment()
                  : findPhiSegment(point, source->getSegment())};
    if (!source->isDef() || !followCopy(*source, goal))
      break;
  }
  return {};
}

bool ValueSearch::allowsPhi(SegmentId segment) {
  std::optional<bool> &answer = phiAllowed[segment];
  if (!answer)
    answer = canHavePhi(flow, segment);
  return *answer;
}

/// Whether a phi is sure to fail. Each of N loads would otherwise spend its
/// whole budget before it found out.
bool ValueSearch::isHopeless(const Goal &goal, SegmentId segment) {
  if (goal.query.definedIn == segment)
    return false;
  Point start{segment, &graph.getStart(segment)};
  if (stack.size() == kLongSearch &&
      nest.isFurtherThan(kMaxEdgesPerLoad, goal.query.bytes, segment,
                         loads.findPreceding(goal.loads, start))) {
    budget = 0;
    return true;
  }
  // The search takes the first edge next anyway.
  return llvm::any_of(flow[segment].predecessors.drop_front(),
                      [&](SegmentId from) {
                        llvm::SaveAndRestore unspent(budget);
                        Goal other = goal;
                        other.point = {from, &graph.getStart(from + 1)};
                        Step next = step(other);
                        return !next.recipe && next.phi == kNoSegment;
                      });
}

/// The phi for `goal`, which is put on the stack if it is new. Null if there
/// can be none.
ValuePhi *ValueSearch::getPhi(Goal &goal, SegmentId segment) {
  if (segment == kNoSegment || goal.query.definedIn > segment ||
      !mayBeCarried())
    return nullptr;
  if (const Footprint &bytes = goal.query.bytes; !goal.subject)
    goal.subject =
        subjects
            .try_emplace({bytes.location, bytes.bounds,
                          builder->getResult(0).getType(), bytes.tag},
                         subjects.size() + 1)
            .first->second;
  Key key = llvm::Make_64(goal.subject, segment);
  if (auto entry = known.find(key);
      entry != known.end() && (entry->second || !stack.empty()))
    return entry->second;
  budget -= static_cast<int>(flow[segment].predecessors.size());
  countWork(Work::Edges);
  if (budget < 0 || !allowsPhi(segment) ||
      (stack.size() >= kLongSearch && isHopeless(goal, segment)))
    return nullptr;

  ValuePhi *phi = &phis.emplace_back(ValuePhi{segment, builder, {}, {}});
  keys.push_back(key);
  stack.push_back({phi, goal, key});
  return known[key] = phi;
}

/// Finds the next input of the phi of `frame`, or starts on a phi for it.
bool ValueSearch::addInput(Frame frame) {
  ValuePhi &phi = *frame.phi;
  Goal &goal = frame.goal;
  SegmentId from = flow[phi.segment].predecessors[phi.inputs.size()];
  if (goal.query.definedIn == phi.segment) {
    std::optional<Footprint> bytes =
        PhiTranslation(graph, from, phi.segment).translate(goal.query.bytes);
    goal.iterations += from >= phi.segment;
    if (!bytes || goal.iterations > kMaxIterations)
      return false;
    setBytes(goal, *bytes);
  }
  goal.point = {from, &graph.getStart(from + 1)};

  Step next = step(goal);
  if (!next.recipe) {
    ValuePhi *input = getPhi(goal, next.phi);
    if (input)
      phi.inputs.push_back(input);
    return input;
  }
  // The result of a terminator, as of an invoke, is not there on its own edges.
  Value value = next.recipe->value;
  if (value && value.getDefiningOp() == getLastOp(flow[from]))
    return false;
  pending.push_back(
      {*next.recipe, &phi, static_cast<unsigned>(phi.inputs.size())});
  phi.inputs.emplace_back();
  return true;
}

/// Works off the frames above `depth`.
bool ValueSearch::complete(size_t depth) {
  while (stack.size() > depth) {
    ValuePhi &phi = *stack.back().phi;
    if (phi.inputs.size() == flow[phi.segment].predecessors.size())
      stack.pop_back();
    else if (!addInput(stack.back()))
      return false;
  }
  return true;
}

/// Forgets the phis and inputs that came after the given counts.
void ValueSearch::rollBack(size_t numPhis, size_t numPending) {
  for (; phis.size() > numPhis; phis.pop_back())
    known.erase(keys.pop_back_val());
  pending.truncate(numPending);
}

/// Loading earlier must not load on a path that did not, and moving a load to
/// a back edge would only pass it on to the iteration before.
bool ValueSearch::mayReloadOn(SegmentId from, const ValuePhi &phi) {
  if (load->getSegment() != phi.segment || from >= phi.segment ||
      flow[from].successors.size() != 1 ||
      (flow[phi.segment].isHeader() && keepsItsCode(flow, phi.segment)))
    return false;
  auto [obstacle, isNew] = firstObstacles.try_emplace(phi.segment);
  if (isNew)
    // Without one, the search ends at the start of the next segment.
    obstacle->second = &*llvm::find_if(
        graph.getAccesses(phi.segment), [](const MemoryAccess &access) {
          return access.may(Behavior::UnknownOp & ~Behavior::ReadsShared);
        });
  return load->isBefore(*obstacle->second);
}

Value ValueSearch::make(const Recipe &recipe, Operation *before) {
  OpBuilder ops(before);
  Value value = recipe.make(ops, load->getOp());
  if (value != recipe.value)
    made.insert(value);
  return value;
}

bool ValueSearch::solve(ValuePhi &root, bool mayMoveLoad) {
  ArrayRef<SegmentId> predecessors = flow[root.segment].predecessors;
  std::optional<size_t> lacking;
  for (auto [index, from] : llvm::enumerate(predecessors)) {
    size_t numPhis = phis.size(), numPending = pending.size();
    if (addInput(stack.front()) && complete(1))
      continue;
    rollBack(numPhis, numPending);
    // The phis that were still open all lead to the path that failed.
    for (const Frame &frame : llvm::drop_begin(stack))
      known[frame.key] = nullptr;
    // On this edge the load would start a phi again, and so on for as many
    // rounds as the nest is deep.
    bool wouldCreep =
        budget <= 0 && stack.size() > 1 && stack[1].phi->segment == from;
    stack.truncate(1);
    if (!mayMoveLoad || lacking || wouldCreep || predecessors.size() < 2 ||
        !mayReloadOn(from, root))
      return false;
    lacking = index;
    root.inputs.resize(index);
    root.inputs.emplace_back();
  }
  if (!lacking)
    return true;
  Value value = PhiTranslation(graph, predecessors[*lacking], root.segment)
                    .replay(load->getOp());
  root.inputs[*lacking] = value;
  return value && made.insert(value).second;
}

/// The one value that `phi` passes on, if that can be used in its place.
Source ValueSearch::getOnlyInput(ValuePhi &phi, Source answer) {
  Source only;
  for (Source input : phi.inputs) {
    input =
        resolve(input == Source(load->getOp()->getResult(0)) ? answer : input);
    if (auto value = dyn_cast_if_present<Value>(input))
      input = equal.getLeader(value);
    if (input == Source(&phi))
      continue;
    if (only && only != input)
      return {};
    only = input;
  }
  auto *other = dyn_cast_if_present<ValuePhi *>(only);
  Region *region = other  ? flow[other->segment].block->getParent()
                   : only ? cast<Value>(only).getParentRegion()
                          : nullptr;
  return region && nest.encloses(region, flow[phi.segment].block->getParent())
             ? only
             : Source();
}

/// Makes the ops that the inputs need, and drops the phis that phi nothing.
void ValueSearch::commit(size_t firstPhi) {
  for (const auto &[recipe, phi, input] : pending)
    phi->inputs[input] =
        make(recipe, getLastOp(flow[flow[phi->segment].predecessors[input]]));
  pending.clear();
  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    for (size_t index = phis.size(); index-- > firstPhi;) {
      ValuePhi &phi = phis[index];
      if (!phi.equal && (phi.equal = getOnlyInput(phi, &phis[firstPhi])))
        hasChanged = true;
    }
  }
}

Source ValueSearch::find(const MemoryAccess &access, bool mayMoveLoad) {
  load = &access;
  budget = kMaxEdgesPerLoad;
  builder = nullptr;
  Goal goal;
  setBytes(goal, access.getFootprints().front());
  goal.point = {access.getSegment(), &access};
  Step first = step(goal);
  if (first.recipe)
    return make(*first.recipe, access.getOp());

  size_t firstPhi = phis.size();
  ValuePhi *root = getPhi(goal, first.phi);
  if (stack.empty())
    return root ? resolve(root) : Source();
  // Past a copy, the bytes are no longer those that the load names.
  bool isSolved = solve(*root, mayMoveLoad && goal.point.access == &access);
  Key key = stack.pop_back_val().key;
  if (!isSolved) {
    rollBack(firstPhi, 0);
    known[key] = nullptr;
    return {};
  }
  commit(firstPhi);
  return resolve(root);
}

SmallVector<ValuePhi *> ValueSearch::getPhis() {
  SmallVector<ValuePhi *> needed;
  for (ValuePhi &phi : phis)
    if (!phi.equal)
      needed.push_back(&phi);
  return needed;
}
