// RUN: %check-dse %s

// Functions that only share a name with the library's, and other allocators.

llvm.func @_ZdlPv(!llvm.ptr) attributes {passthrough = ["nobuiltin"]}
llvm.func @bzero(!llvm.ptr, i16)
llvm.func @memset(!llvm.ptr, i32, i64) -> !llvm.ptr attributes {passthrough = ["no-builtin-memset"]}
llvm.func @free(!llvm.ptr)
llvm.func @acquire(i64) -> (!llvm.ptr {llvm.noalias}) attributes {passthrough = [["allockind", "17"], ["allocsize", "4294967295"]]}
llvm.func @release(i64, !llvm.ptr {llvm.allocptr}) attributes {memory_effects = #llvm.memory_effects<other = none, argMem = readwrite, inaccessibleMem = readwrite, errnoMem = none, targetMem0 = none, targetMem1 = none>, no_unwind, passthrough = [["allockind", "4"]], will_return}

llvm.func weak @_ZdaPv(%p: !llvm.ptr) {
  llvm.return
}

llvm.func @keep_before_replaceable_delete(%p: !llvm.ptr {llvm.noalias}, %q: !llvm.ptr {llvm.noalias}, %x: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.call @_ZdlPv(%p) : (!llvm.ptr) -> ()
  llvm.store %x, %q {expect.live} : i32, !llvm.ptr
  llvm.call @_ZdaPv(%q) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @keep_under_other_signature(%x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %n = llvm.mlir.constant(4 : i16) : i16
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.call @bzero(%t, %n) : (!llvm.ptr, i16) -> ()
  llvm.return
}

llvm.func @keep_under_disabled_builtin(%x: i32, %y: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %n = llvm.mlir.constant(4 : i64) : i64
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  %0 = llvm.call @memset(%t, %y, %n) : (!llvm.ptr, i32, i64) -> !llvm.ptr
  llvm.return
}

llvm.func @keep_in_freestanding_caller(%p: !llvm.ptr, %x: i32) attributes {passthrough = ["no-builtins"]} {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @remove_when_other_builtin_is_disabled(%p: !llvm.ptr, %x: i32) attributes {passthrough = ["no-builtin-memset"]} {
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @remove_before_declared_free(%p: !llvm.ptr, %n: i64, %x: i32) {
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.call @release(%n, %p) {expect.live} : (i64, !llvm.ptr) -> ()
  llvm.return
}

llvm.func @remove_zero_in_declared_zeroed() -> !llvm.ptr {
  %n = llvm.mlir.constant(4 : i64) : i64
  %zero = llvm.mlir.constant(0 : i32) : i32
  %p = llvm.call @acquire(%n) : (i64) -> !llvm.ptr
  llvm.store %zero, %p {expect.dead} : i32, !llvm.ptr
  llvm.return %p : !llvm.ptr
}
