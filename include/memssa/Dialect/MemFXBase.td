//===- MemFXBase.td - The memfx dialect and its type ----------------------===//

#ifndef MEMSSA_DIALECT_MEMFXBASE_TD
#define MEMSSA_DIALECT_MEMFXBASE_TD

include "memssa/Interfaces/Interfaces.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"

def MemFX_Dialect : Dialect {
  let name = "memfx";
  let cppNamespace = "::mlir::memfx";
  let summary = "Byte-addressed memory, and declared memory effects";
  let description = [{
    The ops are a whole memory model for a front end that otherwise uses `func`,
    `scf`, `cf` and `arith`. The attributes declare what a function, a call or
    an op of any dialect does to memory. [The memory model](memory-model.md)
    says where they go and what they promise.

    A size or an offset is in bytes. It is a constant (`16`), an `index` value
    (`%n`) or their product (`%n * 4`), which must not overflow. A size must not
    be negative.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::LLVM::LLVMDialect"
  ];
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let hasRegionResultAttrVerify = 1;
  let extraClassDeclaration = [{
  private:
    void registerAttributes();
    void registerBytecodeInterface();
  }];
}

def MemFX_Pointer : TypeDef<MemFX_Dialect, "Pointer", [
    DeclareTypeInterfaceMethods<DataLayoutTypeInterface>,
    DeclareTypeInterfaceMethods<SizedTypeInterface>]> {
  let mnemonic = "ptr";
  let summary = "pointer";
  let description = [{
    The address of a byte in an object. It has the size and the alignment of
    `!llvm.ptr`, which are 8 bytes unless the data layout says otherwise.
  }];
}

#endif // MEMSSA_DIALECT_MEMFXBASE_TD
