//===- memssa-compare.cpp - Run programs before and after passes ----------===//
//
// The input is a list of generated programs: modules with an entry function of
// their own name. Each is optimised alone. Those that changed are then merged,
// so that each side needs few lowerings and compilations.
//
// Attributes of a program say how it is built:
//
//   difftest.between = "..."  A pipeline that precedes the last tested pass.
//   difftest.after = "..."    One that follows it. The original gets both too.
//   difftest.instead = "..."  One that only the original gets.
//   difftest.O2               LLVM optimises what the passes leave.
//   difftest.i386             Pointers and indices have 32 bits.
//   difftest.lacks = "..."    The target has no function of this name.
//
// A function with `difftest.unused` is never lowered. One with
// `difftest.packed` has its narrow elements packed into bytes.
//
// The output has lines `NAME VERDICT`, at least one per program. A line `stage
// NAME` comes before each step, to tell whose fault a crash is.
//
//===----------------------------------------------------------------------===//

#include "Executable.h"
#include "Pipeline.h"
#include "runtime/Runtime.h"

#include "memssa/Registration.h"
#include "memssa/Transforms/Remarks.h"
#include "mlir/Debug/Counter.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"

#include <random>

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

static cl::opt<bool>
    runOnce("run-once", cl::desc("Do not run the last pass a second time"));

static llvm::ExitOnError exitOnError("memssa-compare: ");

static void report(StringRef subject, StringRef text) {
  llvm::outs() << subject << ' ' << text << '\n';
  llvm::outs().flush();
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

static size_t countPinnedOps(ModuleOp program) {
  size_t count = 0;
  program.walk([&](Operation *op) { count += op->hasAttr("memfx.keep"); });
  return count;
}

static bool needsMissingFunction(ModuleOp program) {
  auto name = program->getAttrOfType<StringAttr>("difftest.lacks");
  return name && program.lookupSymbol(name);
}

namespace {
/// The programs before the passes, or after them.
class Side {
public:
  void link(ModuleOp program, StringRef name, Platform platform, bool usesO2) {
    Executable &wide = usesO2 ? withO2 : plain;
    (platform == Platform::I386 ? narrow : wide).link(program, name);
  }

  llvm::StringMap<Behavior> run() {
    llvm::StringMap<Behavior> behaviors;
    for (Executable *executable : {&plain, &narrow, &withO2})
      executable->run(behaviors);
    return behaviors;
  }

private:
  Executable plain{Platform::Host}, narrow{Platform::I386},
      withO2{Platform::Host, /*usesO2=*/true};
};

class Comparison {
public:
  explicit Comparison(MLIRContext *context)
      : context(context),
        firstPasses(context, llvm::join(passes.begin(), passes.end() - 1, ",")),
        lastPass(context, passes[passes.size() - 1]) {}

  void add(ModuleOp program);
  void run();

private:
  /// Returns whether the passes under test changed `program`.
  bool optimize(ModuleOp program, StringRef name);
  /// Runs the pipeline that an attribute of `program` holds, if any.
  void runStated(ModuleOp program, StringRef attribute);

  MLIRContext *context;
  Pipeline firstPasses, lastPass;
  llvm::StringMap<Pipeline> stated;
  Side original, optimized;
  SmallVector<StringRef> names;
};
} // namespace

void Comparison::runStated(ModuleOp program, StringRef attribute) {
  auto text = program->getAttrOfType<StringAttr>(attribute);
  if (!text)
    return;
  stated.try_emplace(text, context, text).first->second.run(program);
  exitOnFailure(verify(program));
}

bool Comparison::optimize(ModuleOp program, StringRef name) {
  auto runTested = [&](Pipeline &tested) {
    report("stage", "passes");
    size_t numPinned = countPinnedOps(program);
    if (!tested.changes(program))
      return false;
    exitOnFailure(verify(program));
    if (countPinnedOps(program) < numPinned)
      report(name, "unpinned");
    return true;
  };
  bool maySkip = startSkipping(context, name);
  bool hasChanged = runTested(firstPasses);
  report("stage", "optimized");
  runStated(program, "difftest.between");
  if (runTested(lastPass)) {
    hasChanged = true;
    // What the second run leaves is executed, which checks both runs.
    if (!maySkip && !runOnce && runTested(lastPass))
      report(name, "unstable");
  }
  if (needsMissingFunction(program))
    report(name, "unlinkable");
  return hasChanged;
}

void Comparison::add(ModuleOp program) {
  StringRef name = program.getName().value_or("main");
  limitTime(2);
  OwningOpRef<ModuleOp> copy = program.clone();
  report("stage", "original");
  runStated(program, "difftest.between");
  runStated(program, "difftest.instead");
  runStated(program, "difftest.after");

  if (!optimize(*copy, name))
    return report(name, "unchanged");
  Platform platform =
      program->hasAttr("difftest.i386") ? Platform::I386 : Platform::Host;
  if (!canRun(platform))
    return report(name, "unrun");
  names.push_back(name);
  report("stage", "original");
  original.link(program, name, platform, /*usesO2=*/false);
  report("stage", "optimized");
  runStated(*copy, "difftest.after");
  optimized.link(*copy, name, platform, program->hasAttr("difftest.O2"));
}

void Comparison::run() {
  limitTime(0);
  report("stage", "original");
  llvm::StringMap<Behavior> expected = original.run();
  report("stage", "optimized");
  llvm::StringMap<Behavior> actual = optimized.run();
  for (StringRef name : names) {
    const Behavior &before = expected.at(name), &after = actual.at(name);
    report(name, before.hash == after.hash ? "same" : "different");
    if (before.numLeaks == 0 && after.numLeaks != 0)
      report(name, "leaks");
  }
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
  Comparison comparison(&context);
  for (ModuleOp program : programs.getOps<ModuleOp>())
    comparison.add(program);
  comparison.run();
}
