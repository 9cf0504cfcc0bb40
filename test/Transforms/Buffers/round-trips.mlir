// RUN: dse-opt %s --memssa-opt -o %t
// RUN: FileCheck %s < %t
// RUN: dse-opt %t --memssa-opt | diff - %t

!m = memref<8xi32>

// CHECK-LABEL: @skip_host_on_one_stream(
// CHECK-NOT:  memref.alloc
// CHECK:      %[[T:.*]] = gpu.memcpy async [%arg2] %arg1, %arg0
// CHECK-NEXT: gpu.wait [%[[T]]]
func.func @skip_host_on_one_stream(%d: !m, %e: !m {llvm.noalias}, %s: !gpu.async.token) {
  %h = memref.alloc() : !m
  %t = gpu.memcpy async [%s] %h, %d : !m, !m
  %u = gpu.memcpy async [%t] %e, %h : !m, !m
  gpu.wait [%u]
  memref.dealloc %h : !m
  return
}

// CHECK-LABEL: @remove_copy_back(
// CHECK-NEXT: gpu.wait [%arg1]
// CHECK-NEXT: return
func.func @remove_copy_back(%d: !m, %s: !gpu.async.token) {
  %h = memref.alloc() : !m
  %t = gpu.memcpy async [%s] %h, %d : !m, !m
  %u = gpu.memcpy async [%t] %d, %h : !m, !m
  gpu.wait [%u]
  memref.dealloc %h : !m
  return
}

// CHECK-LABEL: @keep_if_host_changes_it(
// CHECK: gpu.memcpy %arg0, %alloc
func.func @keep_if_host_changes_it(%d: !m, %i: index, %x: i32) {
  %h = memref.alloc() : !m
  gpu.memcpy %h, %d : !m, !m
  memref.store %x, %h[%i] : !m
  gpu.memcpy %d, %h : !m, !m
  return
}

// CHECK-LABEL: @keep_if_source_changes(
// CHECK: gpu.memcpy %arg1, %alloc
func.func @keep_if_source_changes(%d: !m, %e: !m {llvm.noalias}, %other: !m, %x: i32) {
  %h = memref.alloc() : !m
  gpu.memcpy %h, %d : !m, !m
  gpu.memset %other, %x : !m, i32
  gpu.memcpy %e, %h : !m, !m
  return
}

// CHECK-LABEL: @keep_if_source_is_freed(
// CHECK: gpu.memcpy %arg1, %alloc
func.func @keep_if_source_is_freed(%d: !m, %e: !m {llvm.noalias}) {
  %h = memref.alloc() : !m
  gpu.memcpy %h, %d : !m, !m
  gpu.dealloc %d : !m
  gpu.memcpy %e, %h : !m, !m
  return
}

// CHECK-LABEL: @keep_if_source_is_freed_meanwhile(
// CHECK: gpu.memcpy async [%arg2] %arg1, %alloc
func.func @keep_if_source_is_freed_meanwhile(%d: !m, %e: !m {llvm.noalias}, %s: !gpu.async.token) {
  %h = memref.alloc() : !m
  gpu.memcpy %h, %d : !m, !m
  %t = gpu.memcpy async [%s] %e, %h : !m, !m
  gpu.dealloc %d : !m
  gpu.wait [%t]
  return
}

// The caller may overwrite the source before it waits.
// CHECK-LABEL: @keep_if_still_running_at_return(
// CHECK: gpu.memcpy async [%arg2] %arg1, %alloc
func.func @keep_if_still_running_at_return(%d: !m, %e: !m {llvm.noalias}, %s: !gpu.async.token) -> !gpu.async.token {
  %h = memref.alloc() : !m
  gpu.memcpy %h, %d : !m, !m
  %t = gpu.memcpy async [%s] %e, %h : !m, !m
  return %t : !gpu.async.token
}

// CHECK-LABEL: @keep_if_sides_may_overlap(
// CHECK: gpu.memcpy %arg1, %alloc
func.func @keep_if_sides_may_overlap(%d: !m, %e: !m) {
  %h = memref.alloc() : !m
  gpu.memcpy %h, %d : !m, !m
  gpu.memcpy %e, %h : !m, !m
  return
}

// The host cannot read the device's memory.
// CHECK-LABEL: @keep_for_host_copy(
// CHECK: memref.copy %alloc, %arg1
func.func @keep_for_host_copy(%d: !m, %out: !m {llvm.noalias}) {
  %h = memref.alloc() : !m
  gpu.memcpy %h, %d : !m, !m
  memref.copy %h, %out : !m to !m
  return
}

// One upload is not to become two.
// CHECK-LABEL: @keep_copy_within_device(
// CHECK: gpu.memcpy %arg1, %memref
func.func @keep_copy_within_device(%h: !m, %e: !m {llvm.noalias}) -> !m {
  %d = gpu.alloc () : !m
  gpu.memcpy %d, %h : !m, !m
  gpu.memcpy %e, %d : !m, !m
  return %d : !m
}

// RUN: dse-opt %s --memssa-opt --remarks-filter=memssa -o /dev/null 2>&1 | FileCheck %s --check-prefix=REMARK
// REMARK-DAG: RedirectedRead
// REMARK-DAG: RedundantWrite
// REMARK-DAG: DeadWrite
// REMARK-DAG: SlowerTransfer
