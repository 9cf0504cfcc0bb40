// RUN: dse-opt %s --inline | FileCheck %s

func.func private @set(%p: !memfx.ptr, %x: i32) {
  memfx.store %x, %p : i32
  return
}

func.func private @apart() attributes {no_inline} {
  return
}

// CHECK-LABEL: @caller
// CHECK-NEXT: memfx.store %arg1, %arg0
// CHECK-NEXT: memfx.store %arg1, %arg0
// CHECK-NEXT: memfx.call @set(%arg0, %arg1) {memfx.keep}
// CHECK-NEXT: memfx.call @apart()
func.func @caller(%p: !memfx.ptr, %x: i32) {
  func.call @set(%p, %x) : (!memfx.ptr, i32) -> ()
  memfx.call @set(%p, %x) : (!memfx.ptr, i32) -> ()
  memfx.call @set(%p, %x) {memfx.keep} : (!memfx.ptr, i32) -> ()
  memfx.call @apart() : () -> ()
  return
}
