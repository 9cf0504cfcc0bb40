// DEFINE: %{execute} = mlir-opt --expand-strided-metadata --lower-affine \
// DEFINE:   --convert-vector-to-scf --convert-vector-to-llvm --convert-scf-to-cf --convert-to-llvm \
// DEFINE:   --reconcile-unrealized-casts | %run | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: cat %s | %{execute}
// RUN: dse-opt %s --memssa-opt | %{execute}

// Programs that are easy to get wrong print the same before and after.

// A pure `scf.if` stays in the loop whose variable its body uses.
// OUT: 0
// OUT-NEXT: 1
func.func @region_uses_variable(%c: i1, %d: index) {
  affine.for %i = 0 to 2 {
    %r = scf.if %c -> index { scf.yield %i : index } else { scf.yield %d : index }
    vector.print %r : index
  }
  return
}
func.func @run_region_uses_variable() {
  %t = arith.constant true
  %d = arith.constant 7 : index
  call @region_uses_variable(%t, %d) : (i1, index) -> ()
  return
}

// No store leaves a loop that runs no iteration.
// OUT-NEXT: 4
func.func @no_trip(%m: memref<i32>, %n: index) {
  %x = arith.constant 9 : i32
  affine.for %i = 0 to %n {
    affine.store %x, %m[] : memref<i32>
  }
  return
}
memref.global @no_trip_data : memref<i32> = dense<4>
func.func @run_no_trip() {
  %m = memref.get_global @no_trip_data : memref<i32>
  %c0 = arith.constant 0 : index
  call @no_trip(%m, %c0) : (memref<i32>, index) -> ()
  %r = memref.load %m[] : memref<i32>
  vector.print %r : i32
  return
}

// Nor does a remainder by zero.
// OUT-NEXT: 5
func.func @remainder_by_zero(%n: index, %a: i32, %b: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %r = arith.remsi %a, %b : i32
    vector.print %r : i32
  }
  return
}
func.func @run_remainder_by_zero() {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0 : i32
  %x = arith.constant 5 : i32
  call @remainder_by_zero(%c0, %x, %z) : (index, i32, i32) -> ()
  vector.print %x : i32
  return
}

// Two lanes do not overwrite four.
// OUT-NEXT: 7
func.func @narrow_vector(%m: memref<4xi32>) {
  %wide = arith.constant dense<7> : vector<4xi32>
  %narrow = arith.constant dense<9> : vector<2xi32>
  affine.vector_store %wide, %m[0] : memref<4xi32>, vector<4xi32>
  affine.vector_store %narrow, %m[0] : memref<4xi32>, vector<2xi32>
  return
}
memref.global @narrow_vector_data : memref<4xi32> = dense<0>
func.func @run_narrow_vector() {
  %m = memref.get_global @narrow_vector_data : memref<4xi32>
  call @narrow_vector(%m) : (memref<4xi32>) -> ()
  %r = affine.load %m[3] : memref<4xi32>
  vector.print %r : i32
  return
}

// A read through another argument sees the first write.
// OUT-NEXT: ( 1, 1, 1, 1 )
func.func @aliasing_arguments(%a: memref<4xi32>, %b: memref<4xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i32
  %v = arith.constant dense<1> : vector<4xi32>
  %w = arith.constant dense<2> : vector<4xi32>
  vector.transfer_write %v, %a[%c0] {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
  %r = vector.transfer_read %b[%c0], %pad {in_bounds = [true]} : memref<4xi32>, vector<4xi32>
  vector.transfer_write %w, %a[%c0] {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
  return %r : vector<4xi32>
}
memref.global @aliasing_arguments_data : memref<4xi32> = dense<0>
func.func @run_aliasing_arguments() {
  %m = memref.get_global @aliasing_arguments_data : memref<4xi32>
  %r = call @aliasing_arguments(%m, %m) : (memref<4xi32>, memref<4xi32>) -> vector<4xi32>
  vector.print %r : vector<4xi32>
  return
}

// A write that a short view clips does not cover a full one.
// OUT-NEXT: ( 2, 2, 1, 1 )
func.func @short_view(%a: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<1> : vector<4xi32>
  %w = arith.constant dense<2> : vector<4xi32>
  %head = memref.subview %a[0][2][1] : memref<4xi32> to memref<2xi32, strided<[1]>>
  vector.transfer_write %v, %a[%c0] : vector<4xi32>, memref<4xi32>
  vector.transfer_write %w, %head[%c0] : vector<4xi32>, memref<2xi32, strided<[1]>>
  return
}
memref.global @short_view_data : memref<4xi32> = dense<0>
func.func @run_short_view() {
  %m = memref.get_global @short_view_data : memref<4xi32>
  call @short_view(%m) : (memref<4xi32>) -> ()
  %r = affine.vector_load %m[0] : memref<4xi32>, vector<4xi32>
  vector.print %r : vector<4xi32>
  return
}

func.func @main() {
  call @run_region_uses_variable() : () -> ()
  call @run_no_trip() : () -> ()
  call @run_remainder_by_zero() : () -> ()
  call @run_narrow_vector() : () -> ()
  call @run_aliasing_arguments() : () -> ()
  call @run_short_view() : () -> ()
  return
}
