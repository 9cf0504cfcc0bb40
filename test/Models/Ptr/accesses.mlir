// RUN: %check-dse %s

// Loads, stores, offsets and casts of the ptr dialect.

!p = !ptr.ptr<#ptr.generic_space>
!v = vector<4xi32>
!m = vector<4xi1>
!buffer = memref<4xi32, #ptr.generic_space>

func.func @offsets(%p: !p, %x: i32, %y: i32) {
  %four = arith.constant 4 : index
  %q = ptr.ptr_add %p, %four : !p, index
  ptr.store %x, %p {expect.live} : i32, !p
  ptr.store %x, %q {expect.dead} : i32, !p
  ptr.store %y, %q : i32, !p
  return
}

func.func @keep_volatile(%p: !p, %x: i32, %y: i32) {
  ptr.store volatile %x, %p {expect.live} : i32, !p
  ptr.store %y, %p : i32, !p
  return
}

func.func @keep_across_release(%p: !p, %flag: !p, %x: i32, %y: i32) {
  ptr.store %x, %p {expect.live} : i32, !p
  ptr.store %x, %flag atomic release alignment = 4 {expect.live} : i32, !p
  ptr.store %y, %p : i32, !p
  return
}

func.func @remove_write_back(%p: !p) {
  %v = ptr.load %p : !p -> i32
  ptr.store %v, %p {expect.dead} : i32, !p
  return
}

func.func @remove_pointer_under_pointer(%p: !p, %a: !p, %b: !p) {
  ptr.store %a, %p {expect.dead} : !p, !p
  ptr.store %b, %p : !p, !p
  return
}

func.func @masks(%p: !p, %v: !v, %w: !v, %m: !m, %n: !m) {
  ptr.masked_store %v, %p, %m {expect.dead} : !v, !p
  ptr.masked_store %v, %p, %n {expect.live} : !v, !p
  ptr.masked_store %w, %p, %m : !v, !p
  return
}

func.func @keep_read_by_gather(%p: !p, %offsets: vector<4xindex>, %v: !v, %m: !m, %x: i32, %y: i32) -> !v {
  %lanes = ptr.ptr_add %p, %offsets : !p, vector<4xindex>
  ptr.store %x, %p {expect.live} : i32, !p
  %read = ptr.gather %lanes, %m, %v : vector<4x!p> -> !v
  ptr.store %y, %p : i32, !p
  return %read : !v
}

func.func @casts_stay_in_their_object(%i: index, %x: i32) -> i32 {
  %a = memref.alloca() : !buffer
  %b = memref.alloca() : !buffer
  %to_a = ptr.to_ptr %a : !buffer -> !p
  %to_b = ptr.to_ptr %b : !buffer -> !p
  memref.store %x, %a[%i] {expect.live} : !buffer
  ptr.store %x, %to_b {expect.dead} : i32, !p
  %read = ptr.load %to_a : !p -> i32
  return %read : i32
}

func.func @keep_read_through_memref(%p: !p, %i: index, %x: i32, %y: i32) -> i32 {
  %view = ptr.from_ptr %p : !p -> !buffer
  ptr.store %x, %p {expect.live} : i32, !p
  %read = memref.load %view[%i] : !buffer
  ptr.store %y, %p : i32, !p
  return %read : i32
}
