// RUN: %check-dse %s

// One removal allows another, and a single run makes both.

#root = #llvm.tbaa_root<id = "root">
#int = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#float = #llvm.tbaa_type_desc<id = "float", members = {<#root, 0>}>
#i = #llvm.tbaa_tag<base_type = #int, access_type = #int, offset = 0>
#f = #llvm.tbaa_tag<base_type = #float, access_type = #float, offset = 0>
llvm.func @remove_after_untagged(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32, %z: i32) -> f32 {
  llvm.store %x, %p {tbaa = [#i], expect.dead} : i32, !llvm.ptr
  %v = llvm.load %q {tbaa = [#f]} : !llvm.ptr -> f32
  llvm.store %y, %p {expect.dead} : i32, !llvm.ptr
  llvm.store %z, %p {tbaa = [#i]} : i32, !llvm.ptr
  llvm.return %v : f32
}

llvm.func @remove_after_atomic(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t atomic unordered {alignment = 4, expect.dead} : i32, !llvm.ptr
  llvm.intr.lifetime.end %t : !llvm.ptr
  %same = llvm.icmp "eq" %t, %q : !llvm.ptr
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func internal @remove_in_recursion(%pp: !llvm.ptr, %p: !llvm.ptr, %c: i1, %x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %u = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %q = llvm.load %pp : !llvm.ptr -> !llvm.ptr
  %v = llvm.load %q : !llvm.ptr -> i32
  llvm.store %v, %t {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %q : i32, !llvm.ptr
  llvm.cond_br %c, ^again, ^done
^again:
  llvm.store %x, %u {expect.dead} : i32, !llvm.ptr
  llvm.call @remove_in_recursion(%pp, %u, %c, %x) : (!llvm.ptr, !llvm.ptr, i1, i32) -> ()
  llvm.br ^done
^done:
  llvm.return
}

llvm.func @peek(!llvm.ptr) -> i32
llvm.func @opaque()
llvm.func @remove_once_result_is_unused(%p: !llvm.ptr, %x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %v = llvm.call @peek(%t) {no_unwind, memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} : (!llvm.ptr) -> i32
  llvm.store %v, %p {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.store %x, %t {expect.dead} : i32, !llvm.ptr
  llvm.call @opaque() : () -> ()
  llvm.return
}

func.func @remove_before_loop_with_dead_copy(%a: memref<8xi32>, %x: i32, %y: i32) {
  %t = memref.alloca() : memref<8xi32>
  %u = memref.alloca() : memref<8xi32>
  %c0 = arith.constant 0 : index
  %v = memref.load %t[%c0] : memref<8xi32>
  vector.print %v : i32
  affine.store %x, %a[3] {expect.dead} : memref<8xi32>
  affine.for %i = 0 to 8 {
    memref.copy %a, %t {expect.dead} : memref<8xi32> to memref<8xi32>
    affine.store %y, %a[%i] : memref<8xi32>
  }
  return
}
