// RUN: %check-dse %s

// Branches and sequential loops, structured and unstructured.

func.func private @report(i32)

func.func @remove_if_all_arms_overwrite(%a: memref<8xi32>, %c: i1, %x: i32, %y: i32, %z: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // Overwritten in both arms, though neither store post-dominates it.
  memref.store %x, %a[%c0] {expect.dead} : memref<8xi32>
  // Overwritten in one arm only.
  memref.store %x, %a[%c1] {expect.live} : memref<8xi32>
  scf.if %c {
    memref.store %y, %a[%c0] : memref<8xi32>
    memref.store %y, %a[%c1] : memref<8xi32>
  } else {
    memref.store %z, %a[%c0] : memref<8xi32>
  }
  return
}

func.func @keep_loop_may_not_run(%a: memref<8xi32>, %n: index, %x: i32, %y: i32) {
  // Survives when the bound is zero.
  affine.store %x, %a[0] {expect.live} : memref<8xi32>
  affine.for %i = 0 to %n {
    affine.store %y, %a[0] : memref<8xi32>
  }
  return
}

func.func @remove_loop_always_runs(%a: memref<8xi32>, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  // The loop runs three times, although scf.for reports an edge that skips the body.
  memref.store %x, %a[%c0] {expect.dead} : memref<8xi32>
  scf.for %i = %c0 to %c3 step %c1 {
    memref.store %y, %a[%c0] : memref<8xi32>
  }
  return
}

func.func @remove_before_while_condition(%a: memref<8xi32>, %n: index, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // The condition region runs at least once.
  memref.store %x, %a[%c0] {expect.dead} : memref<8xi32>
  // The body region may not run.
  memref.store %x, %a[%c1] {expect.live} : memref<8xi32>
  %end = scf.while (%i = %c0) : (index) -> index {
    memref.store %y, %a[%c0] : memref<8xi32>
    %more = arith.cmpi slt, %i, %n : index
    scf.condition(%more) %i : index
  } do {
  ^bb0(%j: index):
    memref.store %y, %a[%c1] : memref<8xi32>
    %next = arith.addi %j, %c1 : index
    scf.yield %next : index
  }
  return
}

func.func @keep_same_index_value_other_iteration(%a: memref<8xi32>, %n: index, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^loop(%c0 : index)
^loop(%i: index):
  // The store after the loop has the same SSA index but covers only the last iteration.
  memref.store %x, %a[%i] {expect.live} : memref<8xi32>
  %next = arith.addi %i, %c1 : index
  %more = arith.cmpi slt, %i, %n : index
  cf.cond_br %more, ^loop(%next : index), ^done
^done:
  memref.store %y, %a[%i] : memref<8xi32>
  return
}

func.func @keep_read_by_next_iteration(%out: memref<8xi32>, %x: i32) {
  %t = memref.alloca() : memref<8xi32>
  affine.store %x, %t[0] : memref<8xi32>
  affine.for %i = 0 to 4 {
    %v = affine.load %t[%i] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
    %w = arith.addi %v, %x : i32
    // i + 1 differs from i within one iteration, but not across the back edge.
    affine.store %w, %t[%i + 1] {expect.live} : memref<8xi32>
  }
  return
}

func.func @remove_within_one_iteration(%a: memref<8xi32>, %x: i32) {
  affine.for %i = 0 to 7 {
    // The load between is of the neighbouring element.
    affine.store %x, %a[%i] {expect.dead} : memref<8xi32>
    %v = affine.load %a[%i + 1] : memref<8xi32>
    affine.store %v, %a[%i] : memref<8xi32>
  }
  return
}

func.func @keep_second_loop_skips_elements(%a: memref<8xi32>, %x: i32, %y: i32) {
  affine.for %i = 0 to 8 {
    // Same bounds, but the second loop has step 2.
    affine.store %x, %a[%i] {expect.live} : memref<8xi32>
  }
  affine.for %j = 0 to 8 step 2 {
    affine.store %y, %a[%j] : memref<8xi32>
  }
  return
}

func.func @keep_swapped_buffers(%a: memref<8xi32>, %b: memref<8xi32>, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r:2 = scf.for %i = %c0 to %c2 step %c1 iter_args(%front = %a, %back = %b) -> (memref<8xi32>, memref<8xi32>) {
    // The carried buffer starts as the first argument but is the second one next time.
    memref.store %x, %front[%c0] {expect.live} : memref<8xi32>
    scf.yield %back, %front : memref<8xi32>, memref<8xi32>
  }
  memref.store %y, %a[%c0] : memref<8xi32>
  return
}

