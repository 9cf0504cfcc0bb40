// RUN: dse-opt %s --split-input-file --memssa-forward | FileCheck %s
// RUN: dse-opt %s --split-input-file --memssa-opt | FileCheck %s

// Some ops reject one SSA value in two of their operands, though two values
// may hold the same address. Forwarding must not make such operands one value.

// q = p;
// #pragma omp simd aligned(p, q : 32)
// CHECK-LABEL: @aligned(
// CHECK: omp.simd
func.func @aligned(%p: !llvm.ptr, %n: i64) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %slot = llvm.alloca %c1 x !llvm.ptr : (i64) -> !llvm.ptr
  llvm.store %p, %slot : !llvm.ptr, !llvm.ptr
  %q = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  omp.simd aligned(%p : !llvm.ptr -> 32 : i64, %q : !llvm.ptr -> 32 : i64) {
    omp.loop_nest (%i) : i64 = (%c0) to (%n) step (%c1) {
      %a = llvm.getelementptr %q[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i64
      llvm.store %i, %a : i64, !llvm.ptr
      omp.yield
    }
  }
  return
}

// -----

// CHECK-LABEL: @nontemporal(
// CHECK: omp.simd
func.func @nontemporal(%slot: !llvm.ptr, %n: i64) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %p = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  %q = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  omp.simd nontemporal(%p, %q : !llvm.ptr, !llvm.ptr) {
    omp.loop_nest (%i) : i64 = (%c0) to (%n) step (%c1) {
      %a = llvm.getelementptr %q[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i64
      llvm.store %i, %a : i64, !llvm.ptr
      omp.yield
    }
  }
  return
}

// -----

// The read runs only if the pointers differ.
// CHECK-LABEL: @atomic_read(
// CHECK: omp.atomic.read
func.func @atomic_read(%p: !llvm.ptr) {
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %slot = llvm.alloca %c1 x !llvm.ptr : (i64) -> !llvm.ptr
  llvm.store %p, %slot : !llvm.ptr, !llvm.ptr
  %q = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  %differ = llvm.icmp "ne" %p, %q : !llvm.ptr
  scf.if %differ {
    omp.atomic.read %p = %q : !llvm.ptr, !llvm.ptr, i32
  }
  return
}

// -----

// CHECK-LABEL: @acc_atomic_read(
// CHECK: acc.atomic.read
func.func @acc_atomic_read(%p: !llvm.ptr) {
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %slot = llvm.alloca %c1 x !llvm.ptr : (i64) -> !llvm.ptr
  llvm.store %p, %slot : !llvm.ptr, !llvm.ptr
  %q = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  %differ = llvm.icmp "ne" %p, %q : !llvm.ptr
  scf.if %differ {
    acc.atomic.read %p = %q : !llvm.ptr, !llvm.ptr, i32
  }
  return
}
