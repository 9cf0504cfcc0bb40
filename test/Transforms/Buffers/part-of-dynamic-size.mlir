// RUN: dse-opt --memssa-opt %s | FileCheck %s

// A copy shows that its sides have equal sizes only if it runs. On a path that
// misses it, a part of a temporary keeps its own size, and so does the target.

func.func private @use(memref<8xi32>)

// CHECK-LABEL: @part
// CHECK-NOT: memref.cast
// CHECK: memref.copy
func.func @part(%n: index, %c: i1, %sum: memref<i32>) {
  %t = memref.alloca() : memref<64xi32>
  %x = memref.alloca() : memref<8xi32>
  %p = memref.subview %t[0] [%n] [1] : memref<64xi32> to memref<?xi32, strided<[1]>>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%p : memref<?xi32, strided<[1]>>) {
  ^bb0(%o: i32):
    %i = linalg.index 0 : index
    %k = arith.index_cast %i : index to i32
    linalg.yield %k : i32
  }
  linalg.reduce { arith.addi } ins(%p : memref<?xi32, strided<[1]>>) outs(%sum : memref<i32>) dimensions = [0]
  scf.if %c {
    memref.copy %p, %x : memref<?xi32, strided<[1]>> to memref<8xi32>
    func.call @use(%x) : (memref<8xi32>) -> ()
  }
  return
}

// The size of the target makes the part look like all of the temporary.
// CHECK-LABEL: @looks_whole
// CHECK-NOT: memref.cast
// CHECK: memref.copy
func.func @looks_whole(%n: index, %c: i1, %sum: memref<i32>) {
  %t = memref.alloca() : memref<4xi32>
  %x = memref.alloca() : memref<8xi32>
  %d = memref.subview %x[2] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1], offset: 2>>
  %p = memref.subview %t[0] [%n] [1] : memref<4xi32> to memref<?xi32, strided<[1]>>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%p : memref<?xi32, strided<[1]>>) {
  ^bb0(%o: i32):
    %i = linalg.index 0 : index
    %k = arith.index_cast %i : index to i32
    linalg.yield %k : i32
  }
  linalg.reduce { arith.addi } ins(%p : memref<?xi32, strided<[1]>>) outs(%sum : memref<i32>) dimensions = [0]
  scf.if %c {
    memref.copy %p, %d : memref<?xi32, strided<[1]>> to memref<4xi32, strided<[1], offset: 2>>
    func.call @use(%x) : (memref<8xi32>) -> ()
  }
  return
}

// A cast of the target to four elements would be false.
// CHECK-LABEL: @target
// CHECK-NOT: memref.cast
// CHECK: memref.copy
func.func @target(%n: index, %c: i1, %sum: memref<i32>) {
  %t = memref.alloca() : memref<4xi32>
  %x = memref.alloca() : memref<8xi32>
  %d = memref.subview %x[2] [%n] [1] : memref<8xi32> to memref<?xi32, strided<[1], offset: 2>>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%t : memref<4xi32>) {
  ^bb0(%o: i32):
    %i = linalg.index 0 : index
    %k = arith.index_cast %i : index to i32
    linalg.yield %k : i32
  }
  linalg.reduce { arith.addi } ins(%t : memref<4xi32>) outs(%sum : memref<i32>) dimensions = [0]
  scf.if %c {
    memref.copy %t, %d : memref<4xi32> to memref<?xi32, strided<[1], offset: 2>>
    func.call @use(%x) : (memref<8xi32>) -> ()
  }
  return
}
