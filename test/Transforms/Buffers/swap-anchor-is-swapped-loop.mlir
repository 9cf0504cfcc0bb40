// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// The temporary of the outer swap is first written in the loop of the inner one,
// which must therefore last until both are done.

// CHECK-LABEL: @nested(
// CHECK-COUNT-2: -> (i1, i1)
// CHECK:       return
!g = memref<32xf32>
!t = memref<30xf32>
!l = memref<30xf32, strided<[1]>>
!c = memref<30xf32, strided<[1], offset: 1>>
!r = memref<30xf32, strided<[1], offset: 2>>
func.func @nested(%in: !g, %n: index) -> !g {
  %u = memref.alloc() : !g
  %t = memref.alloc() : !t
  %s = memref.alloc() : !t
  linalg.exp ins(%in : !g) outs(%u : !g)
  %tv = memref.subview %t[0] [30] [1] : !t to !l
  %uc = memref.subview %u[1] [30] [1] : !g to !c
  affine.for %i = 0 to %n {
    %v = memref.alloc() : !g
    linalg.exp ins(%u : !g) outs(%v : !g)
    %vl = memref.subview %v[0] [30] [1] : !g to !l
    %vc = memref.subview %v[1] [30] [1] : !g to !c
    %vr = memref.subview %v[2] [30] [1] : !g to !r
    affine.for %j = 0 to 30 {
      linalg.add ins(%vl, %vr : !l, !r) outs(%s : !t)
      memref.copy %s, %vc : !t to !c
      %e = affine.load %v[%j] : !g
      %f = affine.load %u[%j] : !g
      %h = arith.addf %e, %f : f32
      affine.store %h, %tv[%j] : !l
    }
    memref.copy %t, %uc : !t to !c
  }
  return %u : !g
}
