// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// A nest that only copies a whole local to or from adjacent elements is a copy.

// CHECK-LABEL: @nest_into_rows(
// CHECK: %[[ROWS:.*]] = memref.reinterpret_cast %arg0 to offset: [8], sizes: [2, 4]
// CHECK: memref.store %arg1, %[[ROWS]]
// CHECK-NOT: scf.for
// CHECK-NOT: memref.copy
func.func @nest_into_rows(%out: memref<6x4xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %t = memref.alloca() : memref<2x4xi32>
  memref.store %x, %t[%c1, %c2] : memref<2x4xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    %row = arith.addi %i, %c2 : index
    scf.for %j = %c0 to %c4 step %c1 {
      %v = memref.load %t[%i, %j] : memref<2x4xi32>
      memref.store %v, %out[%row, %j] : memref<6x4xi32>
    }
  }
  return
}

// CHECK-LABEL: @copy_in(
// CHECK-NOT: affine.for
// CHECK: %[[PART:.*]] = memref.reinterpret_cast %arg0 to offset: [3], sizes: [4]
// CHECK-NEXT: memref.load %[[PART]]
func.func @copy_in(%in: memref<16xi32>, %out: memref<i32>, %k: index) {
  %t = memref.alloca() : memref<4xi32>
  affine.for %i = 3 to 7 {
    %v = affine.load %in[%i] : memref<16xi32>
    affine.store %v, %t[%i - 3] : memref<4xi32>
  }
  %r = memref.load %t[%k] : memref<4xi32>
  memref.store %r, %out[] : memref<i32>
  return
}

// CHECK-LABEL: @keep_part(
// CHECK-NOT: memref.copy
// CHECK: memref.alloca
// CHECK-NOT: memref.copy
// CHECK: affine.store
// CHECK-NOT: memref.copy
func.func @keep_part(%out: memref<16xi32>, %x: i32, %k: index) {
  %t = memref.alloca() : memref<4xi32>
  memref.store %x, %t[%k] : memref<4xi32>
  affine.for %i = 0 to 3 {
    %v = affine.load %t[%i] : memref<4xi32>
    affine.store %v, %out[%i] : memref<16xi32>
  }
  return
}

// CHECK-LABEL: @keep_step(
// CHECK-NOT: memref.copy
// CHECK: memref.alloca
// CHECK-NOT: memref.copy
// CHECK: affine.store
// CHECK-NOT: memref.copy
func.func @keep_step(%out: memref<16xi32>, %x: i32, %k: index) {
  %t = memref.alloca() : memref<4xi32>
  memref.store %x, %t[%k] : memref<4xi32>
  affine.for %i = 0 to 4 step 2 {
    %v = affine.load %t[%i] : memref<4xi32>
    affine.store %v, %out[%i] : memref<16xi32>
  }
  return
}

// CHECK-LABEL: @keep_unknown_count(
// CHECK-NOT: memref.copy
// CHECK: memref.alloca
// CHECK-NOT: memref.copy
// CHECK: affine.store
// CHECK-NOT: memref.copy
func.func @keep_unknown_count(%out: memref<16xi32>, %x: i32, %k: index) {
  %t = memref.alloca() : memref<4xi32>
  memref.store %x, %t[%k] : memref<4xi32>
  affine.for %i = 0 to %k {
    %v = affine.load %t[%i] : memref<4xi32>
    affine.store %v, %out[%i] : memref<16xi32>
  }
  return
}

// CHECK-LABEL: @keep_reversed(
// CHECK-NOT: memref.copy
// CHECK: memref.alloca
// CHECK-NOT: memref.copy
// CHECK: affine.store
// CHECK-NOT: memref.copy
func.func @keep_reversed(%out: memref<16xi32>, %x: i32, %k: index) {
  %t = memref.alloca() : memref<4xi32>
  memref.store %x, %t[%k] : memref<4xi32>
  affine.for %i = 0 to 4 {
    %v = affine.load %t[%i] : memref<4xi32>
    affine.store %v, %out[3 - %i] : memref<16xi32>
  }
  return
}

// CHECK-LABEL: @keep_one_element(
// CHECK-NOT: memref.copy
// CHECK: memref.alloca
// CHECK-NOT: memref.copy
// CHECK: affine.store
// CHECK-NOT: memref.copy
func.func @keep_one_element(%out: memref<16xi32>, %x: i32, %k: index) {
  %t = memref.alloca() : memref<4xi32>
  memref.store %x, %t[%k] : memref<4xi32>
  affine.for %i = 0 to 4 {
    %v = affine.load %t[%i] : memref<4xi32>
    affine.store %v, %out[0] : memref<16xi32>
  }
  return
}

// A copy of these would call memrefCopy.
// CHECK-LABEL: @keep_column(
// CHECK-NOT: memref.copy
// CHECK: memref.alloca
// CHECK-NOT: memref.copy
// CHECK: affine.store
// CHECK-NOT: memref.copy
func.func @keep_column(%out: memref<4x4xi32>, %x: i32, %k: index) {
  %t = memref.alloca() : memref<4xi32>
  memref.store %x, %t[%k] : memref<4xi32>
  affine.for %i = 0 to 4 {
    %v = affine.load %t[%i] : memref<4xi32>
    affine.store %v, %out[%i, 1] : memref<4x4xi32>
  }
  return
}

