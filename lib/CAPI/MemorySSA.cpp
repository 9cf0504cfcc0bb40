//===- MemorySSA.cpp - C API for MemorySSA --------------------------------===//

#include "memssa-c/MemorySSA.h"

#include "Transforms/PassDriver.h"
#include "memssa/Analysis/ClobberWalker.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/CAPI/Utils.h"

using namespace mlir;
using namespace mlir::memssa;

using Kind = MemoryAccess::Kind;

namespace {

/// What the functions of one symbol table share.
struct Scope {
  explicit Scope(Operation *op)
      : models(op), symbols(isa<FunctionOpInterface>(op)
                                ? op->getParentWithTrait<OpTrait::SymbolTable>()
                                : op) {}

  ModelCache models;
  SymbolFacts symbols;
};

class Function;

/// An access that knows its function, so that a handle is one pointer.
struct Node {
  bool isDefOrUse() const {
    return access.isDef() || access.getKind() == Kind::Use;
  }

  Function &function;
  MemoryAccess &access;
  intptr_t version;
};

class Function {
public:
  Function(FunctionOpInterface op, Scope &scope)
      : op(op), ssa(op.getFunctionBody(), scope.models, scope.symbols) {}

  MutableArrayRef<Node> getNodes() {
    createNodes();
    return nodes;
  }

  /// Null for null.
  Node *getNode(const MemoryAccess *access) {
    createNodes();
    return nodeOfAccess.lookup(access);
  }

  FunctionOpInterface op;
  MemorySSA ssa;

private:
  void createNodes() {
    if (!nodes.empty())
      return;
    ssa.link();
    intptr_t numVersions = 0;
    for (MemoryAccess &access : ssa.getGraph().getAccesses())
      if (access.getKind() != Kind::None)
        nodes.push_back(
            {*this, access, access.isVersion() ? numVersions++ : -1});
    nodeOfAccess.reserve(nodes.size());
    for (Node &node : nodes)
      nodeOfAccess[&node.access] = &node;
  }

  std::vector<Node> nodes;
  DenseMap<const MemoryAccess *, Node *> nodeOfAccess;
};

struct Analysis {
  void addScope(Operation *op) {
    Scope &scope = scopes.emplace_back(op);
    auto add = [&](FunctionOpInterface function) {
      if (hasOpenBody(function))
        functionOfOp[function] = &functions.emplace_back(function, scope);
    };
    if (auto function = dyn_cast<FunctionOpInterface>(op))
      add(function);
    else
      llvm::for_each(op->getRegion(0).getOps<FunctionOpInterface>(), add);
  }

  std::deque<Scope> scopes;
  std::deque<Function> functions;
  DenseMap<Operation *, Function *> functionOfOp;
};

} // namespace

DEFINE_C_API_PTR_METHODS(MlirMemSSAAnalysis, Analysis)
DEFINE_C_API_PTR_METHODS(MlirMemSSAFunction, Function)
DEFINE_C_API_PTR_METHODS(MlirMemSSAAccess, Node)

template <typename Range>
static auto *getElementOrNull(Range &&range, intptr_t pos) {
  return size_t(pos) < range.size() ? &range[pos] : nullptr;
}

//===----------------------------------------------------------------------===//
// Analysis
//===----------------------------------------------------------------------===//

MlirMemSSAAnalysis mlirMemSSAAnalysisCreate(MlirOperation root) {
  if (failed(checkPreconditions(unwrap(root))))
    return {nullptr};
  auto *analysis = new Analysis;
  for (Operation *scope : findScopes(unwrap(root)))
    analysis->addScope(scope);
  return wrap(analysis);
}

void mlirMemSSAAnalysisDestroy(MlirMemSSAAnalysis analysis) {
  delete unwrap(analysis);
}

intptr_t mlirMemSSAAnalysisGetNumFunctions(MlirMemSSAAnalysis analysis) {
  return unwrap(analysis)->functions.size();
}

MlirMemSSAFunction mlirMemSSAAnalysisGetFunction(MlirMemSSAAnalysis analysis,
                                                 intptr_t pos) {
  return wrap(getElementOrNull(unwrap(analysis)->functions, pos));
}

