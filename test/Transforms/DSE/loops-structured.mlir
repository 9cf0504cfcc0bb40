// RUN: %check-dse %s

// A loop nest as one write, and a store in a loop as all of its iterations.

func.func private @unknown()

func.func @remove_fill_before_loop(%m: memref<?xi32>, %x: i32, %v: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  linalg.fill {expect.dead} ins(%x : i32) outs(%m : memref<?xi32>)
  scf.for %i = %c0 to %n step %c1 {
    memref.store %v, %m[%i] {expect.live} : memref<?xi32>
  }
  return
}

func.func @remove_fill_before_nest(%m: memref<4x8xi32>, %x: i32, %v: i32) {
  linalg.fill {expect.dead} ins(%x : i32) outs(%m : memref<4x8xi32>)
  affine.for %j = 0 to 8 {
    affine.for %i = 0 to 4 {
      affine.store %v, %m[%i, %j] {expect.live} : memref<4x8xi32>
    }
  }
  return
}

func.func @remove_fill_before_parallel_loop(%m: memref<4x8xi32>, %x: i32, %v: i32) {
  linalg.fill {expect.dead} ins(%x : i32) outs(%m : memref<4x8xi32>)
  scf.forall (%i, %j) in (4, 8) {
    memref.store %v, %m[%i, %j] {expect.live} : memref<4x8xi32>
  }
  return
}

func.func @remove_fill_before_reversed_loop(%m: memref<8xi32>, %x: i32, %v: i32) {
  linalg.fill {expect.dead} ins(%x : i32) outs(%m : memref<8xi32>)
  affine.for %i = 0 to 8 {
    affine.store %v, %m[7 - %i] {expect.live} : memref<8xi32>
  }
  return
}

func.func @remove_fill_before_unrolled_loop(%m: memref<8xi32>, %x: i32, %v: i32) {
  linalg.fill {expect.dead} ins(%x : i32) outs(%m : memref<8xi32>)
  affine.for %i = 0 to 7 step 2 {
    affine.store %v, %m[%i] {expect.live} : memref<8xi32>
    affine.store %v, %m[%i + 1] {expect.live} : memref<8xi32>
  }
  return
}

func.func @remove_loop_before_loop(%m: memref<?xi32>, %x: i32, %v: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %m[%i] {expect.dead} : memref<?xi32>
  }
  scf.for %i = %c0 to %n step %c1 {
    memref.store %v, %m[%i] {expect.live} : memref<?xi32>
  }
  return
}

func.func @keep_loop_before_other_count(%m: memref<?xi32>, %x: i32, %v: i32, %n: index, %k: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %m[%i] {expect.live} : memref<?xi32>
  }
  scf.for %i = %c0 to %k step %c1 {
    memref.store %v, %m[%i] {expect.live} : memref<?xi32>
  }
  return
}

func.func @keep_element_after_last(%m: memref<9xi32>, %x: i32, %v: i32) {
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %m[%c7] {expect.dead} : memref<9xi32>
  memref.store %x, %m[%c8] {expect.live} : memref<9xi32>
  scf.for %i = %c0 to %c8 step %c1 {
    memref.store %v, %m[%i] : memref<9xi32>
  }
  return
}

func.func @keep_element_before_first(%m: memref<9xi32>, %x: i32, %v: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  memref.store %x, %m[%c0] {expect.live} : memref<9xi32>
  memref.store %x, %m[%c1] {expect.dead} : memref<9xi32>
  scf.for %i = %c1 to %c8 step %c1 {
    memref.store %v, %m[%i] : memref<9xi32>
  }
  return
}

func.func @keep_element_between_steps(%m: memref<8xi32>, %x: i32, %v: i32) {
  %c3 = arith.constant 3 : index
  %c6 = arith.constant 6 : index
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %c2 = arith.constant 2 : index
  memref.store %x, %m[%c3] {expect.live} : memref<8xi32>
  memref.store %x, %m[%c6] {expect.dead} : memref<8xi32>
  scf.for %i = %c0 to %c7 step %c2 {
    memref.store %v, %m[%i] : memref<8xi32>
  }
  return
}

func.func @keep_with_unknown_step(%m: memref<8xi32>, %x: i32, %v: i32, %s: index) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  memref.store %x, %m[%c1] {expect.live} : memref<8xi32>
  scf.for %i = %c0 to %c8 step %s {
    memref.store %v, %m[%i] : memref<8xi32>
  }
  return
}

