//===- ModuleAnalysis.cpp - Callees before callers ------------------------===//

#include "memssa/Analysis/ModuleAnalysis.h"

#include "GlobalUses.h"
#include "Host/TraitIds.h"
#include "PlainArguments.h"
#include "Summarize.h"
#include "Support/TaskGraph.h"
#include "SymbolTally.h"
#include "llvm/ADT/SCCIterator.h"

#include "memssa/Analysis/MemorySSAUpdater.h"
#include "memssa/Dialect/DeclaredEffects.h"
#include "mlir/IR/Threading.h"
#include <set>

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

/// Calls `visit` in parallel with each index below `count`. They go in batches,
/// as `parallelFor` takes two locks for each task, which costs more than most
/// symbols do.
static void forEachIndex(MLIRContext *context, size_t count,
                         function_ref<void(size_t)> visit) {
  constexpr size_t batchSize = 16;
  parallelFor(
      context, 0, llvm::divideCeil(count, batchSize), [&](size_t batch) {
        size_t first = batch * batchSize;
        llvm::for_each(llvm::seq(first, std::min(count, first + batchSize)),
                       visit);
      });
}

ModelCache &ModuleAnalysis::getModels() {
  return *models ? **models : models->emplace(tableOp);
}

ModuleAnalysis::ModuleAnalysis(Operation *tableOp)
    : tableOp(tableOp), symbols(tableOp),
      tally(std::make_unique<SymbolTally>(symbols)) {
  checkTraitIds();
  for (Operation &op : tableOp->getRegion(0).getOps())
    nodes.emplace_back().op = &op;
  describeSymbols();
  // The table's own attributes may mention a global.
  nodes.emplace_back();
  forEachIndex(tableOp->getContext(), nodes.size(), [&](size_t index) {
    Node &node = nodes[index];
    scan(node);
    if (!node.function || node.getBody().hasOneBlock())
      return;
    IntegerTable integers(getModels());
    node.control =
        std::make_unique<MemoryGraph::Control>(node.getBody(), integers);
  });
  findComponents();
  for (Node &node : nodes)
    tally->add(node);
  tally->update();
}

ModuleAnalysis::~ModuleAnalysis() = default;

void ModuleAnalysis::describeSymbols() {
  struct Description {
    StringAttr name;
    std::unique_ptr<SymbolFacts::Entry> entry;
    bool speaksForCalls = false;
  };
  std::vector<Description> descriptions(nodes.size());
  forEachIndex(tableOp->getContext(), nodes.size(), [&](size_t index) {
    Node &node = nodes[index];
    auto &[name, entry, speaks] = descriptions[index];
    name = node.op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
    if (!name)
      return;
    entry = SymbolFacts::describe(node.op, getModels().getLayout());
    auto function = dyn_cast<FunctionOpInterface>(node.op);
    if (!function || !hasOpenBody(function))
      return;
    node.function = entry.get();
    node.declared = entry->summary;
    speaks = speaksForCalls(node);
    entry->mayHaveDistinctArguments =
        speaks && function.isPrivate() &&
        !cast<FunctionFactsOpInterface>(node.op).isExported() &&
        llvm::count_if(function.getArgumentTypes(), mayBePointer) > 1;
  });

  symbols.expectAll(nodes.size());
  functionNodes.reserve(nodes.size());
  for (auto [node, description] : llvm::zip_equal(nodes, descriptions)) {
    auto &[name, entry, speaks] = description;
    if (!name)
      continue;
    if (speaks)
      functionNodes[entry.get()] = &node;
    // Code around a nested table can name its symbols too.
    if (entry->mayBeHidden() && !tableOp->getParentOp())
      tally->track(*entry, node);
    symbols.add(name, std::move(entry));
  }
}

void ModuleAnalysis::scan(Node &node) {
  ModelCache &cache = getModels();
  node.globalUses.clear();
  node.callees.clear();
  node.calls.clear();
  node.callsOpaque = false;
  node.numOps = 0;
  GlobalUseFinder finder(cache, symbols, node.globalUses);
  auto visit = [&](Operation *op) {
    ++node.numOps;
    const OpModel &model = cache.getModel(op);
    if (!tally->empty())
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
      node.callsOpaque |= isOpaque(entry.summary.behavior);
    return true;
  };
  visit(node.op ? node.op : tableOp);
  if (node.op && (node.function || !tally->empty()))
    forEachNestedOp(node.op, visit);
}

void ModuleAnalysis::findComponents() {
  Node root;
  for (Node &node : nodes)
    if (node.function)
      root.callees.push_back(&node);
  for (auto scc = llvm::scc_begin(&root); scc->front() != &root; ++scc) {
    for (Node *node : *scc) {
      node->component = components.size();
      for (Node *callee : node->callees)
        callee->isCalled = true;
    }
    components.push_back({{scc->begin(), scc->end()}, scc.hasCycle()});
  }
}

