//===- MemFXOps.td - Ops of the memfx dialect -----------------------------===//
//
// Bytecode holds an op's attributes by position. An op that gains or loses one
// needs a new `bytecodeVersion` and a reader for the older ones.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_DIALECT_MEMFXOPS_TD
#define MEMSSA_DIALECT_MEMFXOPS_TD

include "memssa/Dialect/MemFXAttrs.td"
include "mlir/Dialect/LLVMIR/LLVMOpBase.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class MemFX_Op<string mnemonic, list<Trait> traits = []>
    : Op<MemFX_Dialect, mnemonic, traits>;

/// An op that describes its accesses both to us and to upstream's passes.
class MemFX_AccessOp<string mnemonic, list<Trait> traits = []>
    : MemFX_Op<mnemonic, traits # [
        DeclareOpInterfaceMethods<AccessOpInterface>,
        DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>;

class MemFX_PointerOp<string mnemonic, list<Trait> traits = []>
    : MemFX_Op<mnemonic, traits # [
        Pure, DeclareOpInterfaceMethods<PointerOpInterface>]>;

def MemFX_Size : ConfinedAttr<I64Attr, [IntNonNegative]>;
def MemFX_Alignment : OptionalAttr<ConfinedAttr<I64Attr,
    [IntPositivePowerOf2, IntMaxValue<0x20000000>]>>;
def MemFX_Storable : Type<CPred<"::mlir::memfx::isStorable($_self)">,
    "signless integer, LLVM float, fixed 1-D vector of those, or pointer">;
def MemFX_DefaultSpace : CPred<
    "!::llvm::cast<::mlir::MemRefType>($_self).getMemorySpace()">;
def MemFX_IdentityLayout : CPred<
    "::llvm::cast<::mlir::MemRefType>($_self).getLayout().isIdentity()">;

//===----------------------------------------------------------------------===//
// Objects
//===----------------------------------------------------------------------===//

class MemFX_AllocationOp<string mnemonic, list<Trait> traits = []>
    : MemFX_AccessOp<mnemonic, traits # [
        DeclareOpInterfaceMethods<RewriteOpInterface, ["makeZeroed"]>]> {
  let arguments = (ins Optional<Index>:$count, MemFX_Size:$bytes,
                       MemFX_Alignment:$alignment, UnitAttr:$zeroed);
  let results = (outs MemFX_Pointer:$result);
  let assemblyFormat = [{
    (`zeroed` $zeroed^)? custom<Bytes>($count, $bytes) (`align` $alignment^)?
    attr-dict
  }];
  let hasFolder = 1;
}

def MemFX_AllocaOp : MemFX_AllocationOp<"alloca", [
    DeclareOpInterfaceMethods<PromotableAllocationOpInterface>]> {
  let summary = "Make an object on the stack";
  let description = [{
    The object ends with the closest enclosing `AutomaticAllocationScope`, such
    as a function or one iteration of `scf.for`. Its contents are undefined
    unless it is `zeroed`. The default alignment is 16.

    ```mlir
    %p = memfx.alloca zeroed %n * 4 align 4
    ```
  }];
}

def MemFX_AllocOp : MemFX_AllocationOp<"alloc"> {
  let summary = "Make an object on the heap";
  let description = [{
    The object lasts until `memfx.free`. Its contents are undefined unless it is
    `zeroed`. The default alignment is that of `malloc`. The result is null if
    memory runs out.

    ```mlir
    %p = memfx.alloc 256 align 64
    ```
  }];
}

def MemFX_FreeOp : MemFX_AccessOp<"free"> {
  let summary = "End an object on the heap";
  let description = [{
    The pointer is null or the start of an object made by `memfx.alloc`.
  }];
  let arguments = (ins MemFX_Pointer:$pointer);
  let assemblyFormat = "$pointer attr-dict";
}