func.func @keep_if_step_does_not_divide_count(%m: memref<?xi32>, %x: i32, %v: i32, %n: index) {
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %twice = arith.muli %n, %c2 overflow<nsw> : index
  scf.for %i = %c0 to %twice step %c2 {
    memref.store %x, %m[%i] {expect.live} : memref<?xi32>
  }
  scf.for %i = %c0 to %n step %c2 {
    memref.store %v, %m[%i] : memref<?xi32>
  }
  return
}

func.func @keep_if_loop_may_not_run(%m: memref<?xi32>, %x: i32, %v: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %m[%c0] {expect.live} : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %v, %m[%i] : memref<?xi32>
  }
  return
}

func.func @keep_fixed_place_if_loop_may_not_run(%m: memref<i32>, %x: i32, %v: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %m[] {expect.live} : memref<i32>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %v, %m[] : memref<i32>
  }
  return
}

func.func @remove_fixed_place_if_loop_runs(%m: memref<i32>, %x: i32, %v: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %m[] {expect.dead} : memref<i32>
  scf.for %i = %c0 to %c2 step %c1 {
    memref.store %v, %m[] {expect.live} : memref<i32>
  }
  return
}

func.func @keep_before_empty_loop(%m: memref<8xi32>, %x: i32, %v: i32) {
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %m[%c4] {expect.live} : memref<8xi32>
  scf.for %i = %c4 to %c4 step %c1 {
    memref.store %v, %m[%i] : memref<8xi32>
  }
  return
}

func.func @keep_if_inner_loop_may_not_run(%m: memref<8xi32>, %x: i32, %v: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  linalg.fill {expect.live} ins(%x : i32) outs(%m : memref<8xi32>)
  scf.for %i = %c0 to %c8 step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      memref.store %v, %m[%i] : memref<8xi32>
    }
  }
  return
}

func.func @keep_if_single_step_dimension_may_not_run(%m: memref<8xi32>, %x: i32, %v: i32, %n: index) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %k = arith.minui %n, %c1 : index
  linalg.fill {expect.live} ins(%x : i32) outs(%m : memref<8xi32>)
  scf.parallel (%i, %j) = (%c0, %c0) to (%c8, %k) step (%c1, %c1) {
    memref.store %v, %m[%i] : memref<8xi32>
  }
  return
}

func.func @keep_before_conditional_store(%m: memref<8xi32>, %x: i32, %v: i32, %c: i1) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  linalg.fill {expect.live} ins(%x : i32) outs(%m : memref<8xi32>)
  scf.for %i = %c0 to %c8 step %c1 {
    scf.if %c {
      memref.store %v, %m[%i] : memref<8xi32>
    }
  }
  return
}

func.func @keep_before_conditional_inner_loop(%m: memref<4x8xi32>, %x: i32, %v: i32, %c: i1) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  linalg.fill {expect.live} ins(%x : i32) outs(%m : memref<4x8xi32>)
  scf.for %i = %c0 to %c4 step %c1 {
    scf.if %c {
      scf.for %j = %c0 to %c8 step %c1 {
        memref.store %v, %m[%i, %j] : memref<4x8xi32>
      }
    }
  }
  return
}

func.func @keep_before_triangle(%m: memref<8x8xi32>, %x: i32, %v: i32) {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %m[%c0, %c5] {expect.live} : memref<8x8xi32>
  scf.for %i = %c0 to %c8 step %c1 {
    scf.for %j = %c0 to %i step %c1 {
      memref.store %v, %m[%i, %j] : memref<8x8xi32>
    }
  }
  return
}

func.func @keep_before_diagonal(%m: memref<8x8xi32>, %x: i32, %v: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  memref.store %x, %m[%c0, %c1] {expect.live} : memref<8x8xi32>
  memref.store %x, %m[%c2, %c2] {expect.dead} : memref<8x8xi32>
  scf.for %i = %c0 to %c8 step %c1 {
    memref.store %v, %m[%i, %i] : memref<8x8xi32>
  }
  return
}

