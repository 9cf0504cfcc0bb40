// RUN: %check-dse %s

// Ops whose declared effects leave something out.

!barriers = !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>>
!map = !nvgpu.tensormap.descriptor<tensor = memref<32xf32, 3>, swizzle = none, l2promo = none, oob = nan, interleave = none>

memref.global @source : memref<32xf32> = dense<0.0>
memref.global @tile : memref<32xf32, 3> = uninitialized
shard.grid @grid(shape = 4)

func.func @keep_read_through_descriptor(%map: !map, %barriers: !barriers, %x: f32, %y: f32) {
  %c0 = arith.constant 0 : index
  %source = memref.get_global @source : memref<32xf32>
  %tile = memref.get_global @tile : memref<32xf32, 3>
  memref.store %x, %source[%c0] {expect.live} : memref<32xf32>
  nvgpu.tma.async.load %map[%c0], %barriers[%c0] to %tile : !map, !barriers -> memref<32xf32, 3>
  memref.store %y, %source[%c0] : memref<32xf32>
  return
}

func.func @keep_read_by_pure_collective(%a: memref<8xf32>, %x: f32, %y: f32) -> memref<8xf32> {
  %c0 = arith.constant 0 : index
  memref.store %x, %a[%c0] {expect.live} : memref<8xf32>
  %sum = shard.all_reduce %a on @grid grid_axes = [0] : memref<8xf32> -> memref<8xf32>
  memref.store %y, %a[%c0] : memref<8xf32>
  return %sum : memref<8xf32>
}

func.func @remove_past_arithmetic(%a: memref<i32>, %x: i32) {
  memref.store %x, %a[] {expect.dead} : memref<i32>
  %y = rocdl.workitem.id.x : i32
  memref.store %y, %a[] {expect.live} : memref<i32>
  return
}
