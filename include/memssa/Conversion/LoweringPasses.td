//===- LoweringPasses.td - From bufferized IR towards LLVM ----------------===//

#ifndef MEMSSA_CONVERSION_LOWERINGPASSES_TD
#define MEMSSA_CONVERSION_LOWERINGPASSES_TD

include "mlir/Pass/PassBase.td"

def BufferPipelinePass : Pass<"memssa-buffer-pipeline", "::mlir::ModuleOp"> {
  let summary = "Take bufferized IR through deallocation to optimised loops";
  let description = [{
    Runs these steps, with `canonicalize` and `cse` between them:

    1. `buffer-hoisting`, and `buffer-loop-hoisting` unless the module has an
       op that it gets wrong, such as `affine.parallel` or `memref.transpose`.
    2. `memssa-opt`.
    3. `buffer-deallocation-pipeline`, `convert-bufferization-to-memref` and
       `memssa-opt`.
    4. `convert-linalg-to-loops`, `memssa-opt` and `memssa-buffer-reuse`.
    5. `memssa-prepare-lowering`.

    Upstream's deallocation has its own rules of ownership, which the output of
    One-Shot Bufferize follows: a caller owns each buffer that it is returned,
    so a function that returns a view of an argument comes to return a copy. IR
    that frees buffers or stores memrefs is refused. For such IR,
    `deallocate=false` leaves out steps 1 and 3.
  }];
  let options = [
    Option<"deallocate", "deallocate", "bool", "true",
           "Hoist allocations, and add the deallocations">,
    Option<"distinctArguments", "distinct-arguments", "bool", "false",
           "Start with memssa-declare-distinct-arguments">,
    Option<"prepareLowering", "prepare-lowering", "bool", "true",
           "End with memssa-prepare-lowering">
  ];
}

def DeclareDistinctArgumentsPass : Pass<"memssa-declare-distinct-arguments"> {
  let summary = "Declare that the memref arguments of each function are distinct";
  let description = [{
    Puts `llvm.noalias` on each ranked memref argument of each function with a
    body. This is a promise, which nothing checks: during a call, memory that is
    written is accessed through one argument at most, and then not through a
    global or any other pointer. Arguments that are only read may be equal, and
    arguments may be disjoint parts of one buffer. One-Shot Bufferize assumes
    the same of the tensor arguments that it turns into memrefs.
  }];
}

def PrepareLoweringPass : Pass<"memssa-prepare-lowering", "::mlir::ModuleOp"> {
  let summary = "Tell LLVM about aliasing, and turn strided copies into loops";
  let description = [{
    Run it last before the conversion to LLVM, since it hides views from other
    passes.

    A `memref.copy` that would call `memrefCopy` becomes `scf.for` loops, with
    contiguous dimensions collapsed. A row of 16 to 256 bytes is one `memcpy` if
    the two sides cannot overlap.

    Upstream drops `noalias` from a memref argument. So the body of such a
    `func.func` moves to an internal function, which takes the buffers as bare
    `noalias` pointers and which LLVM inlines. The function keeps its signature.

    Where every call of a private function passes different heap buffers or
    writable globals, its arguments go through `memref.distinct_objects`.

    Neither promise is made of the buffers of a loop that reads neighbouring
    elements, since LLVM would then carry them and vectorise it badly.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::LLVM::LLVMDialect",
    "::mlir::memref::MemRefDialect", "::mlir::scf::SCFDialect"
  ];
}

#endif // MEMSSA_CONVERSION_LOWERINGPASSES_TD
