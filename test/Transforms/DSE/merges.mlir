// RUN: %check-dse %s

// Pointers that come from a select, a block argument or a region's result.

memref.global @global : memref<i32> = uninitialized
func.func private @opaque()
func.func private @publish(memref<i32>)
func.func private @fetch() -> memref<i32>

func.func @keep_read_through_select(%c: i1, %x: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  %u = memref.alloca() : memref<i32>
  %other = memref.alloca() : memref<i32>
  memref.store %x, %t[] {expect.live} : memref<i32>
  memref.store %x, %u[] {expect.live} : memref<i32>
  memref.store %x, %other[] {expect.dead} : memref<i32>
  %m = arith.select %c, %t, %u : memref<i32>
  %v = memref.load %m[] : memref<i32>
  return %v : i32
}

func.func @keep_store_through_select_of_locals(%c: i1, %x: i32, %y: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  %u = memref.alloca() : memref<i32>
  %m = arith.select %c, %t, %u : memref<i32>
  memref.store %x, %m[] {expect.live} : memref<i32>
  %v = memref.load %u[] : memref<i32>
  memref.store %y, %m[] {expect.dead} : memref<i32>
  return %v : i32
}

func.func @keep_when_select_overwrites(%c: i1, %x: i32, %y: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  %u = memref.alloca() : memref<i32>
  %m = arith.select %c, %t, %u : memref<i32>
  memref.store %x, %t[] {expect.live} : memref<i32>
  memref.store %y, %m[] : memref<i32>
  %v = memref.load %t[] : memref<i32>
  return %v : i32
}

func.func @remove_if_both_operands_are_overwritten(%a: memref<2xi32>, %b: memref<2xi32>, %c: i1, %x: i32, %y: i32) {
  %m = arith.select %c, %a, %b : memref<2xi32>
  affine.store %x, %m[0] {expect.live} : memref<2xi32>
  affine.store %x, %m[1] {expect.dead} : memref<2xi32>
  affine.store %y, %a[0] : memref<2xi32>
  affine.store %y, %a[1] : memref<2xi32>
  affine.store %y, %b[1] : memref<2xi32>
  return
}

func.func @remove_if_all_members_are_overwritten(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  %t = memref.alloca() : memref<i32>
  %u = memref.alloca() : memref<i32>
  cf.cond_br %c, ^join(%t : memref<i32>), ^join(%u : memref<i32>)
^join(%m: memref<i32>):
  memref.store %x, %m[] {expect.dead} : memref<i32>
  memref.store %y, %t[] : memref<i32>
  memref.store %y, %u[] : memref<i32>
  %v = memref.load %t[] : memref<i32>
  %w = memref.load %u[] : memref<i32>
  return %v, %w : i32, i32
}

func.func @keep_if_one_member_is_overwritten(%c: i1, %x: i32, %y: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  %u = memref.alloca() : memref<i32>
  cf.cond_br %c, ^join(%t : memref<i32>), ^join(%u : memref<i32>)
^join(%m: memref<i32>):
  memref.store %x, %m[] {expect.live} : memref<i32>
  memref.store %y, %t[] : memref<i32>
  %v = memref.load %m[] : memref<i32>
  return %v : i32
}

func.func @keep_if_merge_may_be_argument(%a: memref<i32>, %c: i1, %x: i32) {
  %t = memref.alloca() : memref<i32>
  cf.cond_br %c, ^join(%t : memref<i32>), ^join(%a : memref<i32>)
^join(%m: memref<i32>):
  memref.store %x, %m[] {expect.live} : memref<i32>
  return
}

func.func @keep_if_merge_may_be_noalias_argument(%a: memref<i32> {llvm.noalias}, %c: i1, %x: i32) {
  %t = memref.alloca() : memref<i32>
  cf.cond_br %c, ^join(%t : memref<i32>), ^join(%a : memref<i32>)
^join(%m: memref<i32>):
  memref.store %x, %m[] {expect.live} : memref<i32>
  return
}

