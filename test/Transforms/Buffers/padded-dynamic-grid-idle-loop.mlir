// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// Only a copy that runs shows that its sides have the same size. If the loop
// does not run, the grid may be larger than the padded buffer.

// CHECK-LABEL: @dyn(
// CHECK:       %[[U:.*]] = memref.alloc(%{{.*}})
// CHECK:       linalg.exp {{.*}} outs(%[[U]] :
// CHECK-NOT:   memref.copy
// CHECK:       scf.for
!g = memref<32xf32>
!t = memref<30xf32>
!l = memref<30xf32, strided<[1]>>
!c = memref<30xf32, strided<[1], offset: 1>>
!r = memref<30xf32, strided<[1], offset: 2>>
!d = memref<?xf32>
func.func @dyn(%x: !d, %m: index, %n: index, %v: f32) -> !d {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %u = memref.alloc(%m) : !d
  %p = memref.alloc() : !g
  linalg.exp ins(%x : !d) outs(%u : !d)
  %l = memref.subview %p[0] [30] [1] : !g to !l
  %c = memref.subview %p[1] [30] [1] : !g to !c
  %r = memref.subview %p[2] [30] [1] : !g to !r
  scf.for %i = %c0 to %n step %c1 {
    linalg.fill ins(%v : f32) outs(%p : !g)
    memref.copy %u, %c : !d to !c
    linalg.add ins(%l, %r : !l, !r) outs(%u : !d)
  }
  memref.dealloc %p : !g
  return %u : !d
}