func.func @keep_alloca_in_cfg_loop(%a: memref<i32>, %n: index, %x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^loop(%c0, %a : index, memref<i32>)
^loop(%i: index, %older: memref<i32>):
  %slot = memref.alloca() : memref<i32>
  memref.store %y, %slot[] : memref<i32>
  %v = memref.load %older[] : memref<i32>
  // The store at the loop head goes to a new slot; this one is then read as the older slot.
  memref.store %x, %slot[] {expect.live} : memref<i32>
  %next = arith.addi %i, %c1 : index
  %more = arith.cmpi slt, %i, %n : index
  cf.cond_br %more, ^loop(%next, %slot : index, memref<i32>), ^done
^done:
  return %v : i32
}

func.func @remove_alloca_ends_with_iteration(%a: memref<8xi32>, %n: index, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %slot = memref.alloca() : memref<i32>
    memref.store %x, %slot[] : memref<i32>
    %v = memref.load %slot[] : memref<i32>
    memref.store %v, %a[%i] : memref<8xi32>
    // The body of scf.for is an allocation scope, so the slot ends here.
    memref.store %y, %slot[] {expect.dead} : memref<i32>
  }
  return
}

func.func @keep_read_in_endless_loop(%a: memref<8xi32>, %c: i1, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  // Every path to the return overwrites it, but one path never returns.
  memref.store %x, %a[%c0] {expect.live} : memref<8xi32>
  cf.cond_br %c, ^serve, ^done
^serve:
  %v = memref.load %a[%c0] : memref<8xi32>
  func.call @report(%v) : (i32) -> ()
  cf.br ^serve
^done:
  memref.store %y, %a[%c0] : memref<8xi32>
  return
}

func.func @remove_if_all_cases_overwrite(%a: memref<2xi32>, %k: index, %x: i32, %y: i32) {
  affine.store %x, %a[0] {expect.dead} : memref<2xi32>
  affine.store %x, %a[1] {expect.live} : memref<2xi32>
  scf.index_switch %k
  case 0 {
    affine.store %y, %a[0] : memref<2xi32>
    affine.store %y, %a[1] : memref<2xi32>
    scf.yield
  }
  default {
    affine.store %y, %a[0] : memref<2xi32>
  }
  return
}

func.func @keep_before_empty_loop(%a: memref<i32>, %x: i32, %y: i32) {
  %c1 = arith.constant 1 : index
  memref.store %x, %a[] {expect.live} : memref<i32>
  scf.for %i = %c1 to %c1 step %c1 {
    memref.store %y, %a[] : memref<i32>
  }
  return
}

func.func @keep_if_one_dimension_may_be_empty(%a: memref<i32>, %n: index, %x: i32, %y: i32) {
  memref.store %x, %a[] {expect.live} : memref<i32>
  scf.forall (%i, %j) in (1, %n) {
    memref.store %y, %a[] : memref<i32>
  }
  return
}

