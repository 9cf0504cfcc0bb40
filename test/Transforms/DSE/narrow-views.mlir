// A fill or copy of a memref shrinks to the box around its live part.
// RUN: %check-dse %s
// RUN: dse-opt --memssa-dse %s | FileCheck %s

// CHECK-LABEL: @remove_all_but_padding
// CHECK: %[[PAD:.*]] = memref.subview %arg0[0, 6] [4, 2] [1, 1]
// CHECK: linalg.fill {expect.live} ins(%arg1 : i32) outs(%[[PAD]]
func.func @remove_all_but_padding(%m: memref<4x8xi32>, %x: i32, %v: i32) {
  linalg.fill {expect.live} ins(%x : i32) outs(%m : memref<4x8xi32>)
  %data = memref.subview %m[0, 0] [4, 6] [1, 1] : memref<4x8xi32> to memref<4x6xi32, strided<[8, 1]>>
  linalg.fill ins(%v : i32) outs(%data : memref<4x6xi32, strided<[8, 1]>>)
  return
}

// CHECK-LABEL: @keep_border
// CHECK: linalg.fill {expect.live} ins(%arg1 : i32) outs(%arg0
func.func @keep_border(%m: memref<4x8xi32>, %x: i32, %v: i32) {
  linalg.fill {expect.live} ins(%x : i32) outs(%m : memref<4x8xi32>)
  %data = memref.subview %m[1, 1] [2, 6] [1, 1] : memref<4x8xi32> to memref<2x6xi32, strided<[8, 1], offset: 9>>
  linalg.fill ins(%v : i32) outs(%data : memref<2x6xi32, strided<[8, 1], offset: 9>>)
  return
}

// The live bytes pass from the end of one row to the start of the next.
// CHECK-LABEL: @keep_both_ends_of_rows
// CHECK: memref.subview %{{.*}}[1, 0] [2, 8] [1, 1]
func.func @keep_both_ends_of_rows(%x: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<4x8xi32>
  linalg.fill {expect.live} ins(%x : i32) outs(%m : memref<4x8xi32>)
  %a = memref.load %m[%c1, %c7] : memref<4x8xi32>
  %b = memref.load %m[%c2, %c0] : memref<4x8xi32>
  %r = arith.addi %a, %b : i32
  return %r : i32
}

// A contiguous copy stays contiguous.
// CHECK-LABEL: @remove_rows_of_copy
// CHECK: %[[FROM:.*]] = memref.subview %arg0[1, 0] [2, 8] [1, 1]
// CHECK: %[[TO:.*]] = memref.subview %alloca[1, 0] [2, 8] [1, 1]
// CHECK: memref.copy %[[FROM]], %[[TO]]
func.func @remove_rows_of_copy(%from: memref<4x8xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c2 = arith.constant 2 : index
  %m = memref.alloca() : memref<4x8xi32>
  memref.copy %from, %m {expect.live} : memref<4x8xi32> to memref<4x8xi32>
  %a = memref.load %m[%c1, %c3] : memref<4x8xi32>
  %b = memref.load %m[%c2, %c3] : memref<4x8xi32>
  %r = arith.addi %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: @keep_transposed_fill
// CHECK: linalg.fill {expect.live} ins(%arg1 : i32) outs(%transpose
func.func @keep_transposed_fill(%m: memref<2x4xi32>, %x: i32, %v: i32) {
  %t = memref.transpose %m (i, j) -> (j, i) : memref<2x4xi32> to memref<4x2xi32, strided<[1, 4]>>
  linalg.fill {expect.live} ins(%x : i32) outs(%t : memref<4x2xi32, strided<[1, 4]>>)
  %row = memref.subview %m[0, 0] [1, 4] [1, 1] : memref<2x4xi32> to memref<1x4xi32, strided<[4, 1]>>
  linalg.fill ins(%v : i32) outs(%row : memref<1x4xi32, strided<[4, 1]>>)
  return
}

func.func @keep_source_of_transposing_copy(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %from = memref.alloca() : memref<2x2xi32>
  %to = memref.alloca() : memref<2x2xi32>
  memref.store %x, %from[%c0, %c1] {expect.live} : memref<2x2xi32>
  %t = memref.transpose %to (i, j) -> (j, i) : memref<2x2xi32> to memref<2x2xi32, strided<[1, 2]>>
  memref.copy %from, %t {expect.live} : memref<2x2xi32> to memref<2x2xi32, strided<[1, 2]>>
  %r = memref.load %to[%c1, %c0] : memref<2x2xi32>
  return %r : i32
}
