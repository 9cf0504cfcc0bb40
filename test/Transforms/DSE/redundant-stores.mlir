// RUN: %check-dse %s

// A store of what an earlier write has left. The loads keep that write alive.

func.func @remove_repeat(%m: memref<i32>, %v: i32) -> i32 {
  memref.store %v, %m[] {expect.live} : memref<i32>
  %r = memref.load %m[] : memref<i32>
  memref.store %v, %m[] {expect.dead} : memref<i32>
  return %r : i32
}

func.func @keep_other_value(%m: memref<i32>, %v: i32, %w: i32) -> i32 {
  memref.store %v, %m[] {expect.live} : memref<i32>
  %r = memref.load %m[] : memref<i32>
  memref.store %w, %m[] {expect.live} : memref<i32>
  %s = memref.load %m[] : memref<i32>
  memref.store %v, %m[] {expect.live} : memref<i32>
  %sum = arith.addi %r, %s : i32
  return %sum : i32
}

func.func @keep_one_of_two_equal_stores(%m: memref<i32>, %v: i32) {
  memref.store %v, %m[] {expect.dead} : memref<i32>
  memref.store %v, %m[] {expect.live} : memref<i32>
  return
}

func.func @remove_with_witness_on_each_path(%m: memref<i32>, %v: i32, %c: i1) -> i32 {
  scf.if %c {
    memref.store %v, %m[] {expect.live} : memref<i32>
  } else {
    memref.store %v, %m[] {expect.live} : memref<i32>
  }
  %r = memref.load %m[] : memref<i32>
  memref.store %v, %m[] {expect.dead} : memref<i32>
  return %r : i32
}

func.func @keep_with_witness_on_one_path(%m: memref<i32>, %v: i32, %c: i1, %d: i1) -> i32 {
  scf.if %c {
    memref.store %v, %m[] {expect.live} : memref<i32>
  }
  %r = memref.load %m[] : memref<i32>
  scf.if %d {
    memref.store %v, %m[] {expect.live} : memref<i32>
  } else {
    memref.store %v, %m[] {expect.live} : memref<i32>
  }
  return %r : i32
}

func.func @keep_own_witness_in_loop(%m: memref<i32>, %v: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    memref.store %v, %m[] {expect.live} : memref<i32>
  }
  return
}

// The inner phi holds if the outer one does, which it does not.
func.func @keep_if_cycle_rests_on_failed_phi(%m: memref<i32>, %v: i32, %c: i1, %d: i1) -> i32 {
  cf.br ^head
^head:
  cf.cond_br %c, ^write, ^latch
^write:
  memref.store %v, %m[] {expect.live} : memref<i32>
  cf.br ^latch
^latch:
  %r = memref.load %m[] : memref<i32>
  cf.cond_br %d, ^head, ^exit
^exit:
  memref.store %v, %m[] {expect.live} : memref<i32>
  return %r : i32
}

// The second iteration finds what the first has put into the next element.
func.func @keep_if_address_changes_in_loop() -> memref<8xi32> {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %c1 = arith.constant 1 : index
  %c1_i32 = arith.constant 1 : i32
  %m = memref.alloc() : memref<8xi32>
  linalg.fill ins(%c0_i32 : i32) outs(%m : memref<8xi32>)
  scf.for %i = %c0 to %c7 step %c1 {
    memref.store %c0_i32, %m[%i] {expect.live} : memref<8xi32>
    %next = arith.addi %i, %c1 : index
    memref.store %c1_i32, %m[%next] : memref<8xi32>
    %x = memref.load %m[%next] : memref<8xi32>
    vector.print %x : i32
  }
  return %m : memref<8xi32>
}

llvm.func @remove_past_aligned_store_of_same_value(%p: !llvm.ptr, %q: !llvm.ptr, %v: i32) -> i32 {
  llvm.store %v, %p {alignment = 4, expect.live} : i32, !llvm.ptr
  llvm.store %v, %q {alignment = 4, expect.live} : i32, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.store %v, %p {alignment = 4, expect.dead} : i32, !llvm.ptr
  llvm.return %r : i32
}

llvm.func @keep_past_aligned_store_of_other_value(%p: !llvm.ptr, %q: !llvm.ptr, %v: i32, %w: i32) -> i32 {
  llvm.store %v, %p {alignment = 4} : i32, !llvm.ptr
  llvm.store %w, %q {alignment = 4} : i32, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.store %v, %p {alignment = 4, expect.live} : i32, !llvm.ptr
  llvm.return %r : i32
}

llvm.func @keep_past_unaligned_store(%p: !llvm.ptr, %q: !llvm.ptr, %v: i32) -> i32 {
  llvm.store %v, %p {alignment = 4} : i32, !llvm.ptr
  llvm.store %v, %q {alignment = 2} : i32, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.store %v, %p {alignment = 4, expect.live} : i32, !llvm.ptr
  llvm.return %r : i32
}

llvm.func @keep_unaligned_store(%p: !llvm.ptr, %q: !llvm.ptr, %v: i32) -> i32 {
  llvm.store %v, %p {alignment = 2} : i32, !llvm.ptr
  llvm.store %v, %q {alignment = 4} : i32, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.store %v, %p {alignment = 2, expect.live} : i32, !llvm.ptr
  llvm.return %r : i32
}

llvm.func @keep_after_shifted_store(%p: !llvm.ptr, %v: i32) -> i32 {
  %q = llvm.getelementptr inbounds %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %v, %p : i32, !llvm.ptr
  llvm.store %v, %q : i32, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.store %v, %p {expect.live} : i32, !llvm.ptr
  llvm.return %r : i32
}

llvm.func @keep_after_volatile_witness(%p: !llvm.ptr, %v: i32) {
  llvm.store volatile %v, %p {expect.live} : i32, !llvm.ptr
  llvm.store %v, %p {expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_after_atomic_witness(%p: !llvm.ptr, %v: i32) -> i32 {
  llvm.store %v, %p atomic unordered {alignment = 4} : i32, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.store %v, %p {expect.live} : i32, !llvm.ptr
  llvm.return %r : i32
}

llvm.func @keep_after_new_life(%v: i32) -> i32 {
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %p = llvm.alloca %c1 x i32 : (i64) -> !llvm.ptr
  llvm.store %v, %p : i32, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.intr.lifetime.end %p : !llvm.ptr
  llvm.intr.lifetime.start %p : !llvm.ptr
  llvm.store %v, %p {expect.live} : i32, !llvm.ptr
  %s = llvm.load %p : !llvm.ptr -> i32
  %sum = llvm.add %r, %s : i32
  llvm.return %sum : i32
}
