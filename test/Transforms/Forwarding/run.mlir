// DEFINE: %{execute} = mlir-opt --expand-strided-metadata --lower-affine \
// DEFINE:   --convert-vector-to-scf --convert-vector-to-llvm --convert-scf-to-cf --convert-to-llvm \
// DEFINE:   --reconcile-unrealized-casts | %run | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: cat %s | %{execute}
// RUN: dse-opt %s --memssa-forward=vectorizer=false | %{execute}
// RUN: dse-opt %s --memssa-forward=vectorizer=false | FileCheck %s --implicit-check-not=.load

// Loops that run never, once and often print the same before and after.

// CHECK-LABEL: @nest(
// CHECK:       return
func.func @nest(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %ten = arith.constant 10 : i32
  %t = memref.alloca() : memref<i32>
  memref.store %one, %t[] : memref<i32>
  scf.for %i = %c0 to %n step %c1 {
    scf.while : () -> () {
      %v = memref.load %t[] : memref<i32>
      %c = arith.cmpi slt, %v, %ten : i32
      scf.condition(%c)
    } do {
      %v = memref.load %t[] : memref<i32>
      %w = arith.addi %v, %v : i32
      memref.store %w, %t[] : memref<i32>
      scf.yield
    }
    %first = arith.cmpi eq, %i, %c0 : index
    scf.if %first {
      %v = memref.load %t[] : memref<i32>
      %w = arith.subi %v, %ten : i32
      memref.store %w, %t[] : memref<i32>
    }
  }
  %r = memref.load %t[] : memref<i32>
  vector.print %r : i32
  return
}

// Only the load of the result stays.
// CHECK-LABEL: @fibonacci(
// CHECK:       affine.for {{.*}} iter_args
// CHECK:       affine.yield
// CHECK:       memref.load
func.func @fibonacci(%n: index) {
  %one = arith.constant 1 : i32
  %t = memref.alloca() : memref<8xi32>
  affine.store %one, %t[0] : memref<8xi32>
  affine.store %one, %t[1] : memref<8xi32>
  affine.for %i = 0 to %n {
    %u = affine.load %t[%i] : memref<8xi32>
    %v = affine.load %t[%i + 1] : memref<8xi32>
    %w = arith.addi %u, %v : i32
    affine.store %w, %t[%i + 2] : memref<8xi32>
  }
  %r = memref.load %t[%n] : memref<8xi32>
  vector.print %r : i32
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  // OUT:      1
  // OUT-NEXT: 6
  // OUT-NEXT: 12
  call @nest(%c0) : (index) -> ()
  call @nest(%c1) : (index) -> ()
  call @nest(%c6) : (index) -> ()
  // OUT-NEXT: 1
  // OUT-NEXT: 13
  call @fibonacci(%c0) : (index) -> ()
  call @fibonacci(%c6) : (index) -> ()
  return
}
