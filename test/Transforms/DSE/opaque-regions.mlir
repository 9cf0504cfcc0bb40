// RUN: %check-dse %s --allow-unregistered-dialect

// Regions that may run never, repeatedly or later, and ops without a model.

func.func private @opaque()

func.func @keep_around_region(%a: memref<i32>, %x: i32, %y: i32) {
  memref.store %x, %a[] {expect.live} : memref<i32>
  "other.maybe"() ({
    memref.store %y, %a[] {expect.live} : memref<i32>
    "other.end"() : () -> ()
  }) : () -> ()
  return
}

func.func @keep_for_region_that_runs_later(%x: i32) {
  %t = memref.alloca() : memref<i32>
  %token = async.execute {
    %v = memref.load %t[] : memref<i32>
    vector.print %v : i32
    async.yield
  }
  memref.store %x, %t[] {expect.live} : memref<i32>
  async.await %token : !async.token
  return
}

func.func @remove_local_that_region_does_not_use(%a: memref<i32>, %x: i32) {
  %t = memref.alloca() : memref<i32>
  memref.store %x, %t[] {expect.dead} : memref<i32>
  %token = async.execute {
    memref.store %x, %a[] {expect.live} : memref<i32>
    async.yield
  }
  return
}

func.func @remove_inside_region(%x: i32, %y: i32) -> i32 {
  %outer = memref.alloca() : memref<i32>
  omp.single {
    %inner = memref.alloca() : memref<i32>
    memref.store %x, %inner[] {expect.dead} : memref<i32>
    memref.store %x, %outer[] {expect.dead} : memref<i32>
    memref.store %y, %outer[] {expect.live} : memref<i32>
    omp.terminator
  }
  %v = memref.load %outer[] : memref<i32>
  return %v : i32
}

func.func @keep_stack_object_that_outlives_region(%box: memref<memref<i32>>, %x: i32) {
  omp.single {
    %t = memref.alloca() : memref<i32>
    memref.store %t, %box[] : memref<memref<i32>>
    memref.store %x, %t[] {expect.live} : memref<i32>
    omp.terminator
  }
  call @opaque() : () -> ()
  return
}

// The ops of a graph region have no order.
func.func @keep_in_region_of_unknown_kind(%a: memref<i32>, %x: i32, %y: i32) {
  "other.graph"() ({
    memref.store %x, %a[] {expect.live} : memref<i32>
    memref.store %y, %a[] {expect.live} : memref<i32>
  }) : () -> ()
  return
}

func.func @keep_for_unknown_op(%a: memref<i32>, %x: i32, %y: i32) {
  %t = memref.alloca() : memref<i32>
  memref.store %x, %t[] {expect.live} : memref<i32>
  memref.store %x, %a[] {expect.live} : memref<i32>
  "other.op"(%t) {expect.live} : (memref<i32>) -> ()
  memref.store %y, %a[] : memref<i32>
  return
}

func.func @keep_through_unknown_branch(%x: i32) {
  "other.jump"()[^next] : () -> ()
^next(%m: memref<i32>):
  memref.store %x, %m[] {expect.live} : memref<i32>
  return
}

func.func @remove_op_that_declares_its_effects(%a: memref<i32>, %x: i32) {
  memref.store %x, %a[] {expect.dead} : memref<i32>
  "other.set"(%a) {expect.dead, memfx.effects = #memfx.effects<>, memfx.operands = [#memfx.access<writes(4 bytes)>]} : (memref<i32>) -> ()
  "other.set"(%a) {expect.live, memfx.effects = #memfx.effects<>, memfx.operands = [#memfx.access<writes(4 bytes)>]} : (memref<i32>) -> ()
  return
}

func.func @keep_pinned_store(%x: i32) {
  %t = memref.alloca() : memref<i32>
  memref.store %x, %t[] {expect.live, memfx.keep} : memref<i32>
  return
}
