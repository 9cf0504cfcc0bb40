// RUN: %check-dse %s

// What the module says of its symbols.

module attributes {llvm.module_asm = ["movl named, %eax"]} {
llvm.mlir.global internal @named(0 : i32) : i32

llvm.func @keep_named_by_assembly(%x: i32) {
  %named = llvm.mlir.addressof @named : !llvm.ptr
  llvm.store %x, %named {expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @interposable(%p: !llvm.ptr) {
  llvm.return
}

llvm.func @keep_across_interposable(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.call @interposable(%p) : (!llvm.ptr) -> ()
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.module_flags [#llvm.mlir.module_flag<error, "SemanticInterposition", 1 : i32>]
}
