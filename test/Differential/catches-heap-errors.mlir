// A transformation that gets ownership or alignment wrong is caught.

// DEFINE: %{compare} = memssa-compare \
// DEFINE:   '--pass=transform-preload-library{transform-library-paths=%S/Inputs/take-else-branches.mlir}' \
// DEFINE:   --pass=transform-interpreter
// RUN: split-file %s %t
// RUN: %{compare} %t/leak.mlir | FileCheck %s --check-prefix=LEAKS
// RUN: %{compare} %t/old-leak.mlir | FileCheck %s --check-prefix=SAME
// RUN: %{compare} %t/mended-leak.mlir | FileCheck %s --check-prefix=SAME
// RUN: not --crash %{compare} %t/double-free.mlir | FileCheck %s --check-prefix=TRAPS
// RUN: not --crash %{compare} %t/late-write.mlir | FileCheck %s --check-prefix=TRAPS
// RUN: %{compare} %t/late-read.mlir | FileCheck %s --check-prefix=DIFFERENT
// RUN: %{compare} %t/misaligned.mlir | FileCheck %s --check-prefix=DIFFERENT

// LEAKS: p leaks
// DIFFERENT: p different

// SAME:     p same
// SAME-NOT: leaks

// The original has run, and no verdict follows.
// TRAPS:      stage passes
// TRAPS:      stage original
// TRAPS-NEXT: stage optimized
// TRAPS-NEXT: stage original
// TRAPS-NEXT: stage optimized
// TRAPS-NOT:  {{.}}

//--- leak.mlir
module @p {
  func.func @p() {
    %true = arith.constant true
    %m = memref.alloc() : memref<i1>
    memref.store %true, %m[] : memref<i1>
    scf.if %true {
      memref.dealloc %m : memref<i1>
    } else {
    }
    return
  }
}

//--- old-leak.mlir
module @p {
  func.func @p() {
    %true = arith.constant true
    %m = memref.alloc() : memref<i1>
    memref.store %true, %m[] : memref<i1>
    scf.if %true {
    } else {
    }
    return
  }
}

//--- mended-leak.mlir
module @p {
  func.func @p() {
    %true = arith.constant true
    %m = memref.alloc() : memref<i1>
    memref.store %true, %m[] : memref<i1>
    scf.if %true {
    } else {
      memref.dealloc %m : memref<i1>
    }
    return
  }
}

//--- double-free.mlir
module @p {
  func.func @p() {
    %true = arith.constant true
    %m = memref.alloc() : memref<i1>
    memref.store %true, %m[] : memref<i1>
    scf.if %true {
    } else {
      memref.dealloc %m : memref<i1>
    }
    memref.dealloc %m : memref<i1>
    return
  }
}

//--- late-write.mlir
module @p {
  func.func @p() {
    %true = arith.constant true
    %m = memref.alloc() : memref<i1>
    scf.if %true {
      memref.store %true, %m[] : memref<i1>
      memref.dealloc %m : memref<i1>
    } else {
      memref.dealloc %m : memref<i1>
      memref.store %true, %m[] : memref<i1>
    }
    return
  }
}

//--- late-read.mlir
module @p {
  llvm.func @observe(i64)
  func.func @p() {
    %true = arith.constant true
    %m = memref.alloc() : memref<i64>
    %one = arith.constant 1 : i64
    memref.store %one, %m[] : memref<i64>
    scf.if %true {
      %v = memref.load %m[] : memref<i64>
      llvm.call @observe(%v) : (i64) -> ()
      memref.dealloc %m : memref<i64>
    } else {
      memref.dealloc %m : memref<i64>
      %v = memref.load %m[] : memref<i64>
      llvm.call @observe(%v) : (i64) -> ()
    }
    return
  }
}

//--- misaligned.mlir
module @p {
  func.func @p() {
    %true = arith.constant true
    %one = arith.constant 1 : index
    %m = memref.alloca() {alignment = 16} : memref<8xi8>
    %v = memref.view %m[%one][] : memref<8xi8> to memref<4xi8>
    scf.if %true {
    } else {
      %w = memref.assume_alignment %v, 16 : memref<4xi8>
      %x = memref.load %w[%one] : memref<4xi8>
      memref.store %x, %m[%one] : memref<8xi8>
    }
    return
  }
}
