// RUN: dse-opt %s --split-input-file --memssa-forward | FileCheck %s
// RUN: dse-opt %s --split-input-file --memssa-opt | FileCheck %s

// These ops reject a constant count or level even where they never run. A load
// that gives such an operand must not be replaced by a constant they reject.

// CHECK-LABEL: @push_nothing(
// CHECK: sparse_tensor.push_back
func.func @push_nothing(%buffer: memref<?xf64>, %size: index, %value: f64) {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<index>
  memref.store %c0, %m[] : memref<index>
  %n = memref.load %m[] : memref<index>
  %pushes = arith.cmpi sgt, %n, %c0 : index
  scf.if %pushes {
    %r:2 = sparse_tensor.push_back %size, %buffer, %value, %n
        : index, memref<?xf64>, f64, index
  }
  return
}

// -----

// CHECK-LABEL: @sort_too_many(
// CHECK: sparse_tensor.sort
func.func @sort_too_many(%keys: memref<8xindex>) {
  %c8 = arith.constant 8 : index
  %c100 = arith.constant 100 : index
  %m = memref.alloca() : memref<index>
  memref.store %c100, %m[] : memref<index>
  %n = memref.load %m[] : memref<index>
  %fits = arith.cmpi sle, %n, %c8 : index
  scf.if %fits {
    sparse_tensor.sort insertion_sort_stable %n, %keys
        {perm_map = affine_map<(i) -> (i)>} : memref<8xindex>
  }
  return
}

// -----

#sparse = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>

// CHECK-LABEL: @level_past_rank(
// CHECK: sparse_tensor.lvl
func.func @level_past_rank(%t: tensor<?xf32, #sparse>) -> index {
  %c1 = arith.constant 1 : index
  %m = memref.alloca() : memref<index>
  memref.store %c1, %m[] : memref<index>
  %level = memref.load %m[] : memref<index>
  %exists = arith.cmpi ult, %level, %c1 : index
  %r = scf.if %exists -> index {
    %size = sparse_tensor.lvl %t, %level : tensor<?xf32, #sparse>
    scf.yield %size : index
  } else {
    scf.yield %c1 : index
  }
  return %r : index
}
