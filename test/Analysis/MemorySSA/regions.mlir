// Regions that run in place are part of the graph, and others are one def.
// RUN: dse-opt --allow-unregistered-dialect --memssa-print %s -o /dev/null 2>&1 | FileCheck %s

// CHECK-LABEL: MemorySSA of @if_in_loop
// CHECK-NEXT: segment 0 -> 1, 4
// CHECK-NEXT:   1 = def(liveOnEntry) clobber(liveOnEntry) memref.store
// CHECK-NEXT: segment 1 -> 2, 3
// CHECK-NEXT:   2 = phi(1, 4)
// CHECK-NEXT: segment 2 -> 3
// CHECK-NEXT:   3 = def(2) clobber(2) memref.store
// CHECK-NEXT: segment 3 -> 1, 4
// CHECK-NEXT:   4 = phi(2, 3)
// CHECK-NEXT:   use(4) clobber(1) {{.*}} memref.load
// CHECK-NEXT: segment 4
// CHECK-NEXT:   5 = phi(1, 4)
// CHECK-NEXT:   use(5) clobber(5) {{.*}} memref.load
// CHECK-NEXT:   use(5) clobber(5) func.return
func.func @if_in_loop(%m: memref<2xi32>, %v: i32, %c: i1, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %v, %m[%c0] : memref<2xi32>
  scf.for %i = %c0 to %n step %c1 {
    scf.if %c {
      memref.store %v, %m[%c1] : memref<2xi32>
    }
    %a = memref.load %m[%c0] : memref<2xi32>
  }
  %b = memref.load %m[%c1] : memref<2xi32>
  return
}

// CHECK-LABEL: MemorySSA of @loop_that_always_runs
// CHECK-NEXT: segment 0 -> 1
// CHECK-NEXT: segment 1 -> 1, 2
// CHECK-NEXT:   1 = phi(liveOnEntry, 2)
// CHECK-NEXT:   2 = def(1) clobber(1) memref.store
// CHECK-NEXT: segment 2
// CHECK-NEXT:   use(2) clobber(2) {{.*}} memref.load
// CHECK-NEXT:   use(2) clobber(2) func.return
func.func @loop_that_always_runs(%m: memref<i32>, %v: i32) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %v, %m[] : memref<i32>
  }
  %r = memref.load %m[] : memref<i32>
  return
}

// CHECK-LABEL: MemorySSA of @parallel
// CHECK-NEXT: segment 0 -> 1, 2
// CHECK-NEXT: segment 1 -> 1, 2
// CHECK-NEXT:   1 = phi(liveOnEntry, 2)
// CHECK-NEXT:   2 = def(1) clobber(1) memref.store
// CHECK-NEXT: segment 2
// CHECK-NEXT:   3 = phi(liveOnEntry, 2)
// CHECK-NEXT:   use(3) clobber(3) {{.*}} memref.load
// CHECK-NEXT:   use(3) clobber(3) func.return
func.func @parallel(%m: memref<4xi32>, %v: i32, %n: index) {
  %c0 = arith.constant 0 : index
  scf.forall (%i) in (%n) {
    memref.store %v, %m[%i] : memref<4xi32>
  }
  %r = memref.load %m[%c0] : memref<4xi32>
  return
}

// CHECK-LABEL: MemorySSA of @opaque
// CHECK-NEXT: segment 0
// CHECK-NEXT:   1 = def(liveOnEntry) clobber(liveOnEntry) "other.region"
// CHECK-NEXT:   use(1) clobber(1) {{.*}} memref.load
// CHECK-NEXT:   use(1) clobber(1) func.return
func.func @opaque(%m: memref<i32>, %v: i32) {
  "other.region"() ({
    memref.store %v, %m[] : memref<i32>
    "other.end"() : () -> ()
  }) : () -> ()
  %r = memref.load %m[] : memref<i32>
  return
}
