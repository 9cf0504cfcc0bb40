// RUN: %check-dse %s

// A store may change the type of memory, and so do more than it seems to.

#root = #llvm.tbaa_root<id = "types">
#int_type = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#float_type = #llvm.tbaa_type_desc<id = "float", members = {<#root, 0>}>
#int = #llvm.tbaa_tag<base_type = #int_type, access_type = #int_type, offset = 0>
#float = #llvm.tbaa_tag<base_type = #float_type, access_type = #float_type, offset = 0>

llvm.func @remove_with_same_tag(%p: !llvm.ptr) -> i32 {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  llvm.store %c0_i32, %p {tbaa = [#int], expect.live} : i32, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.store %c0_i32, %p {tbaa = [#int], expect.dead} : i32, !llvm.ptr
  llvm.return %r : i32
}

llvm.func @remove_after_untagged_store(%p: !llvm.ptr) -> i32 {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  llvm.store %c0_i32, %p {expect.live} : i32, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.store %c0_i32, %p {tbaa = [#int], expect.dead} : i32, !llvm.ptr
  llvm.return %r : i32
}

llvm.func @keep_change_of_type(%p: !llvm.ptr) -> i32 {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %c0_f32 = llvm.mlir.constant(0.0 : f32) : f32
  llvm.store %c0_i32, %p {tbaa = [#int]} : i32, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.store %c0_f32, %p {tbaa = [#float], expect.live} : f32, !llvm.ptr
  llvm.return %r : i32
}

llvm.func @keep_untagged_after_tagged(%p: !llvm.ptr) -> i32 {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  llvm.store %c0_i32, %p {tbaa = [#int]} : i32, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.store %c0_i32, %p {expect.live} : i32, !llvm.ptr
  llvm.return %r : i32
}

llvm.func @keep_tagged_after_untagged_load(%p: !llvm.ptr) {
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.store %v, %p {tbaa = [#int], expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_past_store_of_other_type(%p: !llvm.ptr, %q: !llvm.ptr, %f: f32) {
  %v = llvm.load %p {tbaa = [#int]} : !llvm.ptr -> i32
  llvm.store %f, %q {tbaa = [#float]} : f32, !llvm.ptr
  llvm.store %v, %p {tbaa = [#int], expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_tagged_move_to_itself(%p: !llvm.ptr) {
  %c4 = llvm.mlir.constant(4 : i64) : i64
  "llvm.intr.memmove"(%p, %p, %c4) <{isVolatile = false}> {tbaa = [#float], expect.live} : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

llvm.func @keep_tagged_copy_back(%a: !llvm.ptr {llvm.noalias}, %b: !llvm.ptr {llvm.noalias}) {
  %c4 = llvm.mlir.constant(4 : i64) : i64
  "llvm.intr.memcpy"(%a, %b, %c4) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memcpy"(%b, %a, %c4) <{isVolatile = false}> {tbaa = [#float], expect.live} : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

llvm.func @keep_copy_that_changes_type(%a: !llvm.ptr {llvm.noalias}, %b: !llvm.ptr {llvm.noalias}) -> i32 {
  %c4 = llvm.mlir.constant(4 : i64) : i64
  "llvm.intr.memcpy"(%a, %b, %c4) <{isVolatile = false}> {tbaa = [#int]} : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %r = llvm.load %a : !llvm.ptr -> i32
  "llvm.intr.memcpy"(%a, %b, %c4) <{isVolatile = false}> {tbaa = [#float], expect.live} : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return %r : i32
}
