// RUN: %check-dse %s

// Buffers and loops go once they have no purpose left.

func.func private @publish(memref<8xi32>)

func.func @remove_with_views_and_free(%x: i32) {
  %t = memref.alloc() {expect.dead} : memref<8xi32>
  %view = memref.cast %t {expect.dead} : memref<8xi32> to memref<?xi32>
  affine.store %x, %view[1] {expect.dead} : memref<?xi32>
  memref.dealloc %view {expect.dead} : memref<?xi32>
  return
}

func.func @keep_if_read() -> i32 {
  %t = memref.alloc() {expect.live} : memref<8xi32>
  %v = affine.load %t[0] : memref<8xi32>
  memref.dealloc %t {expect.live} : memref<8xi32>
  return %v : i32
}

func.func @keep_if_captured() {
  %t = memref.alloc() {expect.live} : memref<8xi32>
  call @publish(%t) : (memref<8xi32>) -> ()
  memref.dealloc %t {expect.live} : memref<8xi32>
  return
}

func.func @keep_if_measured(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %t = memref.alloc(%n) {expect.live} : memref<?xi32>
  %size = memref.dim %t, %c0 : memref<?xi32>
  memref.dealloc %t {expect.live} : memref<?xi32>
  return %size : index
}

func.func @keep_if_view_has_other_results(%n: index) -> index {
  %t = memref.alloc(%n) {expect.live} : memref<?xi32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %t : memref<?xi32> -> memref<i32>, index, index, index
  memref.dealloc %t {expect.live} : memref<?xi32>
  return %size : index
}

func.func @keep_free_that_may_be_of_another(%a: memref<8xi32>, %c: i1) {
  %t = memref.alloc() {expect.live} : memref<8xi32>
  %m = arith.select %c, %t, %a : memref<8xi32>
  memref.dealloc %m {expect.live} : memref<8xi32>
  return
}

func.func @keep_if_pinned() {
  %t = memref.alloc() {expect.live, memfx.keep} : memref<8xi32>
  memref.dealloc %t : memref<8xi32>
  %u = memref.alloc() : memref<8xi32>
  memref.dealloc %u {expect.live, memfx.keep} : memref<8xi32>
  %w = memref.alloca() : memref<8xi32>
  %view = memref.cast %w {expect.live, memfx.keep} : memref<8xi32> to memref<?xi32>
  return
}

llvm.func @make() -> (!llvm.ptr {llvm.noalias})
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @free_and_set(!llvm.ptr {memfx.pointer = #memfx.access<freed>},
                        !llvm.ptr {memfx.pointer = #memfx.access<writes(4 bytes)>})
    attributes {memfx.effects = #memfx.effects<>}
llvm.func @free_and_tell(!llvm.ptr {memfx.pointer = #memfx.access<freed>}) -> i32
    attributes {memfx.effects = #memfx.effects<>}

llvm.func @remove_malloc_and_free(%n: i64, %x: i32) {
  %p = llvm.call @malloc(%n) {expect.dead} : (i64) -> !llvm.ptr
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.call @free(%p) {expect.dead} : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @keep_allocator_that_may_do_more(%x: i32) {
  %p = llvm.call @make() {expect.live} : () -> !llvm.ptr
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_free_that_does_more(%n: i64, %out: !llvm.ptr) -> i32 {
  %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  llvm.call @free_and_set(%p, %out) {expect.live} : (!llvm.ptr, !llvm.ptr) -> ()
  %q = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  %v = llvm.call @free_and_tell(%q) {expect.live} : (!llvm.ptr) -> i32
  llvm.return %v : i32
}

//===--- Loops ------------------------------------------------------------===//

func.func @remove_emptied_nest(%n: index, %x: i32) {
  %t = memref.alloca(%n) : memref<?xi32>
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      affine.store %x, %t[%j] {expect.dead} : memref<?xi32>
    } {expect.dead}
  } {expect.dead}
  return
}

func.func @keep_loops_with_a_purpose(%a: memref<8xi32>, %c: i1, %x: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  memref.store %x, %t[] {expect.dead} : memref<i32>
  affine.for %i = 0 to 8 {
    scf.if %c {
      memref.store %x, %a[%i] : memref<8xi32>
    }
  } {expect.live}
  affine.for %i = 0 to 8 {
    vector.print %x : i32
  } {expect.live}
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
    } {expect.live, memfx.keep}
  } {expect.live}
  %sum = affine.for %i = 0 to 8 iter_args(%s = %x) -> i32 {
    %next = arith.addi %s, %x : i32
    affine.yield %next : i32
  } {expect.live}
  return %sum : i32
}

func.func @keep_loops_that_may_not_end(%c: i1, %n: i8, %x: i32) {
  %t = memref.alloca() : memref<i32>
  memref.store %x, %t[] {expect.dead} : memref<i32>
  affine.for %i = 0 to 8 {
    scf.while : () -> () {
      scf.condition(%c)
    } do {
      scf.yield
    } attributes {expect.live}
  }
  affine.for %i = 0 to 8 {
    scf.execute_region {
      cf.br ^loop
    ^loop:
      cf.cond_br %c, ^loop, ^done
    ^done:
      scf.yield
    }
  } {expect.live}
  %zero = arith.constant 0 : i8
  %two = arith.constant 2 : i8
  scf.for %i = %zero to %n step %two : i8 {
  } {expect.live}
  return
}

// The pass is no canonicaliser.
func.func @keep_empty_loop_in_untouched_function() {
  affine.for %i = 0 to 8 {
  } {expect.live}
  return
}

func.func @remove_loop_with_its_buffer(%n: index, %x: i32) {
  affine.for %i = 0 to %n {
    %t = memref.alloc() : memref<i32>
    memref.store %x, %t[] {expect.dead} : memref<i32>
    memref.dealloc %t : memref<i32>
  } {expect.dead}
  return
}

llvm.func @release(!llvm.ptr {memfx.pointer = #memfx.access<freed>}, !llvm.ptr {memfx.pointer = #memfx.access<inspected>})
    attributes {memfx.effects = #memfx.effects<>}

llvm.func @keep_free_of_other_operand(%p: !llvm.ptr, %n: i64) {
  %q = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  llvm.call @release(%p, %q) {expect.live} : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}
