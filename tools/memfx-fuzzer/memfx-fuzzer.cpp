//===- memfx-fuzzer.cpp - Fuzz the memfx parsers --------------------------===//
//
// Takes its input as text or bytecode. What parses and verifies must come back
// unchanged from both forms.
//
//===----------------------------------------------------------------------===//

#include "memssa/Dialect/MemFX.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;

static OwningOpRef<ModuleOp> parse(const std::string &input,
                                   MLIRContext &context) {
  return parseSourceString<ModuleOp>(input, &context);
}

static std::string print(ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream(text) << module;
  return text;
}

static void expectSame(const std::string &stored, const std::string &text,
                       MLIRContext &context) {
  OwningOpRef<ModuleOp> module = parse(stored, context);
  if (!module || print(*module) != text)
    llvm::report_fatal_error("this does not survive a round trip:\n" +
                             Twine(text));
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<memfx::MemFXDialect, func::FuncDialect>();
  context.allowUnregisteredDialects();
  context.getDiagEngine().registerHandler([](Diagnostic &) {});

  // The lexer needs the terminating zero of a string.
  OwningOpRef<ModuleOp> module = parse(std::string(data, data + size), context);
  if (!module)
    return 0;
  std::string text = print(*module), bytecode;
  expectSame(text, text, context);
  llvm::raw_string_ostream stream(bytecode);
  if (failed(writeBytecodeToFile(*module, stream)))
    llvm::report_fatal_error("cannot write bytecode");
  expectSame(bytecode, text, context);
  return 0;
}
