// Versions and phis across blocks.
// RUN: dse-opt --memssa-print %s -o /dev/null 2>&1 | FileCheck %s

// CHECK-LABEL: MemorySSA of @straight
// CHECK-NEXT: segment 0
// CHECK-NEXT:   1 = def(liveOnEntry) clobber(liveOnEntry) memref.store
// CHECK-NEXT:   2 = def(1) clobber(liveOnEntry) memref.store
// CHECK-NEXT:   use(2) clobber(1) {{.*}} memref.load
// CHECK-NEXT:   use(2) clobber(2) func.return
func.func @straight(%m: memref<2xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %v, %m[%c0] : memref<2xi32>
  memref.store %v, %m[%c1] : memref<2xi32>
  %r = memref.load %m[%c0] : memref<2xi32>
  return %r : i32
}

// CHECK-LABEL: MemorySSA of @diamond
// CHECK-NEXT: segment 0 -> 1, 2
// CHECK-NEXT:   1 = def(liveOnEntry) clobber(liveOnEntry) memref.store
// CHECK-NEXT: segment 1 -> 2
// CHECK-NEXT:   2 = def(1) clobber(liveOnEntry) memref.store
// CHECK-NEXT: segment 2
// CHECK-NEXT:   3 = phi(1, 2)
// CHECK-NEXT:   use(3) clobber(1) {{.*}} memref.load
// CHECK-NEXT:   use(3) clobber(3) {{.*}} memref.load
// CHECK-NEXT:   use(3) clobber(3) func.return
func.func @diamond(%m: memref<2xi32>, %v: i32, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %v, %m[%c0] : memref<2xi32>
  cf.cond_br %c, ^write, ^join
^write:
  memref.store %v, %m[%c1] : memref<2xi32>
  cf.br ^join
^join:
  %a = memref.load %m[%c0] : memref<2xi32>
  %b = memref.load %m[%c1] : memref<2xi32>
  return
}

// CHECK-LABEL: MemorySSA of @no_phi_without_def
// CHECK-NEXT: segment 0 -> 1
// CHECK-NEXT:   1 = def(liveOnEntry) clobber(liveOnEntry) memref.store
// CHECK-NEXT: segment 1 -> 1, 2
// CHECK-NEXT:   use(1) clobber(1) {{.*}} memref.load
// CHECK-NEXT: segment 2
// CHECK-NEXT:   use(1) clobber(1) func.return
func.func @no_phi_without_def(%m: memref<i32>, %v: i32, %c: i1) {
  memref.store %v, %m[] : memref<i32>
  cf.br ^loop
^loop:
  %r = memref.load %m[] : memref<i32>
  cf.cond_br %c, ^loop, ^exit
^exit:
  return
}

// CHECK-LABEL: MemorySSA of @loop
// CHECK-NEXT: segment 0 -> 1
// CHECK-NEXT: segment 1 -> 1, 2
// CHECK-NEXT:   1 = phi(liveOnEntry, 2)
// CHECK-NEXT:   use(1) clobber(liveOnEntry) {{.*}} memref.load
// CHECK-NEXT:   use(1) clobber(1) {{.*}} memref.load
// CHECK-NEXT:   2 = def(1) clobber(1) memref.store
// CHECK-NEXT: segment 2
// CHECK-NEXT:   use(2) clobber(2) func.return
func.func @loop(%m: memref<2xi32>, %v: i32, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^loop
^loop:
  %a = memref.load %m[%c0] : memref<2xi32>
  %b = memref.load %m[%c1] : memref<2xi32>
  memref.store %v, %m[%c1] : memref<2xi32>
  cf.cond_br %c, ^loop, ^exit
^exit:
  return
}

// CHECK-LABEL: MemorySSA of @unreachable_block
// CHECK-NEXT: segment 0 -> 1
// CHECK-NEXT: segment 1
// CHECK-NEXT:   use(liveOnEntry) clobber(liveOnEntry) {{.*}} memref.load
// CHECK-NEXT:   use(liveOnEntry) clobber(liveOnEntry) func.return
func.func @unreachable_block(%m: memref<i32>, %v: i32) {
  cf.br ^exit
^nowhere:
  memref.store %v, %m[] : memref<i32>
  cf.br ^exit
^exit:
  %r = memref.load %m[] : memref<i32>
  return
}
