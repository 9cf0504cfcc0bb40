// RUN: %check-dse %s

// Regions that run concurrently, later, or on some threads only. No case has a data race.

func.func private @omp_get_thread_num() -> i32

func.func @keep_async_reads_later(%out: memref<i32>, %x: i32) {
  %t = memref.alloca() : memref<i32>
  %gate = async.runtime.create : !async.token
  %done = async.execute [%gate] {
    %v = memref.load %t[] : memref<i32>
    memref.store %v, %out[] : memref<i32>
    async.yield
  }
  // The region is above in the text but waits for the gate, so it reads this store.
  memref.store %x, %t[] {expect.live} : memref<i32>
  async.runtime.set_available %gate : !async.token
  async.await %done : !async.token
  return
}

func.func @keep_async_writes_later(%x: i32, %y: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  %gate = async.runtime.create : !async.token
  // The region's store comes after the load in time, although its branch edges say before.
  memref.store %x, %t[] {expect.live} : memref<i32>
  %done = async.execute [%gate] {
    memref.store %y, %t[] : memref<i32>
    async.yield
  }
  %r = memref.load %t[] : memref<i32>
  async.runtime.set_available %gate : !async.token
  async.await %done : !async.token
  return %r : i32
}

func.func @keep_forall_may_not_run(%a: memref<8xi32>, %n: index, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  // The interface reports no edge that skips this region, but there may be no threads.
  memref.store %x, %a[%c0] {expect.live} : memref<8xi32>
  scf.forall (%j) in (%n) {
    memref.store %y, %a[%j] : memref<8xi32>
  }
  return
}

func.func @remove_within_parallel_iteration(%a: memref<8xi32>, %n: index, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    // No synchronisation lies between the two stores, so no other iteration may look.
    memref.store %x, %a[%i] {expect.dead} : memref<8xi32>
    memref.store %y, %a[%i] : memref<8xi32>
  }
  return
}

func.func @remove_covered_by_affine_parallel(%a: memref<8xi32>, %x: i32, %y: i32) {
  // The parallel loop writes every element and has finished when the op completes.
  linalg.fill {expect.dead} ins(%x : i32) outs(%a : memref<8xi32>)
  affine.parallel (%i) = (0) to (8) {
    affine.store %y, %a[%i] : memref<8xi32>
  }
  return
}

func.func @remove_only_before_barrier(%out: memref<8xi32>, %x: i32, %y: i32) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%t, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1)
             workgroup(%shared : memref<9xi32, #gpu.address_space<workgroup>>) {
    %next = arith.addi %t, %c1 : index
    // Overwritten by the same thread before any barrier.
    memref.store %y, %shared[%t] {expect.dead} : memref<9xi32, #gpu.address_space<workgroup>>
    // This thread never reads element t, but its neighbour does after the barrier.
    memref.store %x, %shared[%t] {expect.live} : memref<9xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %inside = arith.cmpi ult, %next, %c8 : index
    scf.if %inside {
      %v = memref.load %shared[%next] : memref<9xi32, #gpu.address_space<workgroup>>
      memref.store %v, %out[%t] : memref<8xi32>
    }
    gpu.terminator
  }
  return
}

func.func @keep_omp_barrier_publishes_local(%out: memref<8xi32>, %x: i32, %y: i32) {
  %c1 = arith.constant 1 : index
  %four = arith.constant 4 : i32
  %t = memref.alloca() : memref<8xi32>
  linalg.fill ins(%y : i32) outs(%t : memref<8xi32>)
  omp.parallel num_threads(%four : i32) {
    %id = func.call @omp_get_thread_num() : () -> i32
    %me = arith.index_cast %id : i32 to index
    %next = arith.addi %me, %c1 : index
    // The buffer is never passed anywhere, but the team shares it and the barrier publishes it.
    memref.store %x, %t[%me] {expect.live} : memref<8xi32>
    omp.barrier
    %v = memref.load %t[%next] : memref<8xi32>
    memref.store %v, %out[%me] : memref<8xi32>
    omp.barrier
    memref.store %y, %t[%me] : memref<8xi32>
    omp.terminator
  }
  return
}
