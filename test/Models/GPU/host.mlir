// RUN: %check-dse %s

func.func @remove_before_memset(%a: memref<8xi32>, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  memref.store %x, %a[%c0] {expect.dead} : memref<8xi32>
  gpu.memset %a, %y : memref<8xi32>, i32 {expect.live}
  return
}

func.func @remove_memset_before_memcpy(%from: memref<8xi32>, %x: i32) -> memref<8xi32> {
  %a = gpu.alloc () : memref<8xi32>
  gpu.memset %a, %x : memref<8xi32>, i32 {expect.dead}
  gpu.memcpy %a, %from : memref<8xi32>, memref<8xi32> {expect.live}
  return %a : memref<8xi32>
}

// The fill may come after the load.
func.func @keep_before_async_memset(%gate: !gpu.async.token, %x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %a = memref.alloca() : memref<8xi32>
  memref.store %x, %a[%c0] {expect.live} : memref<8xi32>
  %done = gpu.memset async [%gate] %a, %y : memref<8xi32>, i32 {expect.live}
  %r = memref.load %a[%c0] : memref<8xi32>
  gpu.wait [%done]
  return %r : i32
}

func.func @keep_source_of_async_memcpy(%to: memref<8xi32>, %gate: !gpu.async.token, %x: i32) {
  %c0 = arith.constant 0 : index
  %a = memref.alloca() : memref<8xi32>
  %done = gpu.memcpy async [%gate] %to, %a : memref<8xi32>, memref<8xi32> {expect.live}
  memref.store %x, %a[%c0] {expect.live} : memref<8xi32>
  gpu.wait [%done]
  return
}

func.func @remove_before_dealloc(%a: memref<8xi32>, %x: i32) {
  gpu.memset %a, %x : memref<8xi32>, i32 {expect.dead}
  gpu.dealloc %a {expect.live} : memref<8xi32>
  return
}

// Work that the gate stands for may still read the buffer.
func.func @keep_before_async_dealloc(%a: memref<8xi32>, %gate: !gpu.async.token, %x: i32) {
  %c0 = arith.constant 0 : index
  memref.store %x, %a[%c0] {expect.live} : memref<8xi32>
  %done = gpu.dealloc async [%gate] %a : memref<8xi32>
  return
}

func.func @remove_only_what_launch_does_not_read(%out: memref<i32>, %x: i32) {
  %c1 = arith.constant 1 : index
  %read = memref.alloca() : memref<i32>
  %unread = memref.alloca() : memref<i32>
  memref.store %x, %read[] {expect.live} : memref<i32>
  memref.store %x, %unread[] {expect.dead} : memref<i32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %v = memref.load %read[] : memref<i32>
    memref.store %v, %out[] {expect.live} : memref<i32>
    memref.store %v, %unread[] {expect.dead} : memref<i32>
    gpu.terminator
  }
  return
}

func.func @keep_read_by_async_launch(%out: memref<i32>, %gate: !gpu.async.token, %x: i32) {
  %c1 = arith.constant 1 : index
  %t = memref.alloca() : memref<i32>
  %done = gpu.launch async [%gate] blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                                   threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %v = memref.load %t[] : memref<i32>
    memref.store %v, %out[] {expect.live} : memref<i32>
    gpu.terminator
  }
  memref.store %x, %t[] {expect.live} : memref<i32>
  gpu.wait [%done]
  return
}
