// RUN: dse-opt %s --mem2reg | FileCheck %s

// CHECK-LABEL: @promote
// CHECK-NOT: memfx
// CHECK: %[[ZERO:.*]] = arith.constant 0 : i32
// CHECK: cf.cond_br %arg1, ^bb1, ^bb2(%[[ZERO]] : i32)
// CHECK: cf.br ^bb2(%arg0 : i32)
// CHECK-NOT: memfx
func.func @promote(%x: i32, %c: i1) -> i32 {
  %slot = memfx.alloca zeroed 4
  cf.cond_br %c, ^set, ^exit
^set:
  memfx.store %x, %slot : i32
  cf.br ^exit
^exit:
  %y = memfx.load %slot : i32
  return %y : i32
}

// CHECK-LABEL: @promote_pointer
// CHECK-NEXT: memfx.null
// CHECK-NEXT: return
func.func @promote_pointer() -> !memfx.ptr {
  %slot = memfx.alloca zeroed 8
  %p = memfx.load %slot : !memfx.ptr
  return %p : !memfx.ptr
}

// CHECK-LABEL: @keep_slots
// CHECK-COUNT-5: memfx.store
func.func @keep_slots(%x: i32) -> f32 {
  %volatile = memfx.alloca 4
  memfx.store volatile %x, %volatile : i32
  %atomic = memfx.alloca 4
  memfx.store atomic release %x, %atomic align 4 : i32
  %pinned = memfx.alloca 4
  memfx.store %x, %pinned {memfx.keep} : i32
  %own_address = memfx.alloca 8
  memfx.store %own_address, %own_address : !memfx.ptr
  %two_types = memfx.alloca 4
  memfx.store %x, %two_types : i32
  %y = memfx.load %two_types : f32
  return %y : f32
}
