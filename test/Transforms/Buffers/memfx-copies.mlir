// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// CHECK-LABEL: @through_temporary
// CHECK-NEXT: memfx.copy %arg0 to %arg1, 16
// CHECK-NEXT: return
func.func @through_temporary(%a: !memfx.ptr, %b: !memfx.ptr) {
  %t = memfx.alloca 16
  memfx.copy disjoint %a to %t, 16
  memfx.copy disjoint %t to %b, 16
  return
}

// CHECK-LABEL: @variable_byte
// CHECK-NEXT: memfx.fill %arg1{{.*}}%arg0, 4
// CHECK-NEXT: return
func.func @variable_byte(%p: !memfx.ptr, %x: i8) {
  %p1 = memfx.offset %p, 1
  %p2 = memfx.offset %p, 2
  %p3 = memfx.offset %p, 3
  memfx.store %x, %p2 : i8
  memfx.store %x, %p : i8
  memfx.store %x, %p3 : i8
  memfx.store %x, %p1 : i8
  return
}
