//===- ModuleAnalysis.cpp - Callees before callers ------------------------===//

#include "memssa/Analysis/ModuleAnalysis.h"

#include "DistinctArguments.h"
#include "GlobalUses.h"
#include "memssa/Analysis/Summarize.h"
#include "memssa/Support/TraitIds.h"
#include "mlir/IR/Threading.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::memssa;

using Node = ModuleAnalysis::Node;

template <>
struct llvm::GraphTraits<Node *> {
  using NodeRef = Node *;
  using ChildIteratorType = Node **;
  static NodeRef getEntryNode(NodeRef node) { return node; }
  // NOLINTBEGIN(readability-identifier-naming)
  static ChildIteratorType child_begin(NodeRef n) { return n->callees.begin(); }
  static ChildIteratorType child_end(NodeRef n) { return n->callees.end(); }
  // NOLINTEND(readability-identifier-naming)
};

/// After this many changes, a recursive function's ranges are given up, or
/// `f(p) { *p = 0; f(p + 4); }` would grow them for ever.
static constexpr unsigned kChangesBeforeWidening = 3;

bool memssa::hasOpenBody(FunctionOpInterface function) {
  auto facts = dyn_cast<FunctionFactsOpInterface>(*function);
  return MemoryGraph::canAnalyze(function.getFunctionBody()) &&
         !(facts && facts.isOffLimits());
}

/// Another body may do more than this one, even one of the same source: a
/// `linkonce_odr` function may have been optimised differently elsewhere.
static bool speaksForCalls(const Node &node) {
  auto facts = dyn_cast<FunctionFactsOpInterface>(node.op);
  return facts && facts.hasDefinitiveBody();
}

static bool isOpaque(const EffectSummary &summary) {
  constexpr Behavior shared = Behavior::ReadsShared | Behavior::WritesShared;
  return (summary.behavior & shared) == shared;
}

ModelCache &ModuleAnalysis::getModels() {
  return *models ? **models : models->emplace(tableOp);
}

ModuleAnalysis::ModuleAnalysis(Operation *tableOp)
    : tableOp(tableOp), symbols(tableOp) {
  checkTraitIds();
  Layout &layout = getModels().getLayout();
  symbols.getTable();
  for (Operation &op : tableOp->getRegion(0).getOps()) {
    Node &node = nodes.emplace_back();
    node.op = &op;
    SymbolFacts::Entry *entry = symbols.find(
        op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()), layout);
    if (!entry)
      continue;
    if (auto function = dyn_cast<FunctionOpInterface>(op);
        function && hasOpenBody(function)) {
      node.function = entry;
      if (speaksForCalls(node))
        functionNodes[entry] = &node;
      entry->mayHaveDistinctArguments =
          speaksForCalls(node) && function.isPrivate() &&
          llvm::count_if(function.getArgumentTypes(), mayBePointer) > 1;
    }
    // Code around a nested table can name its symbols too.
    if (entry->mayBeHidden() && !tableOp->getParentOp())
      candidates.push_back(entry);
  }
  // The table's own attributes may mention a global.
  nodes.emplace_back();
  parallelForEach(tableOp->getContext(), nodes,
                  [&](Node &node) { scan(node); });
  findComponents();
  updateGlobals();
  updateDistinctArguments();
}

void ModuleAnalysis::scan(Node &node) {
  ModelCache &cache = getModels();
  node.globalUses.clear();
  node.callees.clear();
  node.calls.clear();
  node.callsOpaque = false;
  GlobalUseFinder finder(cache, symbols, node.globalUses);
  auto visit = [&](Operation *op) {
    const OpModel &model = cache.getModel(op);
    if (!candidates.empty())
      finder.visit(op, model);
    auto call = model.get<CallSiteOpInterface>(op);
    if (!call)
      return true;
    const SymbolFacts::Entry &entry =
        symbols.lookup(call.getCalleeName(), cache.getLayout());
    if (entry.mayHaveDistinctArguments)
      node.calls.emplace_back(&entry,
                              findDistinctArguments(call, cache, symbols));
    if (!node.function)
      return true;
    if (Node *callee = functionNodes.lookup(&entry))
      node.callees.push_back(callee);
    else
      node.callsOpaque |= isOpaque(entry.summary);
    return true;
  };
  visit(node.op ? node.op : tableOp);
  if (node.op && (node.function || !candidates.empty()))
    forEachNestedOp(node.op, visit);
}

