// RUN: dse-opt %s --split-input-file --memssa-buffer-pipeline | FileCheck %s

func.func private @use(memref<8xf32>)

// CHECK-LABEL: @keep_buffer_of_each_thread
// CHECK-NEXT: affine.parallel
// CHECK-NEXT: memref.alloc
func.func @keep_buffer_of_each_thread() {
  affine.parallel (%i) = (0) to (8) {
    %t = memref.alloc() : memref<8xf32>
    func.call @use(%t) : (memref<8xf32>) -> ()
  }
  return
}

// -----

!m = memref<8x8xf32, strided<[?, ?], offset: ?>>
!transposed = memref<8x8xf32, strided<[1, 8]>>
func.func private @step(!m, memref<8x8xf32>)

// CHECK-LABEL: @keep_buffer_of_each_iteration
// CHECK-NOT: memref.alloc
// CHECK: scf.for
// CHECK-NEXT: memref.alloc
func.func @keep_buffer_of_each_iteration(%start: !m, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 iter_args(%old = %start) -> !m {
    %new = memref.alloc() : memref<8x8xf32>
    func.call @step(%old, %new) : (!m, memref<8x8xf32>) -> ()
    %t = memref.transpose %new (i, j) -> (j, i) : memref<8x8xf32> to !transposed
    %next = memref.cast %t : !transposed to !m
    scf.yield %next : !m
  }
  return
}

// -----

func.func private @use(memref<8xf32>)

// CHECK-LABEL: @keep_buffers_of_scf_threads
// CHECK-NEXT: scf.forall
// CHECK-NEXT: memref.alloc
func.func @keep_buffers_of_scf_threads() {
  scf.forall (%i) in (8) {
    %t = memref.alloc() : memref<8xf32>
    func.call @use(%t) : (memref<8xf32>) -> ()
  }
  return
}
