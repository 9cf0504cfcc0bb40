//===- memssa-compare.cpp - Run programs before and after passes ----------===//
//
// The input is a list of generated programs: modules with an entry function of
// their own name. Each is optimised alone. Those that changed are then merged,
// so that each side needs only one lowering and one JIT compilation.
//
// The output has a line `NAME VERDICT` per program. A line `stage NAME` comes
// before each step, to tell whose fault a crash is.
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"

#include "memssa/Conversion/LoweringPipeline.h"
#include "memssa/Registration.h"
#include "memssa/Transforms/Remarks.h"
#include "mlir/Debug/Counter.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"

#include <random>
#include <sys/time.h>

using namespace mlir;
using namespace mlir::memssa::difftest;
namespace cl = llvm::cl;

static cl::opt<std::string> inputName(cl::Positional, cl::desc("<programs>"),
                                      cl::init("-"));
static cl::list<std::string>
    passes("pass", cl::OneOrMore,
           cl::desc("A pass to test, in the syntax of --pass-pipeline"));

static cl::opt<unsigned>
    skipPercent("skip-percent",
                cl::desc("Skip about this share of the rewrites"));

static llvm::ExitOnError exitOnError("memssa-compare: ");

/// MLIR has already printed the reason.
static void exitOnFailure(LogicalResult result) {
  if (failed(result))
    std::exit(1);
}

static void report(StringRef subject, StringRef text) {
  llvm::outs() << subject << ' ' << text << '\n';
  llvm::outs().flush();
}

/// Has the process killed after so much more processor time, or never for 0.
/// One program takes milliseconds, and a hang must be cheap to reduce.
static void limitTime(time_t seconds) {
  itimerval timer = {{0, 0}, {seconds, 0}};
  setitimer(ITIMER_VIRTUAL, &timer, nullptr);
}

namespace {
class Pipeline {
public:
  Pipeline(MLIRContext *context, StringRef text)
      : manager(context, ModuleOp::getOperationName()) {
    exitOnFailure(parsePassPipeline(text, manager));
    manager.enableVerifier(false);
  }

  void run(ModuleOp module) { exitOnFailure(manager.run(module)); }

  bool changes(ModuleOp module) {
    OperationFingerPrint before(module);
    run(module);
    return before != OperationFingerPrint(module);
  }

private:
  PassManager manager;
};

/// Programs linked into one module.
class Executable {
public:
  explicit Executable(MLIRContext *context)
      : merged(ModuleOp::create(UnknownLoc::get(context))) {}

  /// Takes the contents of `program`.
  void link(ModuleOp program);
  /// Returns the hash of each entry function's behaviour.
  SmallVector<uint64_t> run(ArrayRef<StringRef> entries, StringRef side);

private:
  std::unique_ptr<ExecutionEngine> compile();

  OwningOpRef<ModuleOp> merged;
  llvm::StringSet<> symbols;
};
} // namespace

void Executable::link(ModuleOp program) {
  for (Operation &op : llvm::make_early_inc_range(program)) {
    StringRef name = SymbolTable::getSymbolName(&op);
    // Only the runtime's and the C library's names occur in two programs.
    if (!symbols.insert(name).second)
      continue;
    op.moveBefore(merged->getBody(), merged->end());
    // The runtime overrides weak definitions, as a linker would.
    auto function = dyn_cast<LLVM::LLVMFuncOp>(op);
    if (function && getRuntimeSymbols().contains(name)) {
      function.eraseBody();
      function.setLinkage(LLVM::Linkage::External);
    }
  }
}

std::unique_ptr<ExecutionEngine> Executable::compile() {
  Pipeline(merged->getContext(), memssa::kLoweringPipeline).run(*merged);
  auto target = exitOnError(llvm::orc::JITTargetMachineBuilder::detectHost());
  target.setCodeGenOptLevel(llvm::CodeGenOptLevel::None);
  ExecutionEngineOptions options;
  options.enableGDBNotificationListener = false;
  options.enablePerfNotificationListener = false;
  auto engine = exitOnError(ExecutionEngine::create(
      *merged, options, exitOnError(target.createTargetMachine())));
  engine->registerSymbols([](llvm::orc::MangleAndInterner intern) {
    llvm::orc::SymbolMap map;
    for (const auto &symbol : getRuntimeSymbols())
      map[intern(symbol.first())] = {
          llvm::orc::ExecutorAddr::fromPtr(symbol.second),
          llvm::JITSymbolFlags::Exported};
    return map;
  });
  return engine;
}

SmallVector<uint64_t> Executable::run(ArrayRef<StringRef> entries,
                                      StringRef side) {
  report("stage", side);
  std::unique_ptr<ExecutionEngine> engine = compile();
  return llvm::map_to_vector(entries, [&](StringRef entry) {
    // The first lookup compiles the whole module.
    void *function = exitOnError(engine->lookup(entry));
    std::string name = (entry + "_public").str();
    void *global =
        symbols.contains(name) ? exitOnError(engine->lookup(name)) : nullptr;
    limitTime(1);
    uint64_t hash = runOnAllInputs(function, global);
    limitTime(0);
    return hash;
  });
}

/// Makes the passes skip rewrites, as the options say and afresh for each
/// program. Returns whether they may.
static bool startSkipping(MLIRContext *context, StringRef program) {
  if (tracing::DebugCounter::isActivated()) {
    context->registerActionHandler(tracing::DebugCounter());
  } else if (skipPercent != 0) {
    std::seed_seq seed(program.begin(), program.end());
    context->registerActionHandler([random = std::mt19937(seed)](
                                       function_ref<void()> run,
                                       const tracing::Action &action) mutable {
      if (!isa<memssa::RewriteAction>(action) || random() % 100 >= skipPercent)
        run();
    });
  }
  return context->hasActionHandler();
}

static void compare(Block &programs, MLIRContext *context) {
  report("stage", "passes");
  Pipeline allPasses(context, llvm::join(passes, ","));
  Pipeline lastPass(context, passes[passes.size() - 1]);
  Executable original(context), optimized(context);
  SmallVector<StringRef> entries;
  for (ModuleOp program : programs.getOps<ModuleOp>()) {
    StringRef name = program.getName().value_or("main");
    limitTime(2);
    OwningOpRef<ModuleOp> copy = program.clone();
    bool maySkip = startSkipping(context, name);
    if (!allPasses.changes(*copy)) {
      report(name, "unchanged");
      continue;
    }
    exitOnFailure(verify(*copy));
    // What the second run leaves is executed, which checks both runs.
    if (!maySkip && lastPass.changes(*copy))
      report(name, "unstable");
    entries.push_back(name);
    original.link(program);
    optimized.link(*copy);
  }
  limitTime(0);

  SmallVector<uint64_t> expected = original.run(entries, "original");
  SmallVector<uint64_t> actual = optimized.run(entries, "optimized");
  for (auto [name, before, after] : llvm::zip_equal(entries, expected, actual))
    report(name, before == after ? "same" : "different");
}

int main(int argc, char **argv) {
  tracing::DebugCounter::registerCLOptions();
  cl::ParseCommandLineOptions(argc, argv, "Differential tester\n");
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  registerAllPasses();
  memssa::registerPasses();

  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  memssa::registerDialects(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);

  report("stage", "parser");
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(
      exitOnError(
          errorOrToExpected(llvm::MemoryBuffer::getFileOrSTDIN(inputName))),
      SMLoc());
  SourceMgrDiagnosticHandler diagnostics(sources, &context);
  Block programs;
  exitOnFailure(parseSourceFile(sources, &programs, &context));
  compare(programs, &context);
}
