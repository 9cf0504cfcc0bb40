// Cycles with several entries.
// RUN: dse-opt --memssa-print %s -o /dev/null 2>&1 | FileCheck %s

// CHECK-LABEL: MemorySSA of @two_entries
// CHECK-NEXT: segment 0 -> 2, 1
// CHECK-NEXT:   1 = def(liveOnEntry) clobber(liveOnEntry) memref.store
// CHECK-NEXT: segment 1 -> 2, 3
// CHECK-NEXT:   2 = phi(1, 4)
// CHECK-NEXT:   3 = def(2) clobber(2) memref.store
// CHECK-NEXT: segment 2 -> 1
// CHECK-NEXT:   4 = phi(1, 3)
// CHECK-NEXT:   use(4) clobber(1) {{.*}} memref.load
// CHECK-NEXT:   use(4) clobber(4) {{.*}} memref.load
// CHECK-NEXT: segment 3
// CHECK-NEXT:   use(3) clobber(1) {{.*}} memref.load
// CHECK-NEXT:   use(3) clobber(3) func.return
func.func @two_entries(%m: memref<2xi32>, %v: i32, %c: i1, %d: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %v, %m[%c0] : memref<2xi32>
  cf.cond_br %c, ^left, ^right
^left:
  %a = memref.load %m[%c0] : memref<2xi32>
  %b = memref.load %m[%c1] : memref<2xi32>
  cf.br ^right
^right:
  memref.store %v, %m[%c1] : memref<2xi32>
  cf.cond_br %d, ^left, ^exit
^exit:
  %r = memref.load %m[%c0] : memref<2xi32>
  return
}

// CHECK-LABEL: MemorySSA of @def_before_second_entry
// CHECK-NEXT: segment 0 -> 3, 1
// CHECK-NEXT: segment 1 -> 2
// CHECK-NEXT:   1 = def(liveOnEntry) clobber(liveOnEntry) memref.store
// CHECK-NEXT: segment 2 -> 3, 4
// CHECK-NEXT:   2 = phi(1, 3)
// CHECK-NEXT: segment 3 -> 2
// CHECK-NEXT:   3 = phi(liveOnEntry, 2)
// CHECK-NEXT:   use(3) clobber(3) {{.*}} memref.load
// CHECK-NEXT: segment 4
// CHECK-NEXT:   use(2) clobber(2) func.return
func.func @def_before_second_entry(%m: memref<i32>, %v: i32, %c: i1, %d: i1) {
  cf.cond_br %c, ^left, ^side
^side:
  memref.store %v, %m[] : memref<i32>
  cf.br ^right
^left:
  %a = memref.load %m[] : memref<i32>
  cf.br ^right
^right:
  cf.cond_br %d, ^left, ^exit
^exit:
  return
}
