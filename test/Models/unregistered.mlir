// RUN: %check-dse %s --allow-unregistered-dialect

// Ops with no interfaces at all.

func.func @remove_only_private(%a: memref<i32>, %x: i32, %y: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  // hasEffect<Read> is false for an unknown op, yet it may read any visible memory.
  memref.store %x, %a[] {expect.live} : memref<i32>
  // It cannot reach a local slot that never escaped.
  memref.store %x, %t[] {expect.dead} : memref<i32>
  "unknown.tick"() : () -> ()
  memref.store %y, %a[] : memref<i32>
  memref.store %y, %t[] : memref<i32>
  %r = memref.load %t[] : memref<i32>
  return %r : i32
}

func.func @keep_unknown_region_may_run_later(%out: memref<i32>, %x: i32) {
  %t = memref.alloca() : memref<i32>
  %closure = "unknown.capture"() ({
    %v = memref.load %t[] : memref<i32>
    memref.store %v, %out[] : memref<i32>
    "unknown.end"() : () -> ()
  }) : () -> !unknown.closure
  // A use inside an unknown region is an escape: the region may run at the next op.
  memref.store %x, %t[] {expect.live} : memref<i32>
  "unknown.invoke"(%closure) : (!unknown.closure) -> ()
  return
}
