// A fill or copy of bytes loses its dead ends.
// RUN: %check-dse %s
// RUN: dse-opt --memssa-dse %s | FileCheck %s

#root = #llvm.tbaa_root<id = "types">
#int_type = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#float_type = #llvm.tbaa_type_desc<id = "float", members = {<#root, 0>}>
#int = #llvm.tbaa_tag<base_type = #int_type, access_type = #int_type, offset = 0>
#float = #llvm.tbaa_tag<base_type = #float_type, access_type = #float_type, offset = 0>

// CHECK-LABEL: @remove_tail
// CHECK: %[[N:.*]] = llvm.mlir.constant(24 : i64)
// CHECK: "llvm.intr.memset"(%arg0, %arg1, %[[N]])
llvm.func @remove_tail(%p: !llvm.ptr, %x: i8, %v: i64) {
  %c32 = llvm.mlir.constant(32 : i64) : i64
  "llvm.intr.memset"(%p, %x, %c32) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  %q = llvm.getelementptr inbounds %p[24] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %v, %q : i64, !llvm.ptr
  llvm.return
}

// The tag names what lay at the old start.
// CHECK-LABEL: @remove_head_of_copy
// CHECK: %[[N:.*]] = llvm.mlir.constant(24 : i64)
// CHECK: %[[TO:.*]] = llvm.getelementptr inbounds %arg0[8]
// CHECK: %[[FROM:.*]] = llvm.getelementptr inbounds %arg1[8]
// CHECK: "llvm.intr.memcpy"(%[[TO]], %[[FROM]], %[[N]]) <{isVolatile = false}>
llvm.func @remove_head_of_copy(%p: !llvm.ptr, %from: !llvm.ptr, %v: i64) {
  %c32 = llvm.mlir.constant(32 : i64) : i64
  "llvm.intr.memcpy"(%p, %from, %c32) <{isVolatile = false}> {tbaa = [#int], expect.live} : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.store %v, %p : i64, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @keep_whole_words
// CHECK: %[[N:.*]] = llvm.mlir.constant(16 : i64)
// CHECK: %[[TO:.*]] = llvm.getelementptr inbounds %arg0[8]
// CHECK: "llvm.intr.memset"(%[[TO]], %arg1, %[[N]]) {{.*}}llvm.align = 8
llvm.func @keep_whole_words(%p: !llvm.ptr, %x: i8, %v: i8) {
  %c32 = llvm.mlir.constant(32 : i64) : i64
  %c11 = llvm.mlir.constant(11 : i64) : i64
  "llvm.intr.memset"(%p, %x, %c32) <{arg_attrs = [{llvm.align = 8 : i64}, {}, {}], isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  "llvm.intr.memset"(%p, %v, %c11) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  %q = llvm.getelementptr inbounds %p[21] : (!llvm.ptr) -> !llvm.ptr, i8
  "llvm.intr.memset"(%q, %v, %c11) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

// CHECK-LABEL: @keep_only_true_alignment
// CHECK: %[[TO:.*]] = llvm.getelementptr inbounds %arg0[16]
// CHECK: "llvm.intr.memset"(%[[TO]], {{.*}}llvm.align = 16 : i64, llvm.dereferenceable = 48
llvm.func @keep_only_true_alignment(%p: !llvm.ptr, %x: i8, %v: i128) {
  %c64 = llvm.mlir.constant(64 : i64) : i64
  "llvm.intr.memset"(%p, %x, %c64) <{arg_attrs = [{llvm.align = 64 : i64, llvm.dereferenceable = 64 : i64}, {}, {}], isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.store %v, %p : i128, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @keep_around_dead_middle
// CHECK: %[[N:.*]] = llvm.mlir.constant(32 : i64)
// CHECK: "llvm.intr.memset"(%arg0, %arg1, %[[N]])
llvm.func @keep_around_dead_middle(%p: !llvm.ptr, %x: i8, %v: i64) {
  %c32 = llvm.mlir.constant(32 : i64) : i64
  "llvm.intr.memset"(%p, %x, %c32) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  %q = llvm.getelementptr inbounds %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %v, %q : i64, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @keep_byte_that_is_read
// CHECK: %[[N:.*]] = llvm.mlir.constant(26 : i64)
// CHECK: "llvm.intr.memset"(%arg0, %arg1, %[[N]])
llvm.func @keep_byte_that_is_read(%p: !llvm.ptr, %x: i8, %v: i64) -> i8 {
  %c32 = llvm.mlir.constant(32 : i64) : i64
  "llvm.intr.memset"(%p, %x, %c32) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  %byte = llvm.getelementptr inbounds %p[25] : (!llvm.ptr) -> !llvm.ptr, i8
  %r = llvm.load %byte : !llvm.ptr -> i8
  %q = llvm.getelementptr inbounds %p[24] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %v, %q : i64, !llvm.ptr
  llvm.return %r : i8
}

// CHECK-LABEL: @keep_tail_that_one_path_leaves
// CHECK: %[[N:.*]] = llvm.mlir.constant(32 : i64)
// CHECK: "llvm.intr.memset"(%arg0, %arg1, %[[N]])
llvm.func @keep_tail_that_one_path_leaves(%p: !llvm.ptr, %x: i8, %v: i64, %c: i1) {
  %c32 = llvm.mlir.constant(32 : i64) : i64
  "llvm.intr.memset"(%p, %x, %c32) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  llvm.cond_br %c, ^write, ^exit
^write:
  %q = llvm.getelementptr inbounds %p[24] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %v, %q : i64, !llvm.ptr
  llvm.br ^exit
^exit:
  llvm.return
}

// CHECK-LABEL: @keep_volatile
// CHECK: %[[N:.*]] = llvm.mlir.constant(32 : i64)
// CHECK: "llvm.intr.memset"(%arg0, %arg1, %[[N]])
llvm.func @keep_volatile(%p: !llvm.ptr, %x: i8, %v: i64) {
  %c32 = llvm.mlir.constant(32 : i64) : i64
  "llvm.intr.memset"(%p, %x, %c32) <{isVolatile = true}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  llvm.store %v, %p : i64, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @keep_unknown_length
// CHECK: "llvm.intr.memset"(%arg0, %arg1, %arg3)
llvm.func @keep_unknown_length(%p: !llvm.ptr, %x: i8, %v: i64, %n: i64) {
  "llvm.intr.memset"(%p, %x, %n) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  llvm.store %v, %p : i64, !llvm.ptr
  llvm.return
}

// A copy reads only the bytes whose target is live.
llvm.func @keep_only_source_of_live_bytes(%x: i32) -> i32 {
  %c4 = llvm.mlir.constant(4 : i64) : i64
  %c12 = llvm.mlir.constant(12 : i64) : i64
  %from = llvm.alloca %c4 x i32 : (i64) -> !llvm.ptr
  %to = llvm.alloca %c4 x i32 : (i64) -> !llvm.ptr
  %second = llvm.getelementptr inbounds %from[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %third = llvm.getelementptr inbounds %from[2] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %x, %second {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %third {expect.live} : i32, !llvm.ptr
  "llvm.intr.memcpy"(%to, %second, %c12) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %q = llvm.getelementptr inbounds %to[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %r = llvm.load %q : !llvm.ptr -> i32
  llvm.return %r : i32
}

llvm.func @keep_source_of_move_onto_it(%p: !llvm.ptr, %x: i32) {
  %c8 = llvm.mlir.constant(8 : i64) : i64
  %second = llvm.getelementptr inbounds %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %x, %second {expect.live} : i32, !llvm.ptr
  "llvm.intr.memmove"(%p, %second, %c8) <{isVolatile = false}> {expect.live} : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}
