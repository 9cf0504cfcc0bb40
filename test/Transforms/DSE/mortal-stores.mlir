// RUN: %check-dse %s

// A store to shared memory that nothing else overwrites gets no cells. It may
// still lie in cells that are there for its neighbours, and those know nothing
// of its tag.

#root = #llvm.tbaa_root<id = "root">
#int_type = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#int = #llvm.tbaa_tag<base_type = #int_type, access_type = #int_type, offset = 0>

// Each loop below runs for ever: its only exit is a broken assumption.
llvm.func @keep_store_between_neighbours(%p: !llvm.ptr, %q: !llvm.ptr, %port: !llvm.ptr {llvm.noalias}, %holds: i1, %x: i32, %y: i32) {
  %middle = llvm.getelementptr %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
  %last = llvm.getelementptr %p[16] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %last {expect.dead} : i32, !llvm.ptr
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.store %y, %last : i32, !llvm.ptr
  llvm.br ^loop
^loop:
  llvm.store %x, %middle {expect.live} : i32, !llvm.ptr
  %v = llvm.load %q {tbaa = [#int]} : !llvm.ptr -> i32
  llvm.store volatile %v, %port : i32, !llvm.ptr
  llvm.cond_br %holds, ^loop, ^never
^never:
  llvm.unreachable
}

llvm.func @keep_source_of_copy_between_neighbours(%p: !llvm.ptr, %q: !llvm.ptr, %port: !llvm.ptr {llvm.noalias}, %holds: i1, %x: i32, %y: i32) {
  %four = llvm.mlir.constant(4 : i64) : i64
  %t = llvm.alloca %four x i8 : (i64) -> !llvm.ptr
  %middle = llvm.getelementptr %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
  %last = llvm.getelementptr %p[16] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %last {expect.dead} : i32, !llvm.ptr
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.store %y, %last : i32, !llvm.ptr
  llvm.br ^loop
^loop:
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  "llvm.intr.memcpy"(%middle, %t, %four) <{isVolatile = false}> {expect.live} : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %v = llvm.load %q {tbaa = [#int]} : !llvm.ptr -> i32
  llvm.store volatile %v, %port : i32, !llvm.ptr
  llvm.cond_br %holds, ^loop, ^never
^never:
  llvm.unreachable
}