// CHECK-LABEL: @keep_strided(
// CHECK-NOT: memref.copy
// CHECK: memref.alloca
// CHECK-NOT: memref.copy
// CHECK: affine.store
// CHECK-NOT: memref.copy
func.func @keep_strided(%out: memref<4xi32, strided<[2]>>, %x: i32, %k: index) {
  %t = memref.alloca() : memref<4xi32>
  memref.store %x, %t[%k] : memref<4xi32>
  affine.for %i = 0 to 4 {
    %v = affine.load %t[%i] : memref<4xi32>
    affine.store %v, %out[%i] : memref<4xi32, strided<[2]>>
  }
  return
}

// CHECK-LABEL: @keep_parallel(
// CHECK-NOT: memref.copy
// CHECK: memref.alloca
// CHECK-NOT: memref.copy
// CHECK: affine.store
// CHECK-NOT: memref.copy
func.func @keep_parallel(%out: memref<16xi32>, %x: i32, %k: index) {
  %t = memref.alloca() : memref<4xi32>
  memref.store %x, %t[%k] : memref<4xi32>
  affine.parallel (%i) = (0) to (4) {
    %v = affine.load %t[%i] : memref<4xi32>
    affine.store %v, %out[%i] : memref<16xi32>
  }
  return
}

// CHECK-LABEL: @keep_other_access(
// CHECK-NOT: memref.copy
// CHECK: memref.alloca
// CHECK-NOT: memref.copy
// CHECK: affine.store
// CHECK-NOT: memref.copy
func.func @keep_other_access(%out: memref<16xi32>, %x: i32, %k: index) {
  %t = memref.alloca() : memref<4xi32>
  memref.store %x, %t[%k] : memref<4xi32>
  affine.for %i = 0 to 4 {
    %v = affine.load %t[%i] : memref<4xi32>
    affine.store %v, %out[%i] : memref<16xi32>
    affine.store %x, %out[%i + 1] : memref<16xi32>
  }
  return
}

// CHECK-LABEL: @keep_padded_elements(
// CHECK-NOT: memref.copy
// CHECK: memref.alloca
// CHECK-NOT: memref.copy
// CHECK: affine.store
// CHECK-NOT: memref.copy
func.func @keep_padded_elements(%out: memref<16xi24>, %x: i24, %k: index) {
  %t = memref.alloca() : memref<4xi24>
  memref.store %x, %t[%k] : memref<4xi24>
  affine.for %i = 0 to 4 {
    %v = affine.load %t[%i] : memref<4xi24>
    affine.store %v, %out[%i] : memref<16xi24>
  }
  return
}

// CHECK-LABEL: @keep_memory_space(
// CHECK-NOT: memref.copy
// CHECK: memref.alloca
// CHECK-NOT: memref.copy
// CHECK: affine.store
// CHECK-NOT: memref.copy
func.func @keep_memory_space(%out: memref<16xi32, 1>, %x: i32, %k: index) {
  %t = memref.alloca() : memref<4xi32>
  memref.store %x, %t[%k] : memref<4xi32>
  affine.for %i = 0 to 4 {
    %v = affine.load %t[%i] : memref<4xi32>
    affine.store %v, %out[%i] : memref<16xi32, 1>
  }
  return
}

// CHECK-LABEL: @keep_transposed(
// CHECK-NOT: memref.copy
// CHECK: memref.alloca
// CHECK-NOT: memref.copy
// CHECK: affine.store
// CHECK-NOT: memref.copy
func.func @keep_transposed(%out: memref<2x2xi32>, %x: i32, %k: index) {
  %t = memref.alloca() : memref<2x2xi32>
  memref.store %x, %t[%k, %k] : memref<2x2xi32>
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 2 {
      %v = affine.load %t[%i, %j] : memref<2x2xi32>
      affine.store %v, %out[%j, %i] : memref<2x2xi32>
    }
  }
  return
}

// CHECK-LABEL: @keep_overlap(
// CHECK-NOT: memref.copy
// CHECK: affine.store
func.func @keep_overlap(%a: memref<4xi32>, %b: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %v = affine.load %a[%i] : memref<4xi32>
    affine.store %v, %b[%i] : memref<4xi32>
  }
  return
}

// The loop is a memcpy from %t. From %in it would be a second memrefCopy.
// CHECK-LABEL: @keep_memcpy(
// CHECK: memref.copy %arg0, %[[T:.*]] :
// CHECK-NEXT: memref.copy %[[T]], %arg1
func.func @keep_memcpy(%in: memref<4xi32, strided<[2]>> {memfx.noalias}, %out: memref<4xi32>, %other: memref<4xi32>, %x: i32, %k: index) -> i32 {
  %t = memref.alloca() : memref<4xi32>
  memref.copy %in, %t : memref<4xi32, strided<[2]>> to memref<4xi32>
  affine.for %i = 0 to 4 {
    %v = affine.load %t[%i] : memref<4xi32>
    affine.store %v, %out[%i] : memref<4xi32>
  }
  memref.store %x, %in[%k] : memref<4xi32, strided<[2]>>
  memref.store %x, %other[%k] : memref<4xi32>
  %old = memref.load %t[%k] : memref<4xi32>
  return %old : i32
}