MlirMemSSAFunction mlirMemSSAAnalysisLookupFunction(MlirMemSSAAnalysis analysis,
                                                    MlirOperation op) {
  return wrap(unwrap(analysis)->functionOfOp.lookup(unwrap(op)));
}

//===----------------------------------------------------------------------===//
// Function
//===----------------------------------------------------------------------===//

MlirOperation mlirMemSSAFunctionGetOperation(MlirMemSSAFunction function) {
  return wrap(unwrap(function)->op.getOperation());
}

MlirStringRef mlirMemSSAFunctionGetName(MlirMemSSAFunction function) {
  return wrap(unwrap(function)->op.getName());
}

intptr_t mlirMemSSAFunctionGetNumAccesses(MlirMemSSAFunction function) {
  return unwrap(function)->getNodes().size();
}

MlirMemSSAAccess mlirMemSSAFunctionGetAccess(MlirMemSSAFunction function,
                                             intptr_t pos) {
  return wrap(getElementOrNull(unwrap(function)->getNodes(), pos));
}

MlirMemSSAAccess mlirMemSSAFunctionLookupAccess(MlirMemSSAFunction function,
                                                MlirOperation op) {
  Function &owner = *unwrap(function);
  return wrap(owner.getNode(owner.ssa.getAccess(unwrap(op))));
}

void mlirMemSSAFunctionPrint(MlirMemSSAFunction function,
                             MlirStringCallback callback, void *userData) {
  mlir::detail::CallbackOstream stream(callback, userData);
  unwrap(function)->ssa.print(stream);
}

//===----------------------------------------------------------------------===//
// Access
//===----------------------------------------------------------------------===//

static_assert(MlirMemSSAAccessKindLiveOnEntry == int(Kind::LiveOnEntry) &&
              MlirMemSSAAccessKindPhi == int(Kind::Phi) &&
              MlirMemSSAAccessKindDef == int(Kind::Def) &&
              MlirMemSSAAccessKindUse == int(Kind::Use));

MlirMemSSAAccessKind mlirMemSSAAccessGetKind(MlirMemSSAAccess access) {
  return static_cast<MlirMemSSAAccessKind>(unwrap(access)->access.getKind());
}

intptr_t mlirMemSSAAccessGetPosition(MlirMemSSAAccess access) {
  return unwrap(access) - unwrap(access)->function.getNodes().data();
}

intptr_t mlirMemSSAAccessGetVersion(MlirMemSSAAccess access) {
  return unwrap(access)->version;
}

MlirOperation mlirMemSSAAccessGetOperation(MlirMemSSAAccess access) {
  return wrap(unwrap(access)->access.getOp());
}

MlirBlock mlirMemSSAAccessGetBlock(MlirMemSSAAccess access) {
  Node &node = *unwrap(access);
  const FlowGraph &flow = node.function.ssa.getGraph().getFlow();
  return wrap(flow[node.access.getSegment()].block);
}

MlirMemSSAAccess mlirMemSSAAccessGetDefiningAccess(MlirMemSSAAccess access) {
  Node &node = *unwrap(access);
  if (!node.isDefOrUse())
    return {nullptr};
  return wrap(
      node.function.getNode(node.function.ssa.getDefiningAccess(node.access)));
}

MlirMemSSAAccess mlirMemSSAAccessGetClobber(MlirMemSSAAccess access) {
  Node &node = *unwrap(access);
  if (!node.isDefOrUse())
    return {nullptr};
  return wrap(node.function.getNode(
      node.function.ssa.getWalker().getClobber(node.access)));
}

void mlirMemSSAAccessForEachIncoming(MlirMemSSAAccess access,
                                     MlirMemSSAAccessCallback callback,
                                     void *userData) {
  Node &node = *unwrap(access);
  if (node.access.isPhi())
    for (MemoryAccess *version : node.function.ssa.getIncoming(node.access))
      callback(wrap(node.function.getNode(version)), userData);
}

void mlirMemSSAAccessForEachUser(MlirMemSSAAccess access,
                                 MlirMemSSAAccessCallback callback,
                                 void *userData) {
  Node &node = *unwrap(access);
  if (node.access.isVersion())
    for (MemoryAccess *user : node.function.ssa.getUsers(node.access))
      callback(wrap(node.function.getNode(user)), userData);
}