llvm.func @choose() -> i1 attributes {memfx.effects = #memfx.effects<observable>}

// Each of the two blocks is an entry of the cycle.
func.func @keep_read_around_irreducible_cycle(%a: memref<3xi32>, %c: i1, %x: i32, %y: i32) {
  affine.store %x, %a[2] {expect.dead} : memref<3xi32>
  cf.cond_br %c, ^left, ^right
^left:
  %u = affine.load %a[1] : memref<3xi32>
  affine.store %u, %a[0] {expect.live} : memref<3xi32>
  %l = llvm.call @choose() : () -> i1
  cf.cond_br %l, ^right, ^done
^right:
  %v = affine.load %a[0] : memref<3xi32>
  vector.print %v : i32
  affine.store %y, %a[1] {expect.live} : memref<3xi32>
  cf.br ^left
^done:
  affine.store %x, %a[0] : memref<3xi32>
  affine.store %x, %a[1] : memref<3xi32>
  affine.store %y, %a[2] : memref<3xi32>
  return
}

// The read reaches the store only across two back edges, one after the other.
func.func @keep_read_two_back_edges_away(%x: i32, %y: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  memref.store %y, %t[] : memref<i32>
  cf.br ^outer
^outer:
  %v = memref.load %t[] : memref<i32>
  cf.br ^inner
^inner:
  %c = llvm.call @choose() : () -> i1
  cf.cond_br %c, ^body, ^latch
^body:
  memref.store %x, %t[] {expect.live} : memref<i32>
  cf.br ^inner
^latch:
  %d = llvm.call @choose() : () -> i1
  cf.cond_br %d, ^outer, ^done
^done:
  return %v : i32
}

// The same fill, but its length differs from one iteration to the next.
llvm.func @keep_fill_whose_length_changes(%p: !llvm.ptr, %n: i64, %x: i8, %y: i8) {
  %one = llvm.mlir.constant(1 : i64) : i64
  llvm.br ^loop(%n : i64)
^loop(%length: i64):
  "llvm.intr.memset"(%p, %x, %length) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  %half = llvm.lshr %length, %one : i64
  %more = llvm.icmp "ugt" %half, %one : i64
  llvm.cond_br %more, ^loop(%half : i64), ^done
^done:
  "llvm.intr.memset"(%p, %y, %length) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

func.func @remove_in_buffer_of_each_iteration(%n: index, %x: i32, %y: i32) {
  affine.for %i = 0 to %n {
    %t = memref.alloc() : memref<i32>
    %v = memref.load %t[] : memref<i32>
    vector.print %v : i32
    // The next load is of a new buffer.
    memref.store %y, %t[] {expect.dead} : memref<i32>
  }
  return
}

func.func @keep_in_buffer_carried_to_next_iteration(%first: memref<i32>, %n: index, %x: i32) {
  %last = affine.for %i = 0 to %n iter_args(%older = %first) -> memref<i32> {
    %t = memref.alloc() : memref<i32>
    %v = memref.load %older[] : memref<i32>
    vector.print %v : i32
    memref.store %x, %t[] {expect.live} : memref<i32>
    affine.yield %t : memref<i32>
  }
  return
}

// A scope ends with its own region, not with one nested in it.
func.func @keep_until_own_scope_ends(%c: i1, %x: i32, %y: i32) {
  memref.alloca_scope {
    %t = memref.alloca() : memref<i32>
    memref.store %x, %t[] {expect.live} : memref<i32>
    memref.alloca_scope {
      vector.print %y : i32
    }
    %v = memref.load %t[] : memref<i32>
    vector.print %v : i32
    memref.store %y, %t[] {expect.dead} : memref<i32>
  }
  return
}

func.func @keep_slot_carried_out_of_scope(%a: memref<i32>, %n: index, %x: i32) -> i32 {
  %last = affine.for %i = 0 to %n iter_args(%older = %a) -> memref<i32> {
    %t = memref.alloca() : memref<i32>
    memref.store %x, %t[] {expect.live} : memref<i32>
    affine.yield %t : memref<i32>
  }
  %v = memref.load %last[] : memref<i32>
  return %v : i32
}

// The fill is of the new buffer, and the store was to the one before.
func.func @keep_store_to_previous_buffer(%first: memref<?xi32>, %n: index, %x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^head(%c0, %first : index, memref<?xi32>)
^head(%i: index, %older: memref<?xi32>):
  %m = memref.alloc(%n) : memref<?xi32>
  linalg.fill ins(%y : i32) outs(%m : memref<?xi32>)
  %more = arith.cmpi slt, %i, %n : index
  cf.cond_br %more, ^body, ^done
^body:
  %j = arith.divui %i, %n : index
  memref.store %x, %m[%j] {expect.live} : memref<?xi32>
  %next = arith.addi %i, %c1 : index
  cf.br ^head(%next, %m : index, memref<?xi32>)
^done:
  %v = memref.load %older[%c0] : memref<?xi32>
  return %v : i32
}

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @keep_store_to_previous_slot(%first: !llvm.ptr, %n: i64, %x: i8, %y: i8) -> i8 {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  llvm.br ^head(%c0, %first : i64, !llvm.ptr)
^head(%i: i64, %older: !llvm.ptr):
  %m = llvm.alloca %c1 x !llvm.array<8 x i8> : (i64) -> !llvm.ptr
  llvm.intr.lifetime.start %m : !llvm.ptr
  %more = llvm.icmp "slt" %i, %n : i64
  llvm.cond_br %more, ^body, ^done
^body:
  %j = llvm.udiv %i, %n : i64
  %e = llvm.getelementptr inbounds %m[%j] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %x, %e {expect.live} : i8, !llvm.ptr
  %next = llvm.add %i, %c1 : i64
  llvm.br ^head(%next, %m : i64, !llvm.ptr)
^done:
  %v = llvm.load %older : !llvm.ptr -> i8
  llvm.return %v : i8
}
