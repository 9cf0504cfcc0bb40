//===- update-benchmark.cpp - Time queries between edits ------------------===//
//
// Runs the loop that a user's own forwarding pass has: ask for the clobber of a
// load, and replace the load by what that stores. It does so with each
// replacement before the next query, and with all queries first.
//
//===----------------------------------------------------------------------===//

#include "memssa/Analysis/ClobberWalker.h"
#include "memssa/Analysis/MemorySSAUpdater.h"
#include "memssa/Models/Models.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"

#include <chrono>

using namespace mlir;

namespace {
/// A function has N copies of `first` and then N of `second`, in which `{0}` is
/// their number.
struct Shape {
  const char *name, *first, *second;
};
} // namespace

static constexpr Shape kShapes[] = {
    {"adjacent", "", R"(
      llvm.store %x, %out : i64, !llvm.ptr
      %v{0} = llvm.load %out : !llvm.ptr -> i64
      %w{0} = llvm.add %v{0}, %v{0} : i64)"},
    {"distant", R"(
      %t{0} = llvm.alloca %x x i64 : (i64) -> !llvm.ptr
      llvm.store %x, %t{0} : i64, !llvm.ptr)",
     R"(
      %v{0} = llvm.load %t{0} : !llvm.ptr -> i64
      llvm.store %v{0}, %out : i64, !llvm.ptr)"},
    {"indices", R"(
      %t{0} = llvm.alloca %x x i64 : (i64) -> !llvm.ptr
      %c{0} = llvm.mlir.constant({0} : i64) : i64
      llvm.store %c{0}, %t{0} : i64, !llvm.ptr)",
     R"(
      %v{0} = llvm.load %t{0} : !llvm.ptr -> i64
      %p{0} = llvm.getelementptr %out[%v{0}] : (!llvm.ptr, i64) -> !llvm.ptr, i64
      llvm.store %x, %p{0} : i64, !llvm.ptr)"},
    {"pointers", R"(
      %t{0} = llvm.alloca %x x !llvm.ptr : (i64) -> !llvm.ptr
      %o{0} = llvm.alloca %x x i64 : (i64) -> !llvm.ptr
      llvm.store %o{0}, %t{0} : !llvm.ptr, !llvm.ptr)",
     R"(
      %v{0} = llvm.load %t{0} : !llvm.ptr -> !llvm.ptr
      llvm.store %x, %v{0} : i64, !llvm.ptr)"},
};

/// Returns the seconds taken, which include building the analysis.
static double timeForwarding(const Shape &shape, unsigned numLoads,
                             bool isInterleaved) {
  DialectRegistry registry;
  registry.insert<LLVM::LLVMDialect>();
  memssa::registerUpstreamModels(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  std::string text = R"(module attributes {llvm.target_triple = "x86_64"} {
    llvm.func @f(%out: !llvm.ptr, %x: i64) {)";
  for (const char *part : {shape.first, shape.second})
    for (unsigned index = 0; *part && index < numLoads; ++index)
      text += llvm::formatv(part, index);
  auto module = parseSourceString<ModuleOp>(text + " llvm.return }}", &context);
  auto function = cast<LLVM::LLVMFuncOp>(module->getBody()->front());
  auto loads = llvm::to_vector(function.getOps<LLVM::LoadOp>());

  auto start = std::chrono::steady_clock::now();
  memssa::MemorySSA ssa(function);
  memssa::MemorySSAUpdater updater(ssa);
  IRRewriter rewriter(&context, &updater);
  memssa::ClobberWalker &walker = ssa.getWalker();
  SmallVector<Value> values;
  for (LLVM::LoadOp load : loads) {
    auto store = dyn_cast_if_present<LLVM::StoreOp>(
        walker.getClobber(*ssa.getAccess(load))->getOp());
    if (!store || store.getAddr() != load.getAddr())
      llvm::report_fatal_error("wrong clobber");
    if (isInterleaved)
      rewriter.replaceOp(load, store.getValue());
    else
      values.push_back(store.getValue());
  }
  for (auto [load, value] : llvm::zip(loads, values))
    rewriter.replaceOp(load, value);
  ssa.link();
  auto end = std::chrono::steady_clock::now();
  if (failed(ssa.verify()))
    llvm::report_fatal_error("wrong analysis");
  return std::chrono::duration<double>(end - start).count();
}

int main(int argc, char **argv) {
  llvm::InitLLVM initLLVM(argc, argv);
  llvm::cl::opt<unsigned> numLoads("loads", llvm::cl::init(4000),
                                   llvm::cl::desc("Loads to replace"));
  llvm::cl::ParseCommandLineOptions(argc, argv, "Updater benchmark\n");

  llvm::outs() << "shape       interleaved ms  batched ms\n";
  for (const Shape &shape : kShapes)
    llvm::outs() << llvm::formatv("{0,-10}{1,16:f1}{2,12:f1}\n", shape.name,
                                  1000 * timeForwarding(shape, numLoads, true),
                                  1000 *
                                      timeForwarding(shape, numLoads, false));
}
