// A program for i386 runs with 32-bit pointers, and the others do not.

// REQUIRES: runs-i386
// DEFINE: %{compare} = memssa-compare \
// DEFINE:   '--pass=transform-preload-library{transform-library-paths=%S/Inputs/take-else-branches.mlir}' \
// DEFINE:   --pass=transform-interpreter
// RUN: split-file %s %t
// RUN: %{compare} %t/narrow.mlir | FileCheck %s --check-prefix=DIFFERENT
// RUN: %{compare} %t/wide.mlir | FileCheck %s --check-prefix=SAME

// DIFFERENT: different
// SAME: same

//--- narrow.mlir
module @narrow attributes {difftest.i386} {
  func.func @narrow(%a: !llvm.ptr) {
    %true = arith.constant true
    %null = llvm.mlir.zero : !llvm.ptr
    %second = llvm.getelementptr %a[4] : (!llvm.ptr) -> !llvm.ptr, i8
    scf.if %true {
      llvm.store %true, %second : i1, !llvm.ptr
    } else {
    }
    llvm.store %null, %a : !llvm.ptr, !llvm.ptr
    return
  }
}

//--- wide.mlir
module @wide {
  func.func @wide(%a: !llvm.ptr) {
    %true = arith.constant true
    %null = llvm.mlir.zero : !llvm.ptr
    %second = llvm.getelementptr %a[4] : (!llvm.ptr) -> !llvm.ptr, i8
    scf.if %true {
      llvm.store %true, %second : i1, !llvm.ptr
    } else {
    }
    llvm.store %null, %a : !llvm.ptr, !llvm.ptr
    return
  }
}