func.func @keep_if_merge_may_be_global(%c: i1, %x: i32) {
  %t = memref.alloca() : memref<i32>
  %g = memref.get_global @global : memref<i32>
  cf.cond_br %c, ^join(%t : memref<i32>), ^join(%g : memref<i32>)
^join(%m: memref<i32>):
  memref.store %x, %m[] {expect.live} : memref<i32>
  return
}

func.func @keep_if_merge_may_be_unknown(%c: i1, %x: i32) {
  %t = memref.alloca() : memref<i32>
  %u = call @fetch() : () -> memref<i32>
  %m = scf.if %c -> memref<i32> {
    scf.yield %t : memref<i32>
  } else {
    scf.yield %u : memref<i32>
  }
  memref.store %x, %m[] {expect.live} : memref<i32>
  return
}

func.func @keep_read_of_local_that_merges_with_argument(%a: memref<i32>, %c: i1, %x: i32, %y: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  cf.cond_br %c, ^join(%t : memref<i32>), ^join(%a : memref<i32>)
^join(%m: memref<i32>):
  memref.store %x, %m[] {expect.live} : memref<i32>
  %v = memref.load %t[] : memref<i32>
  memref.store %y, %m[] : memref<i32>
  return %v : i32
}

func.func @keep_read_of_local_that_merges_with_global(%c: i1, %x: i32, %y: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  %g = memref.get_global @global : memref<i32>
  cf.cond_br %c, ^join(%t : memref<i32>), ^join(%g : memref<i32>)
^join(%m: memref<i32>):
  memref.store %x, %m[] {expect.live} : memref<i32>
  %v = memref.load %t[] : memref<i32>
  memref.store %y, %m[] : memref<i32>
  return %v : i32
}

func.func @keep_if_merge_is_captured(%c: i1, %x: i32) {
  %t = memref.alloca() : memref<i32>
  %u = memref.alloca() : memref<i32>
  %m = arith.select %c, %t, %u : memref<i32>
  call @publish(%m) : (memref<i32>) -> ()
  memref.store %x, %u[] {expect.live} : memref<i32>
  call @opaque() : () -> ()
  return
}

func.func @keep_heap_member_that_is_returned(%c: i1, %x: i32) -> memref<i32> {
  %t = memref.alloca() : memref<i32>
  %h = memref.alloc() : memref<i32>
  cf.cond_br %c, ^join(%t : memref<i32>), ^join(%h : memref<i32>)
^join(%m: memref<i32>):
  memref.store %x, %m[] {expect.live} : memref<i32>
  return %h : memref<i32>
}

func.func @keep_if_freed_pointer_may_be_another(%c: i1, %x: i32) -> memref<i32> {
  %t = memref.alloc() : memref<i32>
  %u = memref.alloc() : memref<i32>
  memref.store %x, %t[] {expect.live} : memref<i32>
  %m = arith.select %c, %t, %u : memref<i32>
  memref.dealloc %m : memref<i32>
  return %t : memref<i32>
}

// The overwritten buffer is the latest of its op, and the merge an earlier one.
func.func @keep_store_to_earlier_instance(%n: index, %x: i32, %y: i32) {
  %first = memref.alloc() : memref<i32>
  %last = affine.for %i = 0 to %n iter_args(%older = %first) -> memref<i32> {
    %t = memref.alloc() : memref<i32>
    memref.store %x, %older[] {expect.live} : memref<i32>
    memref.store %y, %t[] : memref<i32>
    memref.store %y, %first[] : memref<i32>
    %v = memref.load %older[] : memref<i32>
    vector.print %v : i32
    affine.yield %t : memref<i32>
  }
  return
}

func.func @keep_read_through_result_of_while(%x: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  memref.store %x, %t[] {expect.live} : memref<i32>
  %m = scf.while (%p = %t) : (memref<i32>) -> memref<i32> {
    %false = arith.constant false
    scf.condition(%false) %p : memref<i32>
  } do {
  ^bb0(%q: memref<i32>):
    scf.yield %q : memref<i32>
  }
  %v = memref.load %m[] : memref<i32>
  return %v : i32
}
