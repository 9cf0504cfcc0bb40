// RUN: %check-dse %s

gpu.module @kernels {
  func.func private @library()

  gpu.func @remove_only_between_barriers(%a: memref<64xi32> {llvm.noalias}, %b: memref<i32>, %x: i32, %y: i32) kernel {
    %i = gpu.thread_id x
    memref.store %x, %a[%i] {expect.dead} : memref<64xi32>
    %v = memref.load %b[] : memref<i32>
    gpu.printf "%d", %v : i32
    // The other threads have the same argument.
    memref.store %v, %a[%i] {expect.live} : memref<64xi32>
    gpu.barrier
    gpu.barrier
    memref.store %y, %a[%i] : memref<64xi32>
    gpu.return
  }

  gpu.func @keep_before_call_that_may_be_barrier(%a: memref<64xi32> {llvm.noalias}, %x: i32) kernel {
    %i = gpu.thread_id x
    %old = memref.load %a[%i] : memref<64xi32>
    func.call @library() : () -> ()
    memref.store %old, %a[%i] {expect.live} : memref<64xi32>
    gpu.return
  }

  gpu.func @keep_workgroup_attribution(%other: index, %x: i32, %y: i32)
      workgroup(%shared: memref<64xi32, #gpu.address_space<workgroup>>) kernel {
    %i = gpu.thread_id x
    memref.store %x, %shared[%i] {expect.live} : memref<64xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    gpu.barrier
    memref.store %y, %shared[%i] : memref<64xi32, #gpu.address_space<workgroup>>
    %v = memref.load %shared[%other] : memref<64xi32, #gpu.address_space<workgroup>>
    gpu.printf "%d", %v : i32
    gpu.return
  }

  gpu.func @keep_before_tile_store(%a: memref<32x32xf16>, %tile: !gpu.mma_matrix<16x16xf16, "COp">, %x: f16) {
    %c0 = arith.constant 0 : index
    %c20 = arith.constant 20 : index
    memref.store %x, %a[%c20, %c20] {expect.live} : memref<32x32xf16>
    gpu.subgroup_mma_store_matrix %tile, %a[%c0, %c0] {leadDimension = 32 : index} : !gpu.mma_matrix<16x16xf16, "COp">, memref<32x32xf16>
    gpu.return
  }

  gpu.func @keep_before_code_for_one_lane(%a: memref<64xi32>, %x: i32, %y: i32) kernel {
    %lane = gpu.lane_id
    memref.store %x, %a[%lane] {expect.live} : memref<64xi32>
    gpu.warp_execute_on_lane_0(%lane)[32] {
      memref.store %y, %a[%lane] : memref<64xi32>
    }
    gpu.return
  }
}
