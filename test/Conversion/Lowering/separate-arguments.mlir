// RUN: dse-opt %s --memssa-prepare-lowering -o %t
// RUN: FileCheck %s --implicit-check-not=distinct_objects < %t
// RUN: dse-opt %t --memssa-prepare-lowering | diff - %t

!m = memref<f32>
memref.global "private" @global : !m = dense<1.0>

// CHECK-LABEL: func.func private @separate(
// CHECK-NEXT: %[[D:.*]]:2 = memref.distinct_objects %arg0, %arg1 :
// CHECK-NEXT: memref.load %[[D]]#0
// CHECK-NEXT: memref.store %{{.*}}, %[[D]]#1
// CHECK-NEXT: memref.store %{{.*}}, %arg2
func.func private @separate(%a: !m, %b: !m, %unknown: !m) {
  %v = memref.load %a[] : !m
  memref.store %v, %b[] : !m
  memref.store %v, %unknown[] : !m
  return
}

func.func private @keep_equal_once(%a: !m, %b: !m) {
  %v = memref.load %a[] : !m
  memref.store %v, %b[] : !m
  return
}

func.func @keep_public(%a: !m, %b: !m) {
  %v = memref.load %a[] : !m
  memref.store %v, %b[] : !m
  return
}

func.func private @keep_exported(%a: !m, %b: !m) attributes {llvm.emit_c_interface} {
  %v = memref.load %a[] : !m
  memref.store %v, %b[] : !m
  return
}

// Its arguments may be two elements of one buffer.
func.func private @keep_only_noalias(%a: !m, %b: !m) {
  %v = memref.load %a[] : !m
  memref.store %v, %b[] : !m
  return
}

func.func @caller(%x: !m {llvm.noalias}, %y: !m {llvm.noalias}, %unknown: !m) {
  %a = memref.alloc() : !m
  %b = memref.get_global @global : !m
  call @separate(%a, %b, %unknown) : (!m, !m, !m) -> ()
  call @keep_equal_once(%a, %b) : (!m, !m) -> ()
  call @keep_equal_once(%a, %a) : (!m, !m) -> ()
  call @keep_public(%a, %b) : (!m, !m) -> ()
  call @keep_exported(%a, %b) : (!m, !m) -> ()
  call @keep_only_noalias(%x, %y) : (!m, !m) -> ()
  return
}
