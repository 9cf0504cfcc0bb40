// RUN: dse-opt %s --buffer-deallocation-pipeline --canonicalize --memssa-opt --canonicalize | FileCheck %s

// Upstream's deallocation has added flags, comparisons of addresses and clones.

!vec = memref<64xf32>
!mat = memref<8x8xf32>

// CHECK-LABEL: @returned(
// CHECK:       %[[A:.*]] = memref.alloc
// CHECK-NOT:   {{alloc\(|iter_args|pointer|call }}
// CHECK:       return %[[A]] :
func.func @returned(%in: !vec, %n: index) -> !vec {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = memref.alloc() : !vec
  linalg.exp ins(%in : !vec) outs(%first : !vec)
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%old = %first) -> !vec {
    %new = memref.alloc() : !vec
    linalg.mul ins(%old, %old : !vec, !vec) outs(%new : !vec)
    scf.yield %new : !vec
  }
  return %last : !vec
}

// CHECK-LABEL: @branch(
// CHECK:       %[[A:.*]] = memref.alloc
// CHECK-NOT:   {{alloc\(|pointer|call |dealloc}}
// CHECK:       memref.load %[[A]]
// CHECK-NEXT:  memref.dealloc %[[A]]
// CHECK-NEXT:  return
func.func @branch(%in: !vec, %c: i1, %i: index) -> f32 {
  %first = memref.alloc() : !vec
  linalg.exp ins(%in : !vec) outs(%first : !vec)
  %last = scf.if %c -> !vec {
    %new = memref.alloc() : !vec
    linalg.mul ins(%first, %first : !vec, !vec) outs(%new : !vec)
    scf.yield %new : !vec
  } else {
    scf.yield %first : !vec
  }
  %x = memref.load %last[%i] : !vec
  return %x : f32
}

// CHECK-LABEL: @swap(
// CHECK-COUNT-2: memref.alloc()
// CHECK-NOT:   {{alloc\(|pointer|call |dealloc}}
// CHECK:       linalg.transpose
// CHECK-NOT:   {{alloc\(|pointer|call |dealloc}}
// CHECK:       memref.dealloc
// CHECK-NEXT:  return
func.func @swap(%in: !mat, %n: index) -> !mat {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = memref.alloc() : !mat
  linalg.exp ins(%in : !mat) outs(%first : !mat)
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%old = %first) -> !mat {
    %new = memref.alloc() : !mat
    linalg.transpose ins(%old : !mat) outs(%new : !mat) permutation = [1, 0]
    scf.yield %new : !mat
  }
  return %last : !mat
}

// CHECK-LABEL: @until(
// CHECK:       %[[A:.*]] = memref.alloc
// CHECK-NOT:   {{alloc\(|pointer|call |dealloc}}
// CHECK:       return %[[A]] :
func.func @until(%in: !vec, %limit: f32, %i: index) -> !vec {
  %first = memref.alloc() : !vec
  linalg.exp ins(%in : !vec) outs(%first : !vec)
  %last = scf.while (%old = %first) : (!vec) -> !vec {
    %x = memref.load %old[%i] : !vec
    %again = arith.cmpf olt, %x, %limit : f32
    scf.condition(%again) %old : !vec
  } do {
  ^body(%old: !vec):
    %new = memref.alloc() : !vec
    linalg.mul ins(%old, %old : !vec, !vec) outs(%new : !vec)
    scf.yield %new : !vec
  }
  return %last : !vec
}

// CHECK-LABEL: @sized_by_the_last(
// CHECK:       %[[A:.*]] = memref.alloc
// CHECK-NOT:   {{alloc\(|pointer|call |dealloc}}
// CHECK:       return %[[A]] :
func.func @sized_by_the_last(%in: memref<?xf32>, %n: index) -> memref<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = memref.dim %in, %c0 : memref<?xf32>
  %first = memref.alloc(%size) : memref<?xf32>
  linalg.exp ins(%in : memref<?xf32>) outs(%first : memref<?xf32>)
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%old = %first) -> memref<?xf32> {
    %same = memref.dim %old, %c0 : memref<?xf32>
    %new = memref.alloc(%same) : memref<?xf32>
    linalg.exp ins(%old : memref<?xf32>) outs(%new : memref<?xf32>)
    scf.yield %new : memref<?xf32>
  }
  return %last : memref<?xf32>
}
