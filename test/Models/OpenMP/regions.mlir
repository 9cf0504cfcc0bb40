// RUN: %check-dse %s

omp.private {type = firstprivate} @copied : memref<i32> copy {
^bb0(%from: memref<i32>, %to: memref<i32>):
  memref.copy %from, %to : memref<i32> to memref<i32>
  omp.yield(%to : memref<i32>)
}

func.func @remove_within_thread(%a: memref<8xi32>, %i: index, %x: i32, %y: i32) {
  omp.parallel {
    memref.store %x, %a[%i] {expect.dead} : memref<8xi32>
    memref.store %y, %a[%i] {expect.live} : memref<8xi32>
    omp.terminator
  }
  return
}

func.func @remove_in_buffer_that_team_does_not_read(%i: index, %x: i32) {
  %t = memref.alloca() : memref<8xi32>
  omp.parallel {
    memref.store %x, %t[%i] {expect.dead} : memref<8xi32>
    omp.terminator
  }
  return
}

func.func @keep_read_by_clause(%out: memref<i32>, %x: i32) {
  %t = memref.alloca() : memref<i32>
  memref.store %x, %t[] {expect.live} : memref<i32>
  omp.parallel private(@copied %t -> %mine : memref<i32>) {
    %v = memref.load %mine[] : memref<i32>
    memref.store %v, %out[] {expect.live} : memref<i32>
    omp.terminator
  }
  return
}

func.func @keep_before_barrier_of_empty_loop(%a: memref<8xi32>, %i: index, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  memref.store %x, %a[%i] {expect.live} : memref<8xi32>
  omp.wsloop {
    omp.loop_nest (%j) : index = (%c0) to (%c8) step (%c1) {
      omp.yield
    }
  }
  memref.store %y, %a[%i] : memref<8xi32>
  return
}

func.func @keep_before_single(%a: memref<8xi32>, %i: index, %x: i32, %y: i32) {
  memref.store %x, %a[%i] {expect.live} : memref<8xi32>
  omp.single nowait {
    memref.store %y, %a[%i] : memref<8xi32>
    omp.terminator
  }
  return
}

func.func @keep_read_by_task(%out: memref<i32>, %x: i32) {
  %t = memref.alloca() : memref<i32>
  omp.task {
    %v = memref.load %t[] : memref<i32>
    memref.store %v, %out[] {expect.live} : memref<i32>
    omp.terminator
  }
  memref.store %x, %t[] {expect.live} : memref<i32>
  omp.taskwait
  return
}

func.func @keep_before_flush(%a: memref<i32>, %x: i32, %y: i32) {
  memref.store %x, %a[] {expect.live} : memref<i32>
  omp.flush
  memref.store %y, %a[] : memref<i32>
  return
}

func.func @keep_before_atomic_update(%a: memref<i32> {llvm.noalias}, %count: memref<i32>, %x: i32, %y: i32) {
  memref.store %x, %a[] {expect.live} : memref<i32>
  omp.atomic.update memory_order(release) %count : memref<i32> {
^bb0(%old: i32):
    %new = arith.addi %old, %x : i32
    omp.yield(%new : i32)
  }
  memref.store %y, %a[] : memref<i32>
  return
}
