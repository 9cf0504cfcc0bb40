// The same is printed whether the pass runs before deallocation or after it.
// Before it, one buffer is left, which is freed once.

// DEFINE: %{free} = mlir-opt --buffer-deallocation-pipeline --canonicalize --cse --canonicalize
// DEFINE: %{lower} = mlir-opt --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// DEFINE:   --convert-vector-to-scf --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts
// RUN: dse-opt %s --memssa-opt | %{free} -o %t.before
// RUN: %{free} %s | dse-opt --memssa-opt -o %t.after
// RUN: FileCheck %s --check-prefix=IR --implicit-check-not=memref.copy \
// RUN:   --implicit-check-not=memref.alloc --implicit-check-not=memref.dealloc < %t.before
// RUN: %{lower} %t.before | %run | FileCheck %s
// RUN: %{lower} %t.after | %run | FileCheck %s

!d = memref<?x?xi32>
!s = memref<?x?xi32, strided<[6, 1], offset: ?>>

func.func private @count(%n: index, %m: index, %first: i32) -> !d {
  %y = memref.alloc(%n, %m) {alignment = 64} : !d
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%y : !d) {
  ^bb0(%old: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %row = arith.muli %i, %m : index
    %at = arith.addi %row, %j : index
    %k = arith.index_cast %at : index to i32
    %v = arith.addi %first, %k : i32
    linalg.yield %v : i32
  }
  return %y : !d
}

// IR-LABEL: func @side_by_side(
// IR:         memref.alloc
func.func @side_by_side(%n: index, %m: index, %k: index) -> memref<?x6xi32> {
  %c0 = arith.constant 0 : index
  %ten = arith.constant 10 : i32
  %fifty = arith.constant 50 : i32
  %r = memref.alloc(%n) : memref<?x6xi32>
  %a = call @count(%n, %m, %ten) : (index, index, i32) -> !d
  %left = memref.subview %r[0, %c0] [%n, %m] [1, 1] : memref<?x6xi32> to !s
  memref.copy %a, %left : !d to !s
  %b = call @count(%n, %k, %fifty) : (index, index, i32) -> !d
  %right = memref.subview %r[0, %m] [%n, %k] [1, 1] : memref<?x6xi32> to !s
  memref.copy %b, %right : !d to !s
  return %r : memref<?x6xi32>
}

// IR-LABEL: func @main(
// IR:         memref.dealloc
// CHECK: ( 10, 11, 50, 51, 52, 53, 12, 13, 54, 55, 56, 57 )
func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %r = call @side_by_side(%c2, %c2, %c4) : (index, index, index) -> memref<?x6xi32>
  %flat = memref.collapse_shape %r [[0, 1]] : memref<?x6xi32> into memref<?xi32>
  %v = vector.load %flat[%c0] : memref<?xi32>, vector<12xi32>
  vector.print %v : vector<12xi32>
  return
}
