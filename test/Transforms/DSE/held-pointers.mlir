// RUN: %check-dse %s

// Storing a pointer into a local, its holder, is not yet a capture.

!box = memref<memref<i32>>
!pair = memref<2xmemref<i32>>

func.func private @opaque()
func.func private @publish(!box)
func.func private @peek(!box {memfx.memref = #memfx.access<reads(anywhere)>})

func.func @remove_while_holder_is_private(%x: i32, %y: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  %box = memref.alloca() : !box
  memref.store %t, %box[] : !box
  memref.store %x, %t[] {expect.dead} : memref<i32>
  call @opaque() : () -> ()
  memref.store %y, %t[] {expect.live} : memref<i32>
  %same = memref.load %box[] : !box
  %v = memref.load %same[] : memref<i32>
  return %v : i32
}

func.func @keep_store_through_loaded_pointer(%x: i32, %y: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  %box = memref.alloca() : !box
  memref.store %t, %box[] : !box
  %same = memref.load %box[] : !box
  memref.store %x, %same[] {expect.live} : memref<i32>
  %v = memref.load %t[] : memref<i32>
  memref.store %y, %same[] : memref<i32>
  return %v : i32
}

func.func @keep_once_holder_is_captured(%x: i32, %y: i32) {
  %t = memref.alloca() : memref<i32>
  %box = memref.alloca() : !box
  memref.store %t, %box[] : !box
  memref.store %x, %t[] {expect.dead} : memref<i32>
  call @opaque() : () -> ()
  memref.store %y, %t[] {expect.live} : memref<i32>
  call @publish(%box) : (!box) -> ()
  return
}

func.func @keep_in_holder_that_is_already_captured(%x: i32, %y: i32) {
  %t = memref.alloca() : memref<i32>
  %box = memref.alloca() : !box
  call @publish(%box) : (!box) -> ()
  memref.store %x, %t[] {expect.dead} : memref<i32>
  call @opaque() : () -> ()
  memref.store %t, %box[] : !box
  memref.store %y, %t[] {expect.live} : memref<i32>
  call @opaque() : () -> ()
  return
}

func.func @keep_behind_two_holders(%x: i32) -> memref<!box> {
  %t = memref.alloc() : memref<i32>
  %box = memref.alloc() : !box
  %outer = memref.alloc() : memref<!box>
  memref.store %x, %t[] {expect.live} : memref<i32>
  memref.store %t, %box[] {expect.live} : !box
  memref.store %box, %outer[] {expect.live} : memref<!box>
  return %outer : memref<!box>
}

func.func @keep_if_holder_is_an_argument(%box: !box {llvm.noalias}, %x: i32) {
  %t = memref.alloc() : memref<i32>
  memref.store %x, %t[] {expect.live} : memref<i32>
  memref.store %t, %box[] : !box
  return
}

// The callee does not keep the holder, but follows what is in it.
func.func @keep_if_callee_reads_slot(%x: i32) {
  %t = memref.alloca() : memref<i32>
  %box = memref.alloca() : !box
  memref.store %t, %box[] : !box
  memref.store %x, %t[] {expect.live} : memref<i32>
  call @peek(%box) : (!box) -> ()
  return
}

func.func @keep_if_slot_is_copied(%out: !box, %x: i32) {
  %t = memref.alloc() : memref<i32>
  %box = memref.alloca() : !box
  memref.store %t, %box[] : !box
  memref.store %x, %t[] {expect.live} : memref<i32>
  memref.copy %box, %out : !box to !box
  return
}

func.func @keep_if_slot_is_read_at_variable_index(%i: index, %x: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  %pair = memref.alloca() : !pair
  affine.store %t, %pair[1] : !pair
  memref.store %x, %t[] {expect.live} : memref<i32>
  %same = memref.load %pair[%i] : !pair
  %v = memref.load %same[] : memref<i32>
  return %v : i32
}

func.func @keep_if_slot_is_written_at_variable_index(%i: index, %x: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  %pair = memref.alloca() : !pair
  memref.store %t, %pair[%i] : !pair
  memref.store %x, %t[] {expect.live} : memref<i32>
  %same = affine.load %pair[1] : !pair
  %v = memref.load %same[] : memref<i32>
  return %v : i32
}

func.func @keep_if_slot_is_read_through_select(%other: !box, %c: i1, %x: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  %box = memref.alloca() : !box
  memref.store %t, %box[] : !box
  memref.store %x, %t[] {expect.live} : memref<i32>
  %either = arith.select %c, %box, %other : !box
  %same = memref.load %either[] : !box
  %v = memref.load %same[] : memref<i32>
  return %v : i32
}

func.func @keep_each_pointer_that_a_slot_may_hold(%c: i1, %x: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  %u = memref.alloca() : memref<i32>
  %box = memref.alloca() : !box
  memref.store %x, %t[] {expect.live} : memref<i32>
  memref.store %x, %u[] {expect.live} : memref<i32>
  memref.store %t, %box[] : !box
  scf.if %c {
    memref.store %u, %box[] : !box
  }
  %same = memref.load %box[] : !box
  %v = memref.load %same[] : memref<i32>
  return %v : i32
}

func.func @keep_for_second_load_of_slot(%x: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  %box = memref.alloca() : !box
  memref.store %t, %box[] : !box
  %first = memref.load %box[] : !box
  %u = memref.load %first[] : memref<i32>
  memref.store %x, %t[] {expect.live} : memref<i32>
  %second = memref.load %box[] : !box
  %v = memref.load %second[] : memref<i32>
  %sum = arith.addi %u, %v : i32
  return %sum : i32
}

func.func @keep_if_next_iteration_loads_slot(%a: memref<i32>, %x: i32) {
  %t = memref.alloca() : memref<i32>
  %box = memref.alloca() : !box
  memref.store %a, %box[] : !box
  memref.store %x, %t[] {expect.live} : memref<i32>
  affine.for %i = 0 to 2 {
    %held = memref.load %box[] : !box
    %v = memref.load %held[] : memref<i32>
    vector.print %v : i32
    memref.store %t, %box[] : !box
  }
  return
}

// What a local holds need not have been put there by a plain store.
func.func @keep_store_through_pointer_that_callee_left(%x: i32) {
  %box = memref.alloca() : !box
  call @publish(%box) : (!box) -> ()
  %held = memref.load %box[] : !box
  memref.store %x, %held[] {expect.live} : memref<i32>
  return
}

llvm.func @consume(i32, i32)

llvm.func @keep_if_pointer_is_read_in_halves(%x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %slot = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
  llvm.store %t, %slot : !llvm.ptr, !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  // Even a read that starts inside the slot finds it.
  %upper = llvm.getelementptr %slot[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %high = llvm.load %upper : !llvm.ptr -> i32
  llvm.call @consume(%high, %x) : (i32, i32) -> ()
  llvm.return
}

llvm.func @keep_if_pointer_is_read_as_integer(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %slot = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
  llvm.store %t, %slot : !llvm.ptr, !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  %bits = llvm.load %slot : !llvm.ptr -> i64
  %same = llvm.inttoptr %bits : i64 to !llvm.ptr
  %v = llvm.load %same : !llvm.ptr -> i32
  llvm.return %v : i32
}

llvm.func @keep_if_pointer_store_is_pinned(%x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %slot = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
  llvm.store %t, %slot {memfx.keep} : !llvm.ptr, !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.call @consume(%x, %x) : (i32, i32) -> ()
  llvm.return
}

// A short string points into itself.
llvm.func @remove_in_object_that_holds_itself(%x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %one x !llvm.array<16 x i8> : (i32) -> !llvm.ptr
  %inline = llvm.getelementptr %s[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %inline, %s {expect.dead} : !llvm.ptr, !llvm.ptr
  llvm.store %x, %inline {expect.dead} : i32, !llvm.ptr
  llvm.call @consume(%x, %x) : (i32, i32) -> ()
  llvm.return
}

llvm.func @setjmp(!llvm.ptr) -> i32

// After the jump back, the load finds what a later store has left.
llvm.func @keep_if_slot_is_loaded_after_jump_back(%env: !llvm.ptr, %n: i32, %x: i32, %y: i32) {
  %t = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  %slot = llvm.alloca %n x !llvm.ptr : (i32) -> !llvm.ptr
  llvm.store %env, %slot : !llvm.ptr, !llvm.ptr
  %r = llvm.call @setjmp(%env) : (!llvm.ptr) -> i32
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  %held = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  %v = llvm.load %held : !llvm.ptr -> i32
  llvm.store %y, %t : i32, !llvm.ptr
  llvm.store %t, %slot : !llvm.ptr, !llvm.ptr
  llvm.call @consume(%v, %r) : (i32, i32) -> ()
  llvm.return
}

func.func @keep_if_slot_is_written_through_select(%c: i1, %x: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  %box = memref.alloca() : !box
  %other = memref.alloca() : !box
  %either = arith.select %c, %box, %other : !box
  memref.store %t, %either[] : !box
  memref.store %x, %t[] {expect.live} : memref<i32>
  %same = memref.load %box[] : !box
  %v = memref.load %same[] : memref<i32>
  return %v : i32
}
