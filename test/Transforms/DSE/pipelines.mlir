// On a module, with and without threads.
// RUN: dse-opt %s --memssa-dse -o %t.threaded
// RUN: dse-opt %s --memssa-dse --mlir-disable-threading -o %t.serial
// RUN: diff %t.threaded %t.serial
// RUN: FileCheck %s --check-prefixes=CHECK,CALLS,MODULE < %t.threaded

// Nested on functions, callees are known by their attributes alone.
// DEFINE: %{nested} = func.func(memssa-dse),builtin.module(func.func(memssa-dse)),gpu.module(gpu.func(memssa-dse))
// RUN: dse-opt %s --pass-pipeline='builtin.module(%{nested})' -o %t.threaded
// RUN: dse-opt %s --pass-pipeline='builtin.module(%{nested})' --mlir-disable-threading -o %t.serial
// RUN: diff %t.threaded %t.serial
// RUN: FileCheck %s --check-prefixes=CHECK,ALONE,NESTED < %t.threaded

// Inference supplies those attributes.
// RUN: dse-opt %s --pass-pipeline='builtin.module(memssa-infer-effects,%{nested})' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,CALLS,NESTED

memref.global "private" @unread : memref<i32> = uninitialized

func.func private @callee(%m: memref<i32>, %x: i32) {
  memref.store %x, %m[] : memref<i32>
  return
}

// CHECK-LABEL: func.func @overwritten_here
// CHECK-NEXT:    memref.store %arg2
// CHECK-NEXT:    return
func.func @overwritten_here(%a: memref<i32>, %x: i32, %y: i32) {
  memref.store %x, %a[] : memref<i32>
  memref.store %y, %a[] : memref<i32>
  return
}

// CHECK-LABEL: func.func @overwritten_by_callee
// ALONE-NEXT:    memref.store %arg1
// ALONE-NEXT:    call @callee
// CALLS-NEXT:    call @callee
func.func @overwritten_by_callee(%a: memref<i32>, %x: i32, %y: i32) {
  memref.store %x, %a[] : memref<i32>
  call @callee(%a, %y) : (memref<i32>, i32) -> ()
  return
}

// CHECK-LABEL: func.func @never_read
// MODULE-NEXT:   return
// NESTED-NEXT:   memref.get_global
// NESTED-NEXT:   memref.store
func.func @never_read(%x: i32) {
  %g = memref.get_global @unread : memref<i32>
  memref.store %x, %g[] : memref<i32>
  return
}

// The same name means another function here.
module @inner {
  func.func private @callee(%m: memref<i32>, %x: i32) {
    %v = memref.load %m[] : memref<i32>
    vector.print %v : i32
    return
  }

  // CHECK-LABEL: func.func @read_by_callee
  // CHECK-NEXT:    memref.store %arg2
  // CHECK-NEXT:    call @callee
  func.func @read_by_callee(%a: memref<i32>, %x: i32, %y: i32) {
    memref.store %x, %a[] : memref<i32>
    memref.store %y, %a[] : memref<i32>
    call @callee(%a, %x) : (memref<i32>, i32) -> ()
    return
  }
}

gpu.module @kernels {
  // CHECK-LABEL: gpu.func @kernel
  // CHECK-NEXT:    memref.store %arg1
  // CHECK-NEXT:    gpu.return
  gpu.func @kernel(%x: i32, %y: i32, %shared: memref<i32, #gpu.address_space<workgroup>>) kernel {
    memref.store %x, %shared[] : memref<i32, #gpu.address_space<workgroup>>
    memref.store %y, %shared[] : memref<i32, #gpu.address_space<workgroup>>
    gpu.return
  }
}
