// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

!tile = memref<32x64xf32>
!part = memref<?x64xf32, strided<[64, 1]>>

func.func private @may_exit()

// CHECK-LABEL: @promote(
// CHECK:       scf.if
// CHECK:       memref.copy %arg0
// CHECK-NEXT:  scf.for
// CHECK-NEXT:  linalg.exp
// CHECK-NEXT:  }
// CHECK-NEXT:  memref.copy {{.*}}, %arg0
func.func @promote(%x: !part {llvm.noalias}, %t: !tile {llvm.noalias}, %m: index, %n: index, %v: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %part = memref.subview %t[0, 0] [%m, 64] [1, 1] : !tile to !part
    memref.copy %x, %part : !part to !part
    linalg.exp ins(%t : !tile) outs(%t : !tile)
    memref.copy %part, %x : !part to !part
  }
  return
}

// CHECK-LABEL: @pad_only_if_partial(
// CHECK:       memref.copy %arg0
// CHECK-NEXT:  scf.for
// CHECK:       scf.if
// CHECK-NEXT:  memref.copy {{.*}}, %arg0
// CHECK-NEXT:  linalg.fill
// CHECK-NEXT:  memref.copy %arg0
// CHECK-NEXT:  }
// CHECK-NEXT:  linalg.exp
// CHECK-NEXT:  }
// CHECK-NEXT:  memref.copy {{.*}}, %arg0
func.func @pad_only_if_partial(%x: !part {llvm.noalias}, %t: !tile {llvm.noalias}, %m: index, %n: index, %v: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    linalg.fill ins(%v : f32) outs(%t : !tile)
    %part = memref.subview %t[0, 0] [%m, 64] [1, 1] : !tile to !part
    memref.copy %x, %part : !part to !part
    linalg.exp ins(%t : !tile) outs(%t : !tile)
    memref.copy %part, %x : !part to !part
  }
  return
}

// CHECK-LABEL: @keep_if_home_is_used(
// CHECK-NOT:   memref.copy
// CHECK:       scf.for
// CHECK-COUNT-2: memref.copy
func.func @keep_if_home_is_used(%x: !part {llvm.noalias}, %t: !tile {llvm.noalias}, %m: index, %n: index, %v: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %part = memref.subview %t[0, 0] [%m, 64] [1, 1] : !tile to !part
    memref.copy %x, %part : !part to !part
    linalg.exp ins(%t : !tile) outs(%t : !tile)
    memref.copy %part, %x : !part to !part
    memref.store %v, %x[%i, %i] : !part
  }
  return
}

// CHECK-LABEL: @keep_if_tile_changes_later(
// CHECK-NOT:   memref.copy
// CHECK:       scf.for
// CHECK-COUNT-2: memref.copy
func.func @keep_if_tile_changes_later(%x: !part {llvm.noalias}, %t: !tile {llvm.noalias}, %m: index, %n: index, %v: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %part = memref.subview %t[0, 0] [%m, 64] [1, 1] : !tile to !part
    memref.copy %x, %part : !part to !part
    linalg.exp ins(%t : !tile) outs(%t : !tile)
    memref.copy %part, %x : !part to !part
    linalg.exp ins(%t : !tile) outs(%t : !tile)
  }
  return
}

// CHECK-LABEL: @keep_if_tile_changes_first(
// CHECK-NOT:   memref.copy
// CHECK:       scf.for
// CHECK-COUNT-2: memref.copy
func.func @keep_if_tile_changes_first(%x: !part {llvm.noalias}, %t: !tile {llvm.noalias}, %m: index, %n: index, %v: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %part = memref.subview %t[0, 0] [%m, 64] [1, 1] : !tile to !part
    linalg.exp ins(%t : !tile) outs(%t : !tile)
    memref.copy %x, %part : !part to !part
    linalg.exp ins(%t : !tile) outs(%t : !tile)
    memref.copy %part, %x : !part to !part
  }
  return
}

// CHECK-LABEL: @keep_if_caller_may_look(
// CHECK-NOT:   memref.copy
// CHECK:       scf.for
// CHECK-COUNT-2: memref.copy
func.func @keep_if_caller_may_look(%x: !part {llvm.noalias}, %t: !tile {llvm.noalias}, %m: index, %n: index, %v: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %part = memref.subview %t[0, 0] [%m, 64] [1, 1] : !tile to !part
    memref.copy %x, %part : !part to !part
    linalg.exp ins(%t : !tile) outs(%t : !tile)
    memref.copy %part, %x : !part to !part
    func.call @may_exit() : () -> ()
  }
  return
}

// CHECK-LABEL: @keep_if_view_varies(
// CHECK-NOT:   memref.copy
// CHECK:       scf.for
// CHECK-COUNT-2: memref.copy
func.func @keep_if_view_varies(%x: !part {llvm.noalias}, %t: !tile {llvm.noalias}, %m: index, %n: index, %v: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %part = memref.subview %t[0, 0] [%i, 64] [1, 1] : !tile to !part
    memref.copy %x, %part : !part to !part
    linalg.exp ins(%t : !tile) outs(%t : !tile)
    memref.copy %part, %x : !part to !part
  }
  return
}
