// RUN: dse-opt %s --memssa-licm -o %t
// RUN: FileCheck %s --check-prefix=MOVED < %t
// RUN: mlir-opt %t --lower-affine --convert-vector-to-scf --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts \
// RUN:   | %run | FileCheck %s

// Loops that run never, once and often, on memory that traps if it is written.

memref.global constant @constants : memref<2xi32> = dense<[5, 6]>

// MOVED-LABEL: func @accumulate
// MOVED:       scf.for
// MOVED-NOT:   memref.
// MOVED:       scf.yield
func.func @accumulate(%m: memref<2xi32>, %n: index, %divisor: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %k = arith.remsi %n, %divisor : index
    %old = memref.load %m[%k] : memref<2xi32>
    %x = arith.index_cast %i : index to i32
    %twice = arith.addi %old, %old : i32
    %new = arith.addi %twice, %x : i32
    memref.store %new, %m[%k] : memref<2xi32>
  }
  return
}

// MOVED-LABEL: func @count_above
// MOVED:       affine.for
// MOVED-NOT:   affine.store
// MOVED:       affine.yield
func.func @count_above(%m: memref<2xi32>, %n: index) {
  %one = arith.constant 1 : i32
  affine.for %i = 0 to %n {
    %limit = affine.load %m[0] : memref<2xi32>
    %x = arith.index_cast %i : index to i32
    %c = arith.cmpi sgt, %x, %limit : i32
    scf.if %c {
      %old = affine.load %m[1] : memref<2xi32>
      %new = arith.addi %old, %one : i32
      affine.store %new, %m[1] : memref<2xi32>
    }
  }
  return
}

func.func @print(%m: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %v = vector.load %m[%c0] : memref<2xi32>, vector<2xi32>
  vector.print %v : vector<2xi32>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c20 = arith.constant 20 : index
  %constants = memref.get_global @constants : memref<2xi32>
  call @accumulate(%constants, %c0, %c0) : (memref<2xi32>, index, index) -> ()
  call @count_above(%constants, %c0) : (memref<2xi32>, index) -> ()
  call @count_above(%constants, %c4) : (memref<2xi32>, index) -> ()

  %m = memref.alloca() : memref<2xi32>
  memref.copy %constants, %m : memref<2xi32> to memref<2xi32>
  // CHECK: ( 5, 12 )
  call @accumulate(%m, %c1, %c2) : (memref<2xi32>, index, index) -> ()
  call @print(%m) : (memref<2xi32>) -> ()
  // CHECK-NEXT: ( 5, 26 )
  call @count_above(%m, %c20) : (memref<2xi32>, index) -> ()
  call @print(%m) : (memref<2xi32>) -> ()
  // CHECK-NEXT: ( 91, 26 )
  call @accumulate(%m, %c4, %c2) : (memref<2xi32>, index, index) -> ()
  call @print(%m) : (memref<2xi32>) -> ()
  return
}
