// RUN: dse-opt %s --memssa-opt | FileCheck %s

// No buffer is newly held while other memory is allocated.

// CHECK-LABEL: func.func @f
// CHECK-NOT: memref.alloc()
// CHECK: call @use
// CHECK-LABEL: func.func @swap
// CHECK: scf.for
// CHECK: memref.dealloc {{.*}}1000x1000
// CHECK: call @use
// CHECK-LABEL: func.func @copy
// CHECK: scf.for
// CHECK: memref.dealloc {{.*}}1000x1000
// CHECK: call @use
func.func private @use(memref<?xi32> {memfx.memref = #memfx.access<reads(view), writes(view)>}) attributes {memfx.effects = #memfx.effects<observable>}
func.func @f(%x: i32, %y: i32, %n: index, %c: i1) -> memref<1000000xi32> {
  %r = scf.if %c -> memref<1000000xi32> {
    %big = memref.alloc(%n) : memref<?xi32>
    func.call @use(%big) : (memref<?xi32>) -> ()
    memref.dealloc %big : memref<?xi32>
    %t = memref.alloc() : memref<1000000xi32>
    linalg.fill ins(%x : i32) outs(%t : memref<1000000xi32>)
    scf.yield %t : memref<1000000xi32>
  } else {
    %u = memref.alloc() : memref<1000000xi32>
    linalg.fill ins(%y : i32) outs(%u : memref<1000000xi32>)
    scf.yield %u : memref<1000000xi32>
  }
  return %r : memref<1000000xi32>
}
func.func @swap(%x: i32, %n: index) -> memref<1000x1000xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<1000x1000xi32>
  linalg.fill ins(%x : i32) outs(%a : memref<1000x1000xi32>)
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%old = %a) -> memref<1000x1000xi32> {
    %t = memref.alloc() : memref<1000x1000xi32>
    linalg.transpose ins(%old : memref<1000x1000xi32>) outs(%t : memref<1000x1000xi32>) permutation = [1, 0]
    memref.dealloc %old : memref<1000x1000xi32>
    %big = memref.alloc(%n) : memref<?xi32>
    func.call @use(%big) : (memref<?xi32>) -> ()
    memref.dealloc %big : memref<?xi32>
    scf.yield %t : memref<1000x1000xi32>
  }
  return %r : memref<1000x1000xi32>
}
func.func @copy(%x: i32, %n: index) -> memref<1000x1000xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<1000x1000xi32>
  linalg.fill ins(%x : i32) outs(%a : memref<1000x1000xi32>)
  scf.for unsigned %k = %c0 to %n step %c1 {
    %t = memref.alloc() : memref<1000x1000xi32>
    linalg.transpose ins(%a : memref<1000x1000xi32>) outs(%t : memref<1000x1000xi32>) permutation = [1, 0]
    memref.copy %t, %a : memref<1000x1000xi32> to memref<1000x1000xi32>
    memref.dealloc %t : memref<1000x1000xi32>
    %big = memref.alloc(%n) : memref<?xi32>
    func.call @use(%big) : (memref<?xi32>) -> ()
    memref.dealloc %big : memref<?xi32>
  }
  return %a : memref<1000x1000xi32>
}
