//===- order-benchmark.cpp - Time the order cache -------------------------===//
//
// Inserts ops at one spot in a block and asks for their order after each
// insertion, with `OperationOrder` and with `Operation::isBeforeInBlock`.
//
//===----------------------------------------------------------------------===//

#include "memssa/Support/OperationOrder.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"

#include <chrono>

using namespace mlir;

/// Returns the seconds taken, which include creating the ops.
static double timeSteps(unsigned numSteps, OpBuilder::Listener *listener,
                        function_ref<bool(Operation *, Operation *)> isBefore) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  OperationState state(UnknownLoc::get(&context), "benchmark.op");
  OwningOpRef<ModuleOp> module = ModuleOp::create(state.location);
  auto builder = OpBuilder::atBlockEnd(module->getBody(), listener);
  builder.create(state);
  Operation *anchor = builder.create(state);
  builder.setInsertionPoint(anchor);

  auto start = std::chrono::steady_clock::now();
  for (unsigned step = 0; step < numSteps; ++step)
    if (!isBefore(builder.create(state), anchor))
      llvm::report_fatal_error("wrong order");
  auto end = std::chrono::steady_clock::now();
  return std::chrono::duration<double>(end - start).count();
}

int main(int argc, char **argv) {
  llvm::InitLLVM initLLVM(argc, argv);
  llvm::cl::opt<unsigned> numSteps("steps", llvm::cl::init(100000),
                                   llvm::cl::desc("Insert-then-query steps"));
  llvm::cl::ParseCommandLineOptions(argc, argv, "Order cache benchmark\n");

  memssa::OperationOrder order;
  double ours = timeSteps(numSteps, &order, [&](Operation *a, Operation *b) {
    return order.isBeforeInBlock(a, b);
  });
  double upstream =
      timeSteps(numSteps, nullptr, [](Operation *a, Operation *b) {
        return a->isBeforeInBlock(b);
      });
  llvm::outs() << llvm::formatv("steps                      {0,10}\n"
                                "Operation::isBeforeInBlock {1,10:f1} ms\n"
                                "OperationOrder             {2,10:f1} ms\n"
                                "speedup                    {3,10:f1}\n",
                                numSteps.getValue(), 1000 * upstream,
                                1000 * ours, upstream / ours);
}
