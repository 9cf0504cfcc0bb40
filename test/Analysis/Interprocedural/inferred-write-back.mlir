// Inference says that @touch reads and writes. DSE then removes both accesses and
// leaves the attribute. Its `writes` must not be joined with the new body's lack
// of reads, or the call would kill the caller's store.

// RUN: dse-opt %s --memssa-infer-effects --memssa-opt | FileCheck %s
// RUN: dse-opt %s --memssa-infer-effects --memssa-dse | FileCheck %s

// CHECK-LABEL: func.func @caller
// CHECK: memfx.store

func.func private @touch(%p: !memfx.ptr) {
  %v = memfx.load %p : i64
  memfx.store %v, %p : i64
  return
}
func.func @caller(%p: !memfx.ptr, %x: i64) {
  memfx.store %x, %p : i64
  call @touch(%p) : (!memfx.ptr) -> ()
  return
}
