//===- Machine.cpp - Compile and run LLVM IR ------------------------------===//

#include "Machine.h"

#include "mlir/ExecutionEngine/OptUtils.h"
#include "llvm/ExecutionEngine/Orc/CompileUtils.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using namespace mlir::memssa;
using namespace mlir::memssa::difftest;

static constexpr StringLiteral runtimePrefix = "difftest_";
static constexpr StringLiteral tableName = "difftest_programs";
/// Empty if the host cannot run i386 executables.
static constexpr StringLiteral i386Runtime = DIFFTEST_I386_RUNTIME;

static ExitOnError exitOnError("memssa-compare: ");

bool difftest::canRun(Platform platform) {
  return platform == Platform::Host || !i386Runtime.empty();
}

bool difftest::isInRuntime(StringRef name) {
  static sys::DynamicLibrary process =
      sys::DynamicLibrary::getPermanentLibrary(nullptr);
  return process.getAddressOfSymbol((runtimePrefix + name).str().c_str());
}

Machine::Machine(Platform platform) : platform(platform) {
  // The baseline processor gives the same code on every host. With AVX-512,
  // LLVM 22 drops a masked store that a compressing store follows.
  orc::JITTargetMachineBuilder builder(Triple(platform == Platform::Host
                                                  ? sys::getProcessTriple()
                                                  : "i386-pc-linux-gnu"));
  if (platform == Platform::Host)
    builder.setRelocationModel(Reloc::PIC_).setCodeModel(CodeModel::Small);
  else // Without SSE, a move of a float may change its bits.
    builder.setRelocationModel(Reloc::Static).setCPU("pentium4");
  builder.setCodeGenOptLevel(CodeGenOptLevel::None);
  compiler = exitOnError(builder.createTargetMachine());
}

void Machine::optimize(Module &module) const {
  exitOnError(mlir::makeOptimizingTransformer(2, 0, compiler.get())(&module));
}

/// Defines the null-terminated array of `Program`.
static void addTable(Module &module, ArrayRef<StringRef> entries) {
  auto *pointer = PointerType::getUnqual(module.getContext());
  Constant *null = ConstantPointerNull::get(pointer);
  SmallVector<Constant *> fields;
  for (StringRef entry : entries) {
    Constant *global = module.getNamedGlobal((entry + "_public").str());
    fields.append({module.getFunction(entry), global ? global : null});
  }
  fields.append(2, null);
  auto *type = ArrayType::get(pointer, fields.size());
  cast<GlobalVariable>(module.getOrInsertGlobal(tableName, type))
      ->setInitializer(ConstantArray::get(type, fields));
}

static SmallVector<Behavior> runHere(std::unique_ptr<MemoryBuffer> object) {
  std::unique_ptr<orc::LLJIT> jit = exitOnError(orc::LLJITBuilder().create());
  exitOnError(jit->addObjectFile(std::move(object)));
  SmallVector<Behavior> behaviors;
  for (const auto *program =
           exitOnError(jit->lookup(tableName)).toPtr<const Program *>();
       program->entry; ++program) {
    limitTime(1);
    behaviors.push_back(runOnAllInputs(*program));
  }
  limitTime(0);
  return behaviors;
}

static Error execute(ArrayRef<StringRef> command,
                     std::optional<StringRef> output = std::nullopt) {
  std::string message;
  if (sys::ExecuteAndWait(command.front(), command, std::nullopt,
                          {std::nullopt, output, std::nullopt}, 0, 0,
                          &message) == 0)
    return Error::success();
  return createStringError(command.front() + " failed: " + message);
}

/// Returns errors, so that the temporary files go in any case.
static Expected<SmallVector<Behavior>> runInChild(const MemoryBuffer &object) {
  SmallString<128> paths[3];
  FileRemover removers[3];
  for (auto [path, remover] : zip_equal(paths, removers)) {
    if (std::error_code error =
            sys::fs::createTemporaryFile("difftest", "", path))
      return errorCodeToError(error);
    remover.setFile(path);
  }
  const auto &[input, executable, output] = paths;
  if (Error error = writeToOutput(input, [&](raw_ostream &stream) {
        stream << object.getBuffer();
        return Error::success();
      }))
    return error;
  if (Error error = execute({DIFFTEST_LINKER, "-m", "elf_i386", "-u", "_start",
                             "-o", executable, input, i386Runtime}))
    return error;
  if (Error error = execute({executable}, output))
    return error;
  auto written = errorOrToExpected(MemoryBuffer::getFile(output));
  if (!written)
    return written.takeError();
  StringRef bytes = (*written)->getBuffer();
  SmallVector<Behavior> behaviors(bytes.size() / sizeof(Behavior));
  std::memcpy(behaviors.data(), bytes.data(), behaviors.size_in_bytes());
  return behaviors;
}

SmallVector<Behavior> Machine::run(Module &module,
                                   ArrayRef<StringRef> entries) const {
  for (GlobalValue &symbol : module.global_values())
    if (symbol.isDeclaration() && isInRuntime(symbol.getName()))
      symbol.setName((runtimePrefix + symbol.getName()).str());
  addTable(module, entries);
  auto object = exitOnError(orc::SimpleCompiler(*compiler)(module));
  return platform == Platform::Host ? runHere(std::move(object))
                                    : exitOnError(runInChild(*object));
}