void ModuleAnalysis::findComponents() {
  Node root;
  for (Node &node : nodes)
    if (node.function)
      root.callees.push_back(&node);
  for (auto scc = llvm::scc_begin(&root); scc->front() != &root; ++scc) {
    unsigned level = 0;
    for (Node *node : *scc) {
      for (Node *callee : node->callees) {
        callee->isCalled = true;
        level = std::max(level, callee->level);
      }
    }
    for (Node *node : *scc)
      node->level = level + 1;
    levels.resize(std::max<size_t>(levels.size(), level + 1));
    levels[level].push_back({{scc->begin(), scc->end()}, scc.hasCycle()});
  }
}

/// Returns whether anything has changed.
bool ModuleAnalysis::updateGlobals() {
  DenseSet<const SymbolFacts::Entry *> read, escaping;
  for (const Node &node : nodes) {
    for (const GlobalUse &use : node.globalUses) {
      if (use.isRead || use.escapes)
        read.insert(use.global);
      if (use.escapes)
        escaping.insert(use.global);
    }
  }
  bool hasChanged = false;
  for (SymbolFacts::Entry *global : candidates) {
    std::pair facts(!escaping.contains(global), !read.contains(global));
    hasChanged |= facts != std::pair(global->isHidden, global->isUnread);
    std::tie(global->isHidden, global->isUnread) = facts;
  }
  return hasChanged;
}

/// Returns whether anything has changed.
bool ModuleAnalysis::updateDistinctArguments() {
  DenseMap<Operation *, llvm::SmallBitVector> distinct;
  for (const Node &node : nodes)
    for (const auto &[callee, arguments] : node.calls)
      if (callee->isHidden)
        distinct.try_emplace(callee->op, arguments).first->second &= arguments;
  for (auto &[function, arguments] : distinct)
    arguments.resize(cast<FunctionOpInterface>(function).getNumArguments());
  std::swap(distinct, symbols.distinctArguments);
  return distinct != symbols.distinctArguments;
}

EffectSummary ModuleAnalysis::getSummary(Node &node, MemorySSA &ssa) {
  EffectSummary summary = summarize(ssa);
  EffectSummary declared = getDeclaredSummary(node.op, getModels().getLayout());
  // The body shows whether there is a barrier.
  declared.behavior &= ~Behavior::Converges;
  summary.refine(declared);
  return summary;
}

static Region &getBody(const Node &node) {
  return cast<FunctionOpInterface>(node.op).getFunctionBody();
}

/// Makes `summary` one from which iteration can only go upwards.
static void dropPromises(EffectSummary &summary) {
  auto weaken = [](PointerEffects &effects) {
    llvm::append_range(effects.mayWrites, std::exchange(effects.writes, {}));
    effects.filledWith = effects.copiedFrom = std::nullopt;
  };
  llvm::for_each(summary.arguments, weaken);
  llvm::for_each(llvm::make_second_range(summary.globals), weaken);
  summary.behavior &= ~Behavior::NeverReturns;
}

/// Makes `summary` allow all that `old` does, and all bytes where they differ.
static void widen(EffectSummary &summary, const EffectSummary &old) {
  summary.behavior |= old.behavior;
  if (summary.globals != old.globals) {
    summary.globals.clear();
    summary.behavior |= Behavior::ReadsShared | Behavior::WritesShared;
  }
  for (auto [index, argument] : llvm::enumerate(summary.arguments)) {
    const PointerEffects &before = old.getArgument(index);
    argument.isCaptured |= before.isCaptured;
    if (argument.reads != before.reads)
      argument.reads = {ByteRange::anywhere()};
    if (argument.mayWrites != before.mayWrites)
      argument.mayWrites = {ByteRange::anywhere()};
  }
}

