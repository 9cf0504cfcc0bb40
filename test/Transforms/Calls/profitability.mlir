// RUN: dse-opt %s --memssa-buffer-reuse -o %t
// RUN: dse-opt %s --memssa-opt --remarks-filter-missed=memssa 2> %t.why | diff - %t
// RUN: FileCheck %s < %t.why

!m = memref<64x4xf32>
!s = memref<64x4xf32, strided<[8, 1]>>
!any = memref<64x4xf32, strided<[?, 1]>>

// CHECK: DynamicStrides
func.func private @short_rows(%x: !m, %y: !m) {
  linalg.exp ins(%x : !m) outs(%y : !m)
  return
}
func.func @two_layouts(%x: !m, %p: !m, %q: !s {llvm.noalias}) {
  call @short_rows(%x, %p) : (!m, !m) -> ()
  %t = memref.alloc() : !m
  call @short_rows(%x, %t) : (!m, !m) -> ()
  memref.copy %t, %q : !m to !s
  return
}

// CHECK: EarlierAllocation
func.func private @late(%x: !m, %i: index) -> !m {
  %t = memref.alloc() : memref<4x64xf32>
  linalg.transpose ins(%x : !m) outs(%t : memref<4x64xf32>) permutation = [1, 0]
  %v = memref.load %t[%i, %i] : memref<4x64xf32>
  memref.dealloc %t : memref<4x64xf32>
  %y = memref.alloc() : !m
  linalg.fill ins(%v : f32) outs(%y : !m)
  return %y : !m
}
func.func @gains(%x: !m, %i: index, %out: !m {llvm.noalias}) {
  %t = call @late(%x, %i) : (!m, index) -> !m
  memref.copy %t, %out : !m to !m
  return
}
func.func @gains_nothing(%x: !m, %i: index) -> !m {
  %t = call @late(%x, %i) : (!m, index) -> !m
  return %t : !m
}

// CHECK: PackedCopy
func.func private @reader(%x: !any, %y: !m) {
  linalg.exp ins(%x : !any) outs(%y : !m)
  return
}
func.func @packs(%x: !s, %out: !m {llvm.noalias}) {
  %t = memref.alloc() : !m
  memref.copy %x, %t : !s to !m
  %c = memref.cast %t : !m to !any
  call @reader(%c, %out) : (!any, !m) -> ()
  return
}