def MemFX_GlobalOp : MemFX_Op<"global", [
    DeclareOpInterfaceMethods<Symbol, ["isDeclaration"]>,
    DeclareOpInterfaceMethods<GlobalFactsOpInterface>]> {
  let summary = "Define or declare an object that lasts as long as the program";
  let description = [{
    A definition starts out zero, or with the 8, 16, 32 or 64-bit elements of
    `init`, which fill it exactly. An `external` global is defined elsewhere,
    and its visibility must not be public, as for any declaration. No write to a
    `constant` one is defined. Only this module can name a `"private"`
    definition. The default alignment is 16 for a definition, and otherwise 1.

    ```mlir
    memfx.global "private" @counter 8
    memfx.global constant @primes 12 align 4 init(dense<[2, 3, 5]> : tensor<3xi32>)
    memfx.global "private" external @environ 8
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name,
                       OptionalAttr<StrAttr>:$sym_visibility,
                       MemFX_Size:$bytes, MemFX_Alignment:$alignment,
                       UnitAttr:$constant, UnitAttr:$external,
                       OptionalAttr<AnyAttr>:$init);
  let assemblyFormat = [{
    ($sym_visibility^)? (`external` $external^)? (`constant` $constant^)?
    $sym_name $bytes (`align` $alignment^)? (`init` `(` $init^ `)`)? attr-dict
  }];
  let hasVerifier = 1;
}

//===----------------------------------------------------------------------===//
// Pointers
//===----------------------------------------------------------------------===//

def MemFX_AddressOfOp : MemFX_PointerOp<"address_of", [
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "The start of a `memfx.global`";
  let arguments = (ins FlatSymbolRefAttr:$global);
  let results = (outs MemFX_Pointer:$result);
  let assemblyFormat = "$global attr-dict";
}

def MemFX_NullOp : MemFX_PointerOp<"null"> {
  let summary = "The pointer to no object";
  let results = (outs MemFX_Pointer:$result);
  let assemblyFormat = "attr-dict";
}

def MemFX_OffsetOp : MemFX_PointerOp<"offset"> {
  let summary = "Add bytes to a pointer";
  let description = [{
    The offset is signed. The result may lie outside the object of `base`, but
    no other object may be accessed through it.

    ```mlir
    %field = memfx.offset %p, 8
    %element = memfx.offset %p, %i * 4
    ```
  }];
  let arguments = (ins MemFX_Pointer:$base, Optional<Index>:$count,
                       I64Attr:$bytes);
  let results = (outs MemFX_Pointer:$result);
  let assemblyFormat = "$base `,` custom<Bytes>($count, $bytes) attr-dict";
  let hasFolder = 1;
}

def MemFX_FromMemRefOp : MemFX_PointerOp<"from_memref"> {
  let summary = "The address of a memref's first element";
  let description = [{
    The memref's offset is included.

    ```mlir
    %p = memfx.from_memref %m : memref<4xf32, strided<[1], offset: ?>>
    ```
  }];
  let arguments = (ins ConfinedType<AnyStridedMemRef, [MemFX_DefaultSpace],
                         "strided memref in the default memory space">:$source);
  let results = (outs MemFX_Pointer:$result);
  let assemblyFormat = "$source attr-dict `:` type($source)";
  let hasFolder = 1;
}

def MemFX_ToMemRefOp : MemFX_PointerOp<"to_memref"> {
  let summary = "View memory as a dense memref";
  let description = [{
    The first element is at `source`, which must be aligned for it. There is one
    operand for each dynamic size. The memref must not be deallocated.

    ```mlir
    %m = memfx.to_memref %p[%rows] : memref<?x4xf32>
    ```
  }];
  let arguments = (ins MemFX_Pointer:$source, Variadic<Index>:$sizes);
  let results = (outs
    ConfinedType<AnyMemRef, [MemFX_DefaultSpace, MemFX_IdentityLayout],
      "memref with the identity layout in the default memory space">:$result);
  let assemblyFormat = "$source (`` `[` $sizes^ `]`)? attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def MemFX_FromLLVMOp : MemFX_PointerOp<"from_llvm"> {
  let summary = "The same address as an `!llvm.ptr`";
  let arguments = (ins LLVM_PointerInAddressSpace<0>:$source);
  let results = (outs MemFX_Pointer:$result);
  let assemblyFormat = "$source attr-dict";
  let hasFolder = 1;
}

def MemFX_ToLLVMOp : MemFX_PointerOp<"to_llvm"> {
  let summary = "An `!llvm.ptr` with the same address";
  let arguments = (ins MemFX_Pointer:$source);
  let results = (outs LLVM_PointerInAddressSpace<0>:$result);
  let assemblyFormat = "$source attr-dict";
  let hasFolder = 1;
}

//===----------------------------------------------------------------------===//
// Accesses
//===----------------------------------------------------------------------===//

def MemFX_LoadOp : MemFX_AccessOp<"load", [
    DeclareOpInterfaceMethods<PromotableMemOpInterface>]> {
  let summary = "Read a value";
  let description = [{
    `align` promises an alignment of the address; the default is 1. `volatile`
    and the orderings mean what they do in LLVM. An atomic access is of a scalar
    whose size is a power of two bytes, and states an alignment of at least that.

    ```mlir
    %x = memfx.load %p : f32
    %ready = memfx.load atomic acquire %flag align 4 : i32
    ```
  }];
  let arguments = (ins MemFX_Pointer:$pointer, MemFX_Alignment:$alignment,
                       UnitAttr:$is_volatile,
                       OptionalAttr<MemFX_Ordering>:$ordering);
  let results = (outs MemFX_Storable:$value);
  let assemblyFormat = [{
    (`volatile` $is_volatile^)? (`atomic` $ordering^)? $pointer
    (`align` $alignment^)? attr-dict `:` type($value)
  }];
  let hasVerifier = 1;
}

def MemFX_StoreOp : MemFX_AccessOp<"store", [
    DeclareOpInterfaceMethods<PromotableMemOpInterface>,
    DeclareOpInterfaceMethods<RewriteOpInterface, ["setStoredBits"]>]> {
  let summary = "Write a value";
  let description = [{
    It writes the fewest bytes that hold the value; the lanes of a vector are
    packed. The options are those of `memfx.load`.

    ```mlir
    memfx.store volatile %x, %p align 4 : i32
    ```
  }];
  let arguments = (ins MemFX_Storable:$value, MemFX_Pointer:$pointer,
                       MemFX_Alignment:$alignment, UnitAttr:$is_volatile,
                       OptionalAttr<MemFX_Ordering>:$ordering);
  let assemblyFormat = [{
    (`volatile` $is_volatile^)? (`atomic` $ordering^)? $value `,` $pointer
    (`align` $alignment^)? attr-dict `:` type($value)
  }];
  let hasVerifier = 1;
}

def MemFX_FillOp : MemFX_AccessOp<"fill", [
    DeclareOpInterfaceMethods<RewriteOpInterface, ["narrowWrite"]>]> {
  let summary = "Write copies of one byte";
  let description = [{
    ```mlir
    memfx.fill %zero, %p, 64
    ```
  }];
  let arguments = (ins I8:$value, MemFX_Pointer:$target, Optional<Index>:$count,
                       MemFX_Size:$bytes, UnitAttr:$is_volatile);
  let assemblyFormat = [{
    (`volatile` $is_volatile^)? $value `,` $target `,`
    custom<Bytes>($count, $bytes) attr-dict
  }];
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
}

def MemFX_CopyOp : MemFX_AccessOp<"copy", [
    DeclareOpInterfaceMethods<RewriteOpInterface, ["narrowWrite"]>]> {
  let summary = "Copy bytes";
  let description = [{
    It reads the whole source before it writes, so the two may overlap.
    `disjoint` promises that they do not.

    ```mlir
    memfx.copy disjoint %source to %target, %n * 8
    ```
  }];
  let arguments = (ins MemFX_Pointer:$source, MemFX_Pointer:$target,
                       Optional<Index>:$count, MemFX_Size:$bytes,
                       UnitAttr:$is_volatile, UnitAttr:$disjoint);
  let assemblyFormat = [{
    (`volatile` $is_volatile^)? (`disjoint` $disjoint^)? $source `to` $target
    `,` custom<Bytes>($count, $bytes) attr-dict
  }];
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
}

def MemFX_FenceOp : MemFX_AccessOp<"fence"> {
  let summary = "Order accesses between threads";
  let description = [{
    As LLVM's `fence`: `acquire`, `release`, `acq_rel` or `seq_cst`.
  }];
  let arguments = (ins MemFX_Ordering:$ordering);
  let assemblyFormat = "$ordering attr-dict";
  let hasVerifier = 1;
}

def MemFX_CallOp : MemFX_Op<"call", [
    DeclareOpInterfaceMethods<CallOpInterface>,
    DeclareOpInterfaceMethods<CallSiteOpInterface>,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Call a function, with declared effects";
  let description = [{
    It calls a `func.func` or an `llvm.func` that is not variadic. Unlike
    `func.call`, it shows its declared effects to upstream's passes too, so
    `--cse` merges equal calls that only read.

    ```mlir
    memfx.call @clear(%p, %n) {memfx.effects = #memfx.effects<>}
        : (!memfx.ptr {memfx.pointer = #memfx.access<writes("n" bytes)>},
           index {memfx.size = "n"}) -> ()
    ```
  }];
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$arguments,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = [{
    $callee `(` $arguments `)` attr-dict `:`
    custom<CallSignature>(type($arguments), $arg_attrs, type($results),
                          $res_attrs)
  }];
  let hasVerifier = 1;
}

#endif // MEMSSA_DIALECT_MEMFXOPS_TD