/// Finds the least summaries that fit the bodies. It gives up and changes
/// nothing on meeting a function that may do anything to shared memory, for
/// then they all may.
bool ModuleAnalysis::solveRecursion(ArrayRef<Node *> members) {
  auto callsOpaque = [](const Node *node) {
    return node->callsOpaque || llvm::any_of(node->callees, [&](Node *callee) {
             return callee->level < node->level &&
                    isOpaque(callee->function->summary);
           });
  };
  if (llvm::any_of(members, callsOpaque))
    return false;

  DenseMap<Node *, SmallVector<Node *, 2>> callers;
  SmallVector<EffectSummary, 0> previous;
  for (Node *node : members) {
    EffectSummary &summary = node->function->summary;
    previous.push_back(std::exchange(summary, EffectSummary()));
    summary.otherArguments = PointerEffects::none();
    summary.behavior = Behavior::MayLoop;
    for (Node *callee : node->callees)
      callers[callee].push_back(node);
  }

  DenseMap<Node *, unsigned> numChanges;
  SetVector<Node *> worklist(llvm::from_range, llvm::reverse(members));
  while (!worklist.empty()) {
    Node *node = worklist.pop_back_val();
    MemorySSA ssa(getBody(*node), getModels(), symbols);
    EffectSummary summary = getSummary(*node, ssa);
    EffectSummary &old = node->function->summary;
    dropPromises(summary);
    if (numChanges[node] >= kChangesBeforeWidening)
      widen(summary, old);
    if (isOpaque(summary)) {
      for (auto [member, original] : llvm::zip(members, previous))
        member->function->summary = std::move(original);
      return false;
    }
    if (std::tie(summary.behavior, summary.arguments, summary.globals) ==
        std::tie(old.behavior, old.arguments, old.globals))
      continue;
    old = std::move(summary);
    ++numChanges[node];
    worklist.insert_range(callers[node]);
  }
  for (Node *node : members)
    node->function->isInferred = true;
  return true;
}

void ModuleAnalysis::visit(const Component &component, Transform transform,
                           Summaries summaries) {
  if (component.isRecursive && !solveRecursion(component.nodes))
    for (Node *node : component.nodes)
      node->function->summary =
          getDeclaredSummary(node->op, getModels().getLayout());

  bool hasChanged = false;
  do {
    hasChanged = false;
    for (Node *node : component.nodes) {
      MemorySSA ssa(getBody(*node), getModels(), symbols);
      auto update = [&] {
        node->function->summary = getSummary(*node, ssa);
        node->function->isInferred = true;
      };
      if (node->isCalled && summaries == Summaries::CalledBefore)
        update();
      if (transform(cast<FunctionOpInterface>(node->op), ssa))
        node->hasChanged = hasChanged = true;
      if (summaries == Summaries::AllAfter
              ? speaksForCalls(*node)
              : node->isCalled && summaries == Summaries::CalledAfter)
        update();
    }
  } while (hasChanged && component.isRecursive &&
           summaries != Summaries::CalledBefore &&
           solveRecursion(component.nodes));
}

void ModuleAnalysis::run(Transform transform, Summaries summaries) {
  for (bool repeats = true; repeats;) {
    for (ArrayRef<Component> level : levels)
      parallelForEach(tableOp->getContext(), level,
                      [&](const Component &component) {
                        visit(component, transform, summaries);
                      });
    if (summaries == Summaries::CalledBefore)
      return;
    // Erasing the last read of a global makes its stores dead.
    auto isRead = [](const GlobalUse &use) { return !use.global->isUnread; };
    for (Node &node : nodes)
      if (std::exchange(node.hasChanged, false) &&
          (!node.calls.empty() || llvm::any_of(node.globalUses, isRead)))
        scan(node);
    repeats = updateGlobals();
    repeats |= updateDistinctArguments();
  }
}