func.func @keep_before_squares(%m: memref<64xi32>, %x: i32, %v: i32) {
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %m[%c2] {expect.live} : memref<64xi32>
  scf.for %i = %c0 to %c8 step %c1 {
    %j = arith.muli %i, %i : index
    memref.store %v, %m[%j] : memref<64xi32>
  }
  return
}

func.func @keep_before_masked_stores(%m: memref<8xi32>, %x: i32, %v: vector<2xi32>, %mask: vector<2xi1>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c2 = arith.constant 2 : index
  linalg.fill {expect.live} ins(%x : i32) outs(%m : memref<8xi32>)
  scf.for %i = %c0 to %c8 step %c2 {
    vector.maskedstore %m[%i], %mask, %v : memref<8xi32>, vector<2xi1>, vector<2xi32>
  }
  return
}

func.func @keep_if_loop_reads_first(%m: memref<8xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  linalg.fill {expect.live} ins(%x : i32) outs(%m : memref<8xi32>)
  scf.for %i = %c0 to %c8 step %c1 {
    %old = memref.load %m[%i] : memref<8xi32>
    %new = arith.addi %old, %x : i32
    memref.store %new, %m[%i] : memref<8xi32>
  }
  return
}

func.func @keep_if_loop_reads_ahead(%m: memref<9xi32>, %x: i32, %v: i32) {
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %m[%c3] {expect.live} : memref<9xi32>
  scf.for %i = %c0 to %c8 step %c1 {
    memref.store %v, %m[%i] : memref<9xi32>
    %j = arith.addi %i, %c1 : index
    %next = memref.load %m[%j] : memref<9xi32>
    vector.print %next : i32
  }
  return
}

func.func @remove_if_loop_reads_own_value(%m: memref<8xi32>, %x: i32, %v: i32) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  linalg.fill {expect.dead} ins(%x : i32) outs(%m : memref<8xi32>)
  scf.for %i = %c0 to %c8 step %c1 {
    memref.store %v, %m[%i] : memref<8xi32>
    %old = memref.load %m[%i] : memref<8xi32>
    %new = arith.addi %old, %x : i32
    memref.store %new, %m[%i] {expect.live} : memref<8xi32>
  }
  return
}

func.func @keep_if_loop_calls(%m: memref<8xi32>, %x: i32, %v: i32) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  linalg.fill {expect.live} ins(%x : i32) outs(%m : memref<8xi32>)
  scf.for %i = %c0 to %c8 step %c1 {
    memref.store %v, %m[%i] : memref<8xi32>
    func.call @unknown() : () -> ()
  }
  return
}

func.func @keep_earlier_iterations(%m: memref<?xi32>, %x: i32, %v: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^loop(%c0 : index)
^loop(%i: index):
  memref.store %x, %m[%i] {expect.live} : memref<?xi32>
  %next = arith.addi %i, %c1 : index
  %more = arith.cmpi slt, %next, %n : index
  cf.cond_br %more, ^loop(%next : index), ^exit
^exit:
  memref.store %v, %m[%i] {expect.live} : memref<?xi32>
  return
}

// The increment wraps from 126 to -128, and the loop goes on.
func.func @keep_store_in_wrapping_loop(%p: !llvm.ptr, %x: i8, %v: i8) {
  %c0_i8 = arith.constant 0 : i8
  %c127_i8 = arith.constant 127 : i8
  %c2_i8 = arith.constant 2 : i8
  %c128_i64 = arith.constant 128 : i64
  scf.for %i = %c0_i8 to %c127_i8 step %c2_i8 : i8 {
    %q = llvm.getelementptr %p[%i] : (!llvm.ptr, i8) -> !llvm.ptr, i8
    llvm.store %x, %q {expect.live} : i8, !llvm.ptr
  }
  "llvm.intr.memset"(%p, %v, %c128_i64) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  return
}

func.func @keep_store_in_long_unsigned_loop(%p: !llvm.ptr, %x: i8) {
  %c0_i8 = arith.constant 0 : i8
  %cm56_i8 = arith.constant -56 : i8
  %c1_i8 = arith.constant 1 : i8
  scf.for unsigned %i = %c0_i8 to %cm56_i8 step %c1_i8 : i8 {
    %q = llvm.getelementptr %p[%i] : (!llvm.ptr, i8) -> !llvm.ptr, i8
    llvm.store %x, %q {expect.live} : i8, !llvm.ptr
  }
  return
}
