// A store does not sink past a later one whose action was skipped.

// RUN: dse-opt %s --memssa-licm | FileCheck %s --check-prefixes=CHECK,ALL
// RUN: dse-opt %s --memssa-licm --mlir-disable-threading \
// RUN:   --mlir-debug-counter=memssa-rewrite-skip=1,memssa-rewrite-count=1 \
// RUN:   | FileCheck %s

// ALL: scf.if
// CHECK: memref.store %arg1
// CHECK: memref.store %arg2
// CHECK: memref.load
func.func @two_stores(%c: i1, %a: i32, %b: i32, %i: index, %out: memref<i32>) {
  %m = memref.alloca() : memref<2xi32>
  %zero = arith.constant 0 : index
  memref.store %a, %m[%zero] : memref<2xi32>
  memref.store %b, %m[%i] : memref<2xi32>
  scf.if %c {
    %seen = memref.load %m[%zero] : memref<2xi32>
    memref.store %seen, %out[] : memref<i32>
  }
  return
}
