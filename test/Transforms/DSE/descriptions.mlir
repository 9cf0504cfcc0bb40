// RUN: %check-dse %s --allow-unregistered-dialect

// A call has several true descriptions, each in its own words.

#argmem = #llvm.memory_effects<other = none, argMem = write, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>

llvm.func @explicit_bzero(!llvm.ptr, i64) attributes {memory_effects = #argmem, no_unwind, will_return}
llvm.func @keep_wipe_despite_attributes(%n: i64) {
  %t = llvm.alloca %n x i8 : (i64) -> !llvm.ptr
  llvm.call @explicit_bzero(%t, %n) {expect.live} : (!llvm.ptr, i64) -> ()
  llvm.return
}

llvm.func internal @spin(%p: !llvm.ptr, %c: i1) attributes {memfx.effects = #memfx.effects<may_not_return>} {
  llvm.br ^loop
^loop:
  llvm.cond_br %c, ^loop, ^exit
^exit:
  llvm.store %c, %p : i1, !llvm.ptr
  llvm.return
}
llvm.func @keep_call_that_may_not_end(%n: i64, %c: i1) {
  %t = llvm.alloca %n x i8 : (i64) -> !llvm.ptr
  llvm.call @spin(%t, %c) {expect.live} : (!llvm.ptr, i1) -> ()
  llvm.return
}

// Eight bytes are one index or two.
func.func private @read_bytes(memref<4xindex> {memfx.memref = #memfx.access<reads(8 bytes)>}) attributes {memfx.effects = #memfx.effects<observable>}
func.func @keep_index_within_declared_bytes(%x: index) {
  %c1 = arith.constant 1 : index
  %m = memref.alloca() : memref<4xindex>
  memref.store %x, %m[%c1] {expect.live} : memref<4xindex>
  call @read_bytes(%m) : (memref<4xindex>) -> ()
  return
}

memref.global @indices : memref<4xindex> = dense<0>
func.func private @read_global() attributes {memfx.effects = #memfx.effects<observable, @indices<reads(8 bytes)>>}
func.func @keep_index_within_declared_bytes_of_global(%x: index, %y: index) {
  %c1 = arith.constant 1 : index
  %m = memref.get_global @indices : memref<4xindex>
  memref.store %x, %m[%c1] {expect.live} : memref<4xindex>
  call @read_global() : () -> ()
  memref.store %y, %m[%c1] : memref<4xindex>
  return
}

func.func private @fill_indices(%m: memref<4xindex>, %x: index) {
  linalg.fill ins(%x : index) outs(%m : memref<4xindex>)
  return
}
func.func @remove_before_fill_of_indices(%m: memref<4xindex>, %x: index) {
  %c1 = arith.constant 1 : index
  memref.store %x, %m[%c1] {expect.dead} : memref<4xindex>
  call @fill_indices(%m, %x) : (memref<4xindex>, index) -> ()
  return
}

// The region may hold a return, so the callee need not get to its store.
func.func private @may_return_early(%m: memref<i32>, %x: i32) {
  "test.scope"() ({ "test.return"() : () -> () }) : () -> ()
  memref.store %x, %m[] : memref<i32>
  return
}
func.func @keep_before_callee_that_may_return_early(%x: i32) -> i32 {
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] {expect.live} : memref<i32>
  call @may_return_early(%m, %x) : (memref<i32>, i32) -> ()
  %v = memref.load %m[] : memref<i32>
  return %v : i32
}
