//===- Executable.cpp - Programs linked into one module -------------------===//

#include "Executable.h"

#include "Instrumentation.h"
#include "Lowering.h"
#include "Packing.h"
#include "Pipeline.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace mlir;
using namespace mlir::memssa::difftest;

/// Bufferization gives the constants of all programs the same names.
static void renameConstants(ModuleOp program, StringRef prefix) {
  SymbolTable table(program);
  for (Operation &op : program)
    if (StringRef name = SymbolTable::getSymbolName(&op);
        name.starts_with("__constant"))
      exitOnFailure(table.rename(&op, (prefix + name).str()));
}

static void prepare(ModuleOp program, StringRef entry) {
  renameConstants(program, entry);
  for (Operation &op : llvm::make_early_inc_range(program)) {
    if (op.hasAttr("difftest.packed"))
      exitOnFailure(packNarrowElements(&op));
    // The runtime overrides weak definitions, as a linker would.
    auto function = dyn_cast<LLVM::LLVMFuncOp>(op);
    if (function && !function.isExternal() && isInRuntime(function.getName())) {
      function.eraseBody();
      function.setLinkage(LLVM::Linkage::External);
    }
    if (op.hasAttr("difftest.unused"))
      op.erase();
  }
}

void Executable::Merged::take(ModuleOp other) {
  if (!module)
    module = ModuleOp::create(UnknownLoc::get(other.getContext()));
  // Only the runtime's and the libraries' names occur in two programs.
  for (Operation &op : llvm::make_early_inc_range(other))
    if (symbols.insert(SymbolTable::getSymbolName(&op)).second)
      op.moveBefore(module->getBody(), module->end());
}

void Executable::link(ModuleOp program, StringRef entry) {
  entries.push_back(entry);
  prepare(program, entry);
  byLowering[chooseLowering(program, platform)].take(program);
}

OwningOpRef<ModuleOp> Executable::lower() {
  Merged all;
  for (auto &[lowering, part] : byLowering) {
    Pipeline(part.module->getContext(), lowering).run(*part.module);
    all.take(*part.module);
  }
  return std::move(all.module);
}

/// Lays out structs as the 32-bit targets do that align vectors to 4 bytes.
/// MLIR's data layout cannot say so, and i386 is not one of them.
static void alignVectorFieldsToWords(llvm::Module &module) {
  llvm::DataLayout layout(module.getDataLayoutStr() + "-v64:32-v128:32");
  for (llvm::Function &function : module) {
    for (llvm::Instruction &instruction :
         llvm::make_early_inc_range(llvm::instructions(function))) {
      auto *field = dyn_cast<llvm::GetElementPtrInst>(&instruction);
      APInt offset(32, 0);
      if (!field || !field->getSourceElementType()->isStructTy() ||
          !field->accumulateConstantOffset(layout, offset))
        continue;
      llvm::IRBuilder<> builder(field);
      field->replaceAllUsesWith(builder.CreatePtrAdd(field->getPointerOperand(),
                                                     builder.getInt(offset)));
      field->eraseFromParent();
    }
  }
}

void Executable::run(llvm::StringMap<Behavior> &behaviors) {
  if (entries.empty())
    return;
  OwningOpRef<ModuleOp> merged = lower();
  Machine machine(platform);
  // The translation folds addresses, for which it needs the layout.
  (*merged)->setAttr(
      LLVM::LLVMDialect::getDataLayoutAttrName(),
      StringAttr::get(merged->getContext(), machine.getDataLayout()));
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module =
      translateModuleToLLVMIR(*merged, context);
  exitOnFailure(success(module != nullptr));
  module->setTargetTriple(machine.getTriple());
  if (platform == Platform::I386)
    alignVectorFieldsToWords(*module);
  if (usesO2)
    machine.optimize(*module);
  for (llvm::Function &function : *module)
    instrument(function);
  for (auto [entry, behavior] :
       llvm::zip_equal(entries, machine.run(*module, entries)))
    behaviors[entry] = behavior;
}