EffectSummary ModuleAnalysis::getSummary(Node &node, MemorySSA &ssa,
                                         Summaries summaries) {
  EffectSummary summary = summarize(ssa);
  EffectSummary declared = node.declared;
  // The body shows whether there is a barrier, or an exchange among lanes.
  declared.isConvergent &=
      hasAny(summary.behavior, Behavior::Converges | Behavior::Observable);
  if (!declared.isConvergent)
    declared.behavior &= ~Behavior::Converges;
  summary.refine(declared);
  if (summaries == Summaries::AllAfter)
    allowForBufferPasses(cast<FunctionOpInterface>(node.op), summary);
  return summary;
}

/// Returns whether the function has changed.
bool ModuleAnalysis::visit(Node &node, Transform transform,
                           Summaries summaries) {
  MemorySSA ssa(node.getBody(), getModels(), symbols, std::move(node.control));
  auto update = [&] {
    node.function->summary = getSummary(node, ssa, summaries);
    node.function->isInferred = true;
  };
  if (node.isCalled && summaries == Summaries::CalledBefore) {
    update();
    // Its own calls were decoded with the summary before.
    if (llvm::is_contained(node.callees, &node))
      MemorySSAUpdater(ssa).invalidate();
  }
  bool hasChanged = transform(cast<FunctionOpInterface>(node.op), ssa);
  node.hasChanged |= hasChanged;
  if (summaries == Summaries::AllAfter
          ? speaksForCalls(node)
          : node.isCalled && summaries == Summaries::CalledAfter)
    update();
  if (node.isCalled)
    node.function->plainArguments = findPlainArguments(ssa.getGraph());
  return hasChanged;
}

void ModuleAnalysis::visit(const Component &component, Transform transform,
                           Summaries summaries) {
  if (component.isRecursive)
    visitGroup(component.nodes, transform, summaries);
  else
    visit(*component.nodes.front(), transform, summaries);
}

/// Erasing the last read of a global makes its stores dead.
void ModuleAnalysis::rescan(Node &node) {
  auto isRead = [](const GlobalUse &use) { return !use.global->isUnread; };
  if (!std::exchange(node.hasChanged, false) ||
      (node.calls.empty() && llvm::none_of(node.globalUses, isRead)))
    return;
  tally->remove(node);
  scan(node);
  tally->add(node);
}

/// Visits the functions for which a symbol's facts have changed, and the
/// callers to which that shows, until no fact changes.
void ModuleAnalysis::revisit(Transform transform, Summaries summaries) {
  SymbolTally::Changes changes = tally->update();
  if (changes.nodes.empty())
    return;
  DenseMap<Node *, SmallVector<Node *, 2>> callers;
  for (Node &node : nodes)
    for (Node *callee : node.callees)
      callers[callee].push_back(&node);

  std::set<uint32_t> pending;
  auto request = [&](ArrayRef<Node *> wanted, uint32_t first) {
    for (Node *node : wanted)
      if (node->function && node->component >= first)
        pending.insert(node->component);
  };
  auto isChanged = [&](const auto &global) {
    return changes.globals.contains(global.first);
  };
  for (; !changes.nodes.empty(); changes = tally->update()) {
    for (request(changes.nodes, 0); !pending.empty();) {
      uint32_t index = pending.extract(pending.begin()).value();
      const Component &component = components[index];
      auto before = llvm::map_to_vector<1>(
          component.nodes, [](Node *node) { return node->function->summary; });
      visit(component, transform, summaries);
      for (auto [node, old] : llvm::zip_equal(component.nodes, before)) {
        if (!node->function->summary.hasSameEffects(old) ||
            llvm::any_of(old.globals, isChanged))
          request(callers[node], index + 1);
        rescan(*node);
      }
    }
  }
}

/// Two functions wait for each other only if one calls the other, so each sees
/// the summaries that it would see without threads.
void ModuleAnalysis::visitAll(Transform transform, Summaries summaries) {
  TaskGraph graph;
  SmallVector<ArrayRef<Node *>, 0> tasks;
  DenseMap<Node *, TaskGraph::Task> taskOf(functionNodes.size());
  auto addTask = [&](ArrayRef<Node *> members) {
    uint64_t cost = 0;
    for (Node *node : members) {
      cost += node->numOps;
      taskOf[node] = tasks.size();
    }
    graph.add(cost);
    tasks.push_back(members);
  };
  // A group that is sure not to be solved as a whole may be most of a program.
  auto isSplit = [](const Component &component) {
    return llvm::any_of(component.nodes, std::mem_fn(&Node::callsOpaque));
  };
  for (const Component &component : components) {
    if (isSplit(component))
      llvm::for_each(component.nodes,
                     [&](Node *const &node) { addTask(node); });
    else
      addTask(component.nodes);
  }
  for (auto [task, members] : llvm::enumerate(tasks))
    for (Node *node : members)
      for (Node *callee : node->callees)
        graph.order(taskOf.at(callee), task);

  graph.run(tableOp->getContext(), [&](TaskGraph::Task task) {
    Node &first = *tasks[task].front();
    const Component &component = components[first.component];
    if (tasks[task].size() == component.nodes.size())
      visit(component, transform, summaries);
    else
      visit(first, transform, summaries);
  });
}

void ModuleAnalysis::run(Transform transform, Summaries summaries) {
  visitAll(transform, summaries);
  if (summaries == Summaries::CalledBefore)
    return;
  for (Node &node : nodes)
    rescan(node);
  revisit(transform, summaries);
}
