// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// A grid may be freed before a loop that then does not run. Nothing may copy
// or free it ahead of that loop.

!g = memref<32xf32>
!t = memref<30xf32>
!l = memref<30xf32, strided<[1]>>
!c = memref<30xf32, strided<[1], offset: 1>>
!r = memref<30xf32, strided<[1], offset: 2>>
func.func private @make(!t {memfx.memref = #memfx.access<writes(view)>})
  attributes {memfx.effects = #memfx.effects<>}

// CHECK-LABEL: @padded(
// CHECK:       else
// CHECK-NEXT:  memref.dealloc
// CHECK-NOT:   memref.{{copy|dealloc}}
// CHECK:       scf.for
func.func @padded(%n: index, %v: f32, %out: !t) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %u = memref.alloc() : !t
  %p = memref.alloc() : !g
  func.call @make(%u) : (!t) -> ()
  %l = memref.subview %p[0] [30] [1] : !g to !l
  %c = memref.subview %p[1] [30] [1] : !g to !c
  %r = memref.subview %p[2] [30] [1] : !g to !r
  %runs = arith.cmpi sgt, %n, %c0 : index
  scf.if %runs {
  } else {
    memref.dealloc %u : !t
  }
  scf.for %i = %c0 to %n step %c1 {
    linalg.fill ins(%v : f32) outs(%p : !g)
    memref.copy %u, %c : !t to !c
    linalg.add ins(%l, %r : !l, !r) outs(%u : !t)
  }
  memref.dealloc %p : !g
  scf.if %runs {
    linalg.exp ins(%u : !t) outs(%out : !t)
    memref.dealloc %u : !t
  }
  return
}

// CHECK-LABEL: @halo(
// CHECK:       else
// CHECK-NEXT:  memref.dealloc
// CHECK-NOT:   memref.copy
// CHECK:       scf.for
func.func @halo(%x: !g, %n: index, %out: !g) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = memref.alloc() : !t
  %u = memref.alloc() : !g
  linalg.exp ins(%x : !g) outs(%u : !g)
  %l = memref.subview %u[0] [30] [1] : !g to !l
  %c = memref.subview %u[1] [30] [1] : !g to !c
  %r = memref.subview %u[2] [30] [1] : !g to !r
  %runs = arith.cmpi sgt, %n, %c0 : index
  scf.if %runs {
  } else {
    memref.dealloc %u : !g
  }
  scf.for %i = %c0 to %n step %c1 {
    linalg.add ins(%l, %r : !l, !r) outs(%t : !t)
    memref.copy %t, %c : !t to !c
  }
  memref.dealloc %t : !t
  scf.if %runs {
    linalg.exp ins(%u : !g) outs(%out : !g)
    memref.dealloc %u : !g
  }
  return
}
