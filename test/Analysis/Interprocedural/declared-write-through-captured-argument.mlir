// An access through a loaded pointer is to other memory, so the declaration of
// @set is true: `captured` with `writes_other`, and no write through %p. The body
// shows that %p is written and not captured. Taking the tighter half of each
// leaves a call that cannot reach the caller's local. @main returns 7.

// RUN: dse-opt %s --memssa-forward | FileCheck %s
// RUN: dse-opt %s --memssa-opt | FileCheck %s

// CHECK-LABEL: func.func @main
// CHECK: call @set
// CHECK-NEXT: %[[V:.*]] = memfx.load
// CHECK-NEXT: return %[[V]]

func.func private @set(%p: !memfx.ptr {memfx.pointer = #memfx.access<captured>}, %b: i1) attributes {memfx.effects = #memfx.effects<writes_other>} {
  %slot = memfx.alloca 8
  memfx.store %p, %slot : !memfx.ptr
  %q = memfx.load %slot : !memfx.ptr
  %c = arith.constant 7 : i32
  scf.if %b { memfx.store %c, %q : i32 }
  return
}
func.func @main() -> i32 {
  %a = memfx.alloca 4
  %c = arith.constant 1 : i32
  %t = arith.constant true
  memfx.store %c, %a : i32
  call @set(%a, %t) : (!memfx.ptr, i1) -> ()
  %v = memfx.load %a : i32
  return %v : i32
}
