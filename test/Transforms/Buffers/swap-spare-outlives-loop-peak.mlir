// RUN: dse-opt %s --memssa-opt --buffer-deallocation-pipeline | FileCheck %s

// Deallocation frees the spare at the end of its block, so it must not be made
// where other memory is allocated after the loop.

// CHECK: memref.dealloc {{.*}}1000x1000
// CHECK: call @use
!m = memref<1000x1000xi32>
func.func private @use(memref<?xi32> {memfx.memref = #memfx.access<reads(view), writes(view)>}) attributes {memfx.effects = #memfx.effects<observable>}
func.func @f(%in: !m, %out: !m, %n: index, %size: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : !m
  linalg.add ins(%in, %in : !m, !m) outs(%a : !m)
  scf.for %k = %c0 to %n step %c1 {
    %t = memref.alloc() : !m
    linalg.transpose ins(%a : !m) outs(%t : !m) permutation = [1, 0]
    memref.copy %t, %a : !m to !m
  }
  %big = memref.alloc(%size) : memref<?xi32>
  func.call @use(%big) : (memref<?xi32>) -> ()
  linalg.add ins(%a, %in : !m, !m) outs(%out : !m)
  return
}
