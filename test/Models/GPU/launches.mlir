// RUN: %check-dse %s

// A launch overwrites what its threads together are certain to store to.

func.func @remove_before_whole_grid(%a: memref<64xi32>, %n: index, %c: i1, %x: i32, %y: i32) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  gpu.memset %a, %x : memref<64xi32>, i32 {expect.dead}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c4, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c16, %sy = %c1, %sz = %c1) {
    %first = arith.muli %bx, %sx : index
    %i = arith.addi %first, %tx : index
    memref.store %y, %a[%i] : memref<64xi32>
    gpu.terminator
  }
  return
}

func.func @keep_before_small_grid(%a: memref<64xi32>, %n: index, %c: i1, %x: i32, %y: i32) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  gpu.memset %a, %x : memref<64xi32>, i32 {expect.live}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c4, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %first = arith.muli %bx, %sx : index
    %i = arith.addi %first, %tx : index
    memref.store %y, %a[%i] : memref<64xi32>
    gpu.terminator
  }
  return
}

func.func @keep_before_grid_of_unknown_size(%a: memref<64xi32>, %n: index, %c: i1, %x: i32, %y: i32) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  gpu.memset %a, %x : memref<64xi32>, i32 {expect.live}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c16, %sy = %c1, %sz = %c1) {
    %first = arith.muli %bx, %sx : index
    %i = arith.addi %first, %tx : index
    memref.store %y, %a[%i] : memref<64xi32>
    gpu.terminator
  }
  return
}

func.func @keep_before_guarded_store(%a: memref<64xi32>, %n: index, %c: i1, %x: i32, %y: i32) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  gpu.memset %a, %x : memref<64xi32>, i32 {expect.live}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c4, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c16, %sy = %c1, %sz = %c1) {
    %first = arith.muli %bx, %sx : index
    %i = arith.addi %first, %tx : index
    scf.if %c {
      memref.store %y, %a[%i] : memref<64xi32>
    }
    gpu.terminator
  }
  return
}

func.func @keep_for_thread_that_reads_first(%a: memref<64xi32>, %n: index, %c: i1, %x: i32, %y: i32) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  gpu.memset %a, %x : memref<64xi32>, i32 {expect.live}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c4, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c16, %sy = %c1, %sz = %c1) {
    %first = arith.muli %bx, %sx : index
    %i = arith.addi %first, %tx : index
    %v = memref.load %a[%tx] : memref<64xi32>
    gpu.printf "%d", %v : i32
    gpu.barrier
    memref.store %y, %a[%i] : memref<64xi32>
    gpu.terminator
  }
  return
}
