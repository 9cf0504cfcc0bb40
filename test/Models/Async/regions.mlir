// RUN: %check-dse %s

async.func @remove_only_between_awaits(%a: memref<i32>, %gate: !async.token, %x: i32, %y: i32) -> !async.token {
  memref.store %y, %a[] {expect.dead} : memref<i32>
  memref.store %x, %a[] {expect.live} : memref<i32>
  async.await %gate : !async.token
  memref.store %y, %a[] {expect.live} : memref<i32>
  async.return
}

func.func @keep_before_async_call(%a: memref<i32>, %gate: !async.token, %x: i32, %y: i32) {
  memref.store %x, %a[] {expect.live} : memref<i32>
  %done = async.call @remove_only_between_awaits(%a, %gate, %x, %y) : (memref<i32>, !async.token, i32, i32) -> !async.token
  return
}

func.func @remove_within_task(%a: memref<i32>, %x: i32, %y: i32) -> !async.token {
  %done = async.execute {
    memref.store %x, %a[] {expect.dead} : memref<i32>
    memref.store %y, %a[] {expect.live} : memref<i32>
    async.yield
  }
  return %done : !async.token
}

func.func @keep_in_buffer_that_task_yields(%x: i32) -> i32 {
  %done, %value = async.execute -> !async.value<memref<i32>> {
    %t = memref.alloc() : memref<i32>
    memref.store %x, %t[] {expect.live} : memref<i32>
    async.yield %t : memref<i32>
  }
  %a = async.await %value : !async.value<memref<i32>>
  %r = memref.load %a[] : memref<i32>
  return %r : i32
}

func.func @keep_in_outer_stack_slot(%x: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  %done = async.execute {
    memref.store %x, %t[] {expect.live} : memref<i32>
    async.yield
  }
  async.await %done : !async.token
  %r = memref.load %t[] : memref<i32>
  return %r : i32
}
