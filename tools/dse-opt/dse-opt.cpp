//===- dse-opt.cpp - mlir-opt with the MemSSA passes ----------------------===//
//
// Differs from mlir-opt in two ways: deep nesting is accepted up to a limit and
// refused past it, and a failed run leaves an existing output file as it was.
//
//===----------------------------------------------------------------------===//

#include "memssa/Registration.h"
#include "memssa/Support/NestingLimit.h"
#include "memssa/Support/WorkCounters.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"

#include <future>
#include <pthread.h>

using namespace mlir;
using llvm::Error;

static llvm::cl::opt<bool> countsWork(
    "count-work",
    llvm::cl::desc("Print how many steps the MemSSA passes have taken"));

/// A failure whose diagnostics MLIR has already printed has no message.
static Error toError(LogicalResult result) {
  return succeeded(result) ? Error::success() : llvm::createStringError("");
}

/// Calls `write`, and replaces the file at `path` only if all went well.
static Error writeOutput(StringRef path,
                         function_ref<LogicalResult(raw_ostream &)> write) {
  auto writeAndFlush = [&](llvm::raw_fd_ostream &stream) {
    LogicalResult result = write(stream);
    stream.flush();
    std::error_code code = stream.error();
    stream.clear_error();
    return code ? llvm::createFileError(path, code) : toError(result);
  };

  // A device or a pipe must be written to, not replaced.
  bool isSpecial = false;
  if (path == "-" || (!llvm::sys::fs::is_other(path, isSpecial) && isSpecial)) {
    std::error_code code;
    llvm::raw_fd_ostream stream(path, code);
    return code ? llvm::createFileError(path, code) : writeAndFlush(stream);
  }
  // Replace the target of a symbolic link, not the link.
  SmallString<128> target;
  if (llvm::sys::fs::real_path(path, target))
    target = path;
  return llvm::writeToOutput(target, [&](raw_ostream &stream) {
    return writeAndFlush(static_cast<llvm::raw_fd_ostream &>(stream));
  });
}

static Error run(StringRef inputPath, StringRef outputPath,
                 DialectRegistry &registry) {
  MlirOptMainConfig config = MlirOptMainConfig::createFromCLOptions();
  if (config.shouldShowDialects() || config.shouldListPasses())
    return toError(MlirOptMain(
        llvm::outs(), llvm::MemoryBuffer::getMemBuffer(""), registry, config));

  if (inputPath == "-" && llvm::sys::Process::StandardInIsUserInput())
    llvm::errs() << "(reading standard input; end it with ctrl-d)\n";
  std::string message;
  std::unique_ptr<llvm::MemoryBuffer> input =
      openInputFile(inputPath, &message);
  if (!input)
    return llvm::createStringError(message);
  if (Error error = memssa::checkNestingDepth(*input, registry))
    return error;

  return writeOutput(outputPath, [&](raw_ostream &output) {
    return MlirOptMain(output, std::move(input), registry, config);
  });
}

/// Applies to every later thread, so also to those of the pass manager.
static void setThreadStackSize(size_t size) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, size);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

int main(int argc, char **argv) {
  llvm::InitLLVM initLLVM(argc, argv);
  registerAllPasses();
  memssa::registerPasses();

  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  memssa::registerDialects(registry);

  std::string overview =
      llvm::formatv("MemorySSA optimiser driver\n\n"
                    "Regions, types and attributes may nest {0} levels deep.\n",
                    memssa::kMaxNestingDepth);
  auto paths = registerAndParseCLIOptions(argc, argv, overview, registry);

  if (countsWork)
    memssa::startCountingWork();

  // The stack of the main thread is already fixed, so work on another.
  setThreadStackSize(memssa::kStackSize);
  Error error = std::async(std::launch::async, [&] {
                  return run(paths.first, paths.second, registry);
                }).get();
  if (countsWork)
    memssa::printWork(llvm::errs());
  if (!error)
    return EXIT_SUCCESS;
  if (std::string message = toString(std::move(error)); !message.empty())
    llvm::errs() << message << "\n";
  return EXIT_FAILURE;
}
