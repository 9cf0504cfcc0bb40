// A wrong transformation is caught even if a plain run would not show it.

// DEFINE: %{compare} = memssa-compare \
// DEFINE:   '--pass=transform-preload-library{transform-library-paths=%S/Inputs/take-else-branches.mlir}' \
// DEFINE:   --pass=transform-interpreter
// RUN: split-file %s %t
// RUN: %{compare} %t/dead_local.mlir | FileCheck %s --check-prefix=DIFFERENT
// RUN: %{compare} %t/device.mlir | FileCheck %s --check-prefix=DIFFERENT
// RUN: %{compare} %t/fence.mlir | FileCheck %s --check-prefix=DIFFERENT
// RUN: %{compare} %t/pinned.mlir | FileCheck %s --check-prefix=UNPINNED
// RUN: %{compare} %t/sanitized.mlir | FileCheck %s --check-prefix=DIFFERENT
// RUN: %{compare} %t/unsanitized.mlir | FileCheck %s --check-prefix=SAME
// RUN: %{compare} %t/with_O2.mlir | FileCheck %s --check-prefix=DIFFERENT

// DIFFERENT: different
// SAME: same
// UNPINNED: unpinned

//--- dead_local.mlir
module @dead_local {
  func.func @dead_local() {
    %true = arith.constant true
    %one = arith.constant 1 : i64
    %local = llvm.alloca %one x i64 : (i64) -> !llvm.ptr
    llvm.intr.lifetime.start %local : !llvm.ptr
    scf.if %true {
    } else {
      llvm.intr.lifetime.end %local : !llvm.ptr
    }
    llvm.store %one, %local : i64, !llvm.ptr
    return
  }
}

//--- device.mlir
module @device {
  llvm.mlir.global external @device_halt(0 : i64) : i64
  func.func @device() {
    %true = arith.constant true
    %one = arith.constant 1 : i64
    %device = llvm.mlir.addressof @device_halt : !llvm.ptr
    scf.if %true {
      llvm.store volatile %one, %device : i64, !llvm.ptr
    } else {
    }
    return
  }
}

//--- fence.mlir
// The other thread sees the store only if a release follows it.
module @fence {
  llvm.mlir.global external @turn() : i32
  func.func @fence(%a: !llvm.ptr) {
    %true = arith.constant true
    %one = arith.constant 1 : i32
    %turn = llvm.mlir.addressof @turn : !llvm.ptr
    llvm.fence release
    llvm.store %one, %a : i32, !llvm.ptr
    scf.if %true {
      llvm.fence release
    } else {
    }
    llvm.store %one, %turn atomic monotonic {alignment = 4} : i32, !llvm.ptr
    return
  }
}

//--- pinned.mlir
module @pinned {
  func.func @pinned() {
    %true = arith.constant true
    %local = memref.alloca() : memref<i1>
    scf.if %true {
      memref.store %true, %local[] {memfx.keep} : memref<i1>
    } else {
    }
    return
  }
}

//--- sanitized.mlir
module @sanitized {
  llvm.mlir.global external @sanitized_foreign(0 : i32) : i32
  llvm.func @sanitized() attributes {passthrough = ["sanitize_thread"]} {
    %true = arith.constant true
    %global = llvm.mlir.addressof @sanitized_foreign : !llvm.ptr
    scf.if %true {
    } else {
      %unused = llvm.load volatile %global : !llvm.ptr -> i32
    }
    llvm.return
  }
}

//--- unsanitized.mlir
module @unsanitized {
  llvm.mlir.global external @unsanitized_foreign(0 : i32) : i32
  llvm.func @unsanitized() {
    %true = arith.constant true
    %global = llvm.mlir.addressof @unsanitized_foreign : !llvm.ptr
    scf.if %true {
    } else {
      %unused = llvm.load volatile %global : !llvm.ptr -> i32
    }
    llvm.return
  }
}

//--- with_O2.mlir
// Only an optimiser believes that the callee reads nothing.
module @with_O2 attributes {difftest.O2} {
  llvm.func @inspect(!llvm.ptr, i64) attributes {
      memory_effects = #llvm.memory_effects<other = none, argMem = none,
          inaccessibleMem = readwrite, errnoMem = none, targetMem0 = none,
          targetMem1 = none>, no_unwind}
  func.func @with_O2(%a: !llvm.ptr, %b: !llvm.ptr, %c: !llvm.ptr, %n: i64) {
    %true = arith.constant true
    %eight = arith.constant 8 : i64
    scf.if %true {
    } else {
    }
    llvm.store %eight, %a : i64, !llvm.ptr
    llvm.call @inspect(%a, %eight) : (!llvm.ptr, i64) -> ()
    llvm.store %n, %a : i64, !llvm.ptr
    return
  }
}
