// The walker passes the defs that cannot write the bytes.
// RUN: dse-opt --memssa-print %s -o /dev/null 2>&1 | FileCheck %s

#root = #llvm.tbaa_root<id = "types">
#int_type = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#float_type = #llvm.tbaa_type_desc<id = "float", members = {<#root, 0>}>
#int = #llvm.tbaa_tag<base_type = #int_type, access_type = #int_type, offset = 0>
#float = #llvm.tbaa_tag<base_type = #float_type, access_type = #float_type, offset = 0>

llvm.func @unknown()
llvm.func @keep(!llvm.ptr)

// CHECK-LABEL: MemorySSA of @call_before_and_after_capture
// CHECK-NEXT: segment 0
// CHECK-NEXT:   1 = def(liveOnEntry) clobber(liveOnEntry) {{.*}} llvm.alloca
// CHECK-NEXT:   2 = def(1) clobber(1) llvm.store
// CHECK-NEXT:   3 = def(2) clobber(2) llvm.call
// CHECK-NEXT:   use(3) clobber(2) {{.*}} llvm.load
// CHECK-NEXT:   4 = def(3) clobber(3) llvm.call
// CHECK-NEXT:   5 = def(4) clobber(4) llvm.call
// CHECK-NEXT:   use(5) clobber(5) {{.*}} llvm.load
// CHECK-NEXT:   use(5) clobber(5) llvm.return
llvm.func @call_before_and_after_capture(%v: i32) {
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %p = llvm.alloca %c1 x i32 : (i64) -> !llvm.ptr
  llvm.store %v, %p : i32, !llvm.ptr
  llvm.call @unknown() : () -> ()
  %a = llvm.load %p : !llvm.ptr -> i32
  llvm.call @keep(%p) : (!llvm.ptr) -> ()
  llvm.call @unknown() : () -> ()
  %b = llvm.load %p : !llvm.ptr -> i32
  llvm.return
}

// CHECK-LABEL: MemorySSA of @type_tags
// CHECK-NEXT: segment 0
// CHECK-NEXT:   1 = def(liveOnEntry) clobber(liveOnEntry) llvm.store
// CHECK-NEXT:   use(1) clobber(liveOnEntry) {{.*}} llvm.load
// CHECK-NEXT:   use(1) clobber(1) {{.*}} llvm.load
// CHECK-NEXT:   use(1) clobber(1) llvm.return
llvm.func @type_tags(%p: !llvm.ptr, %q: !llvm.ptr, %f: f32) {
  llvm.store %f, %q {tbaa = [#float]} : f32, !llvm.ptr
  %a = llvm.load %p {tbaa = [#int]} : !llvm.ptr -> i32
  %b = llvm.load %q {tbaa = [#int]} : !llvm.ptr -> i32
  llvm.return
}

// CHECK-LABEL: MemorySSA of @neighbour_in_loop
// CHECK-NEXT: segment 0 -> 1, 2
// CHECK-NEXT: segment 1 -> 1, 2
// CHECK-NEXT:   1 = phi(liveOnEntry, 2)
// CHECK-NEXT:   2 = def(1) clobber(1) memref.store
// CHECK-NEXT:   use(2) clobber(1) {{.*}} memref.load
// CHECK-NEXT: segment 2
// CHECK-NEXT:   3 = phi(liveOnEntry, 2)
// CHECK-NEXT:   use(3) clobber(3) func.return
func.func @neighbour_in_loop(%m: memref<?xi32>, %v: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %j = arith.addi %i, %c1 : index
    memref.store %v, %m[%j] : memref<?xi32>
    %r = memref.load %m[%i] : memref<?xi32>
  }
  return
}

// CHECK-LABEL: MemorySSA of @strided_box
// CHECK-NEXT: segment 0
// CHECK-NEXT:   1 = def(liveOnEntry) clobber(liveOnEntry) linalg.fill
// CHECK-NEXT:   use(1) clobber(liveOnEntry) {{.*}} memref.load
// CHECK-NEXT:   use(1) clobber(1) {{.*}} memref.load
// CHECK-NEXT:   use(1) clobber(1) func.return
func.func @strided_box(%m: memref<8xi32>, %v: i32) {
  %c3 = arith.constant 3 : index
  %c6 = arith.constant 6 : index
  %even = memref.subview %m[0] [4] [2] : memref<8xi32> to memref<4xi32, strided<[2]>>
  linalg.fill ins(%v : i32) outs(%even : memref<4xi32, strided<[2]>>)
  %a = memref.load %m[%c3] : memref<8xi32>
  %b = memref.load %m[%c6] : memref<8xi32>
  return
}

// CHECK-LABEL: MemorySSA of @latest_of_two_places
// CHECK-NEXT: segment 0
// CHECK-NEXT:   1 = def(liveOnEntry) clobber(liveOnEntry) {{.*}} memref.alloca
// CHECK-NEXT:   2 = def(1) clobber(liveOnEntry) {{.*}} memref.alloca
// CHECK-NEXT:   3 = def(2) clobber(liveOnEntry) {{.*}} memref.alloca
// CHECK-NEXT:   4 = def(3) clobber(2) memref.store
// CHECK-NEXT:   5 = def(4) clobber(1) memref.store
// CHECK-NEXT:   6 = def(5) clobber(3) memref.store
// CHECK-NEXT:   7 = def(6) clobber(5) memref.copy
// CHECK-NEXT:   use(7) clobber(7) func.return
func.func @latest_of_two_places(%v: i32) {
  %a = memref.alloca() : memref<i32>
  %b = memref.alloca() : memref<i32>
  %other = memref.alloca() : memref<i32>
  memref.store %v, %b[] : memref<i32>
  memref.store %v, %a[] : memref<i32>
  memref.store %v, %other[] : memref<i32>
  memref.copy %a, %b : memref<i32> to memref<i32>
  return
}
