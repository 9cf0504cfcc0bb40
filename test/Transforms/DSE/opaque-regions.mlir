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

func.func @keep_if_pure_region_takes_address(%x: i32) -> tensor<1xindex> {
  %t = memref.alloca() : memref<i32>
  %addresses = tensor.generate {
  ^bb0(%i: index):
    %address = memref.extract_aligned_pointer_as_index %t : memref<i32> -> index
    tensor.yield %address : index
  } : tensor<1xindex>
  memref.store %x, %t[] {expect.live} : memref<i32>
  call @opaque() : () -> ()
  return %addresses : tensor<1xindex>
}

// Upstream says that this assembly has no effects.
func.func @keep_for_assembly_in_region(%p: !llvm.ptr, %x: i32, %y: i32) -> tensor<1xi32> {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  %values = tensor.generate {
  ^bb0(%i: index):
    %v = llvm.inline_asm "mov ($1), $0", "=r,r,~{memory}" %p : (!llvm.ptr) -> i32
    tensor.yield %v : i32
  } : tensor<1xi32>
  llvm.store %y, %p : i32, !llvm.ptr
  return %values : tensor<1xi32>
}

func.func @keep_for_read_in_reduction(%n: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = memref.alloca() : memref<i32>
  memref.store %x, %t[] {expect.live} : memref<i32>
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%x) -> i32 {
    scf.reduce(%x : i32) {
    ^bb0(%left: i32, %right: i32):
      %v = memref.load %t[] : memref<i32>
      scf.reduce.return %v : i32
    }
  }
  return %r : i32
}

func.func @keep_buffer_that_region_yields(%x: i32) -> !async.value<memref<i32>> {
  %token, %result = async.execute -> !async.value<memref<i32>> {
    %t = memref.alloc() : memref<i32>
    memref.store %x, %t[] {expect.live} : memref<i32>
    async.yield %t : memref<i32>
  }
  return %result : !async.value<memref<i32>>
}

func.func @remove_once_region_stops_reading(%a: memref<i32>, %x: i32, %y: i32) {
  %t = memref.alloca() : memref<i32>
  memref.store %x, %t[] {expect.dead} : memref<i32>
  omp.master {
    %v = memref.load %t[] : memref<i32>
    memref.store %v, %a[] {expect.dead} : memref<i32>
    memref.store %y, %a[] : memref<i32>
    omp.terminator
  }
  return
}

//===--- Ops that only upstream's interface describes ---------------------===//

ml_program.global private mutable @state : tensor<i32>

func.func @keep_for_effects_on_no_operand(%a: memref<i32>, %x: i32, %y: i32) {
  memref.store %x, %a[] {expect.live} : memref<i32>
  %v = ml_program.global_load @state : tensor<i32>
  memref.store %y, %a[] {expect.live} : memref<i32>
  ml_program.global_store @state = %v : tensor<i32>
  memref.store %x, %a[] : memref<i32>
  return
}

llvm.func @keep_assembly_outside_region(%p: !llvm.ptr, %q: !llvm.ptr, %y: i32) {
  %v = llvm.inline_asm {expect.live} "xchg $0, ($1)", "=r,r,~{memory}" %q : (!llvm.ptr) -> i32
  omp.single {
    llvm.store %v, %p : i32, !llvm.ptr
    llvm.store %y, %p : i32, !llvm.ptr
    omp.terminator
  }
  llvm.return
}
