// A wrong transformation is caught, wherever its effect shows.

// DEFINE: %{compare} = memssa-compare \
// DEFINE:   '--pass=transform-preload-library{transform-library-paths=%S/Inputs/take-else-branches.mlir}' \
// DEFINE:   --pass=transform-interpreter
// RUN: split-file %s %t
// RUN: %{compare} %t/memory.mlir | FileCheck %s --check-prefix=DIFFERENT
// RUN: %{compare} %t/observed.mlir | FileCheck %s --check-prefix=DIFFERENT
// RUN: %{compare} %t/before-throw.mlir | FileCheck %s --check-prefix=DIFFERENT
// RUN: %{compare} %t/harmless.mlir | FileCheck %s --check-prefix=SAME

// DIFFERENT: p different
// SAME: p same

//--- memory.mlir
// Only when the two arguments are equal.
module @p {
  func.func @p(%a: !llvm.ptr, %b: !llvm.ptr) {
    %equal = llvm.icmp "eq" %a, %b : !llvm.ptr
    %seven = arith.constant 7 : i8
    scf.if %equal {
      llvm.store %seven, %a : i8, !llvm.ptr
    } else {
    }
    return
  }
}

//--- observed.mlir
module @p {
  llvm.func @observe(i64)
  func.func @p(%a: !llvm.ptr, %b: !llvm.ptr, %c: !llvm.ptr, %n: i64) {
    %three = arith.constant 3 : i64
    %last = arith.cmpi eq, %n, %three : i64
    scf.if %last {
      llvm.call @observe(%n) : (i64) -> ()
    } else {
    }
    return
  }
}

//--- before-throw.mlir
module @p {
  llvm.func @throw_if(i64)
  func.func @p(%a: !llvm.ptr, %b: !llvm.ptr, %c: !llvm.ptr, %n: i64) {
    %true = arith.constant true
    scf.if %true {
      llvm.store %n, %c : i64, !llvm.ptr
    } else {
    }
    llvm.call @throw_if(%n) : (i64) -> ()
    llvm.store %n, %c : i64, !llvm.ptr
    return
  }
}

//--- harmless.mlir
module @p {
  func.func @p(%a: !llvm.ptr, %b: !llvm.ptr, %c: !llvm.ptr, %n: i64) {
    %true = arith.constant true
    scf.if %true {
      llvm.store %n, %c : i64, !llvm.ptr
    } else {
    }
    llvm.store %n, %c : i64, !llvm.ptr
    return
  }
}
