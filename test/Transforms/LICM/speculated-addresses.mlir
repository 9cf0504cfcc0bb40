// RUN: dse-opt %s --memssa-licm | FileCheck %s

// A load that runs on a new path needs an address that is valid there too.

// CHECK-LABEL: func @keep_offset_that_promises_to_rise
// CHECK: scf.if
// CHECK: llvm.load
func.func @keep_offset_that_promises_to_rise(%p: !llvm.ptr, %i: i64, %c: i1) -> i32 {
  %any = llvm.getelementptr %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %first = llvm.load %any : !llvm.ptr -> i32
  %r = affine.for %k = 0 to 4 iter_args(%s = %first) -> i32 {
    %v = scf.if %c -> i32 {
      %rising = llvm.getelementptr inbounds|nuw %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
      %x = llvm.load %rising : !llvm.ptr -> i32
      scf.yield %x : i32
    } else {
      scf.yield %s : i32
    }
    affine.yield %v : i32
  }
  return %r : i32
}

// CHECK-LABEL: func @hoist_repeated_offset
// CHECK: affine.for
// CHECK-NOT: llvm.load
// CHECK: return
func.func @hoist_repeated_offset(%p: !llvm.ptr, %i: i64, %c: i1) -> i32 {
  %at = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %first = llvm.load %at : !llvm.ptr -> i32
  %r = affine.for %k = 0 to 4 iter_args(%s = %first) -> i32 {
    %v = scf.if %c -> i32 {
      %again = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
      %x = llvm.load %again : !llvm.ptr -> i32
      scf.yield %x : i32
    } else {
      scf.yield %s : i32
    }
    affine.yield %v : i32
  }
  return %r : i32
}

// CHECK-LABEL: func @keep_index_in_which_poison_cancels
// CHECK: scf.if
// CHECK: memref.load
func.func @keep_index_in_which_poison_cancels(%i: index, %c: i1, %x: i32) -> i32 {
  %m = memref.get_global @table : memref<8xi32>
  %r = affine.for %k = 0 to 4 iter_args(%s = %x) -> i32 {
    %v = scf.if %c -> i32 {
      %zero = arith.subi %i, %i : index
      %y = memref.load %m[%zero] : memref<8xi32>
      scf.yield %y : i32
    } else {
      scf.yield %s : i32
    }
    affine.yield %v : i32
  }
  return %r : i32
}
memref.global @table : memref<8xi32> = dense<1>

// The element is in the buffer, but the end of the view need not be.
// CHECK-LABEL: func @keep_view_that_may_not_fit
// CHECK: scf.if
// CHECK: memref.subview
func.func @keep_view_that_may_not_fit(%c: i1, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %m = memref.get_global @table : memref<8xi32>
  %r = affine.for %k = 0 to 4 iter_args(%s = %x) -> i32 {
    %v = scf.if %c -> i32 {
      %tail = memref.subview %m[%c6] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1], offset: ?>>
      %y = memref.load %tail[%c0] : memref<4xi32, strided<[1], offset: ?>>
      scf.yield %y : i32
    } else {
      scf.yield %s : i32
    }
    affine.yield %v : i32
  }
  return %r : i32
}

// CHECK-LABEL: func @keep_misaligned_element
// CHECK: scf.if
// CHECK: memref.load
func.func @keep_misaligned_element(%c: i1, %x: vector<4xi32>) -> vector<4xi32> {
  %c4 = arith.constant 4 : index
  %bytes = memref.get_global @bytes : memref<64xi8>
  %view = memref.view %bytes[%c4][] : memref<64xi8> to memref<vector<4xi32>>
  %r = affine.for %k = 0 to 4 iter_args(%s = %x) -> vector<4xi32> {
    %v = scf.if %c -> vector<4xi32> {
      %y = memref.load %view[] : memref<vector<4xi32>>
      scf.yield %y : vector<4xi32>
    } else {
      scf.yield %s : vector<4xi32>
    }
    affine.yield %v : vector<4xi32>
  }
  return %r : vector<4xi32>
}
memref.global @bytes : memref<64xi8> = dense<1>

// `use-vector-alignment` must not lower the new load as an aligned one.
// CHECK-LABEL: func @hoist_vector_with_alignment_of_lane
// CHECK: vector.load {{.*}}alignment = 4
// CHECK: affine.for
func.func @hoist_vector_with_alignment_of_lane(%c: i1, %x: vector<4xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %m = memref.get_global @table : memref<8xi32>
  %r = affine.for %k = 0 to 4 iter_args(%s = %x) -> vector<4xi32> {
    %v = scf.if %c -> vector<4xi32> {
      %y = vector.load %m[%c1] : memref<8xi32>, vector<4xi32>
      scf.yield %y : vector<4xi32>
    } else {
      scf.yield %s : vector<4xi32>
    }
    affine.yield %v : vector<4xi32>
  }
  return %r : vector<4xi32>
}
