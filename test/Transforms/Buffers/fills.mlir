// RUN: dse-opt %s --memssa-opt | FileCheck %s

!m = memref<8xf32>
#id = affine_map<(i) -> (i)>

// The addition stays, since 0.0 + -0.0 is not -0.0.
// CHECK-LABEL: @fold_into_update(
// CHECK-NOT:   linalg.fill
// CHECK:       arith.addf %cst, %in
func.func @fold_into_update(%x: !m, %sum: !m {llvm.noalias}) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%sum : !m)
  linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} ins(%x : !m) outs(%sum : !m) {
  ^bb0(%a: f32, %b: f32):
    %c = arith.addf %b, %a : f32
    linalg.yield %c : f32
  }
  return
}

// CHECK-LABEL: @fold_into_named_input(
// CHECK-NOT:   memref.alloc
// CHECK:       linalg.generic {{.*}} ins(%arg0, %arg2 :
func.func @fold_into_named_input(%x: !m, %y: !m, %v: f32) {
  %t = memref.alloc() : !m
  linalg.fill ins(%v : f32) outs(%t : !m)
  linalg.mul ins(%x, %t : !m, !m) outs(%y : !m)
  return
}

// CHECK-LABEL: @keep_fill_of_reduction(
// CHECK:       linalg.fill
// CHECK:       arith.addf %out, %in
func.func @keep_fill_of_reduction(%x: !m, %sum: memref<f32> {llvm.noalias}, %v: f32) {
  linalg.fill ins(%v : f32) outs(%sum : memref<f32>)
  linalg.generic {indexing_maps = [#id, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : !m) outs(%sum : memref<f32>) {
  ^bb0(%a: f32, %b: f32):
    %c = arith.addf %b, %a : f32
    linalg.yield %c : f32
  }
  return
}

// CHECK-LABEL: @keep_read_that_the_op_may_overwrite(
// CHECK:       linalg.exp
func.func @keep_read_that_the_op_may_overwrite(%x: !m, %y: !m, %v: f32) {
  linalg.fill ins(%v : f32) outs(%x : !m)
  linalg.exp ins(%x : !m) outs(%y : !m)
  return
}

!padded = memref<66x130xf32>
!inner = memref<64x128xf32, strided<[130, 1], offset: 131>>

// CHECK-LABEL: @fill_only_the_frame(
// CHECK:       memref.subview %arg1[0, 0] [1, 130]
// CHECK:       memref.subview %arg1[65, 0] [1, 130]
// CHECK:       memref.subview %arg1[1, 0] [64, 1]
// CHECK:       memref.subview %arg1[1, 129] [64, 1]
// CHECK-NEXT:  linalg.fill
func.func @fill_only_the_frame(%x: memref<64x128xf32>, %y: !padded {llvm.noalias}, %v: f32) {
  linalg.fill ins(%v : f32) outs(%y : !padded)
  %inner = memref.subview %y[1, 1] [64, 128] [1, 1] : !padded to !inner
  memref.copy %x, %inner : memref<64x128xf32> to !inner
  return
}
