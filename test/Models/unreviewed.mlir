// RUN: %check-dse %s
// RUN: dse-opt %s --memssa-opt | FileCheck %s
// RUN: dse-opt %s --memssa-infer-effects | FileCheck %s --check-prefix=INFER

// Upstream ops that declare no effects, and have some.

#sparse = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>

shard.grid @grid(shape = 4)

func.func @keep_file_name(%name: !llvm.ptr, %x: i8, %y: i8) -> tensor<?xf32, #sparse> {
  llvm.store %x, %name {expect.live} : i8, !llvm.ptr
  %t = sparse_tensor.new %name : !llvm.ptr to tensor<?xf32, #sparse>
  llvm.store %y, %name : i8, !llvm.ptr
  return %t : tensor<?xf32, #sparse>
}

memref.global @count : memref<i32>

func.func @keep_read_by_literal(%x: i32, %y: i32) -> i32 {
  %count = memref.get_global @count : memref<i32>
  memref.store %x, %count[] {expect.live} : memref<i32>
  %v = emitc.literal "count" : i32
  memref.store %y, %count[] : memref<i32>
  return %v : i32
}

// CHECK-LABEL: @keep_groups_apart
// CHECK-COUNT-2: async.create_group
// CHECK: memref.load
func.func @keep_groups_apart(%a: memref<?xi32>, %n: index, %x: i32) -> i32 {
  %first = async.create_group %n : !async.group
  %second = async.create_group %n : !async.group
  %i = builtin.unrealized_conversion_cast %first : !async.group to index
  %j = builtin.unrealized_conversion_cast %second : !async.group to index
  memref.store %x, %a[%i] : memref<?xi32>
  %v = memref.load %a[%j] : memref<?xi32>
  return %v : i32
}

// The other processes wait for this one.
// CHECK-LABEL: @keep_split_of_dead_store
// CHECK: mpi.comm_split
func.func @keep_split_of_dead_store(%a: memref<i32>, %comm: !mpi.comm, %x: i32) {
  %part = mpi.comm_split(%comm, %x, %x) : !mpi.comm
  %rank = mpi.comm_rank(%part) : i32
  memref.store %rank, %a[] {expect.dead} : memref<i32>
  memref.store %x, %a[] : memref<i32>
  return
}

// CHECK-LABEL: @keep_collective_of_dead_store
// CHECK: shard.all_reduce
func.func @keep_collective_of_dead_store(%a: memref<f32>, %t: tensor<f32>, %x: f32) {
  %sum = shard.all_reduce %t on @grid grid_axes = [0] : tensor<f32> -> tensor<f32>
  %v = tensor.extract %sum[] : tensor<f32>
  memref.store %v, %a[] {expect.dead} : memref<f32>
  memref.store %x, %a[] : memref<f32>
  return
}

// INFER-LABEL: @loop_may_not_end
// INFER-NOT: memfx.effects<>
func.func @loop_may_not_end(%c: tensor<i1>) {
  %r = tosa.while_loop (%d = %c) : (tensor<i1>) -> tensor<i1> {
    tosa.yield %d : tensor<i1>
  } do {
  ^bb0(%d: tensor<i1>):
    tosa.yield %d : tensor<i1>
  }
  return
}
