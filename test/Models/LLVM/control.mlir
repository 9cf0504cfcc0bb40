// RUN: %check-dse %s

// Exceptions, second returns and bodies that do not show their control flow.

llvm.func @opaque()
llvm.func @personality(...) -> i32
llvm.func @quit() attributes {no_unwind, passthrough = ["noreturn"]}
llvm.func @checkpoint(!llvm.ptr) -> i32 attributes {passthrough = ["returns_twice"]}
llvm.func @_setjmp(!llvm.ptr) -> i32
llvm.func @ordinary(!llvm.ptr) -> i32
llvm.func @malloc(i64) -> !llvm.ptr

llvm.func @invoke(%x: i32) -> i32 attributes {personality = @personality} {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %u = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.store %x, %u {expect.dead} : i32, !llvm.ptr
  llvm.invoke @opaque() to ^done unwind ^handler : () -> ()
^done:
  llvm.return %x : i32
^handler:
  %exception = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  %read = llvm.load %t : !llvm.ptr -> i32
  llvm.return %read : i32
}

llvm.func @resume(%p: !llvm.ptr, %x: i32) attributes {personality = @personality} {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.invoke @opaque() to ^done unwind ^handler : () -> ()
^done:
  llvm.return
^handler:
  %exception = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.store %x, %t {expect.dead} : i32, !llvm.ptr
  llvm.resume %exception : !llvm.struct<(ptr, i32)>
}

llvm.func @before_exit(%p: !llvm.ptr, %x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.store %x, %t {expect.dead} : i32, !llvm.ptr
  llvm.call @quit() {expect.live} : () -> ()
  llvm.unreachable
}

llvm.func @keep_for_second_return(%env: !llvm.ptr, %x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %size = llvm.mlir.constant(4 : i64) : i64
  %heap = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %again = llvm.call @checkpoint(%env) : (!llvm.ptr) -> i32
  %resumed = llvm.icmp "eq" %again, %one : i32
  llvm.cond_br %resumed, ^resumed, ^jump
^jump:
  llvm.store %x, %heap {expect.live} : i32, !llvm.ptr
  llvm.call @quit() : () -> ()
  llvm.unreachable
^resumed:
  %read = llvm.load %heap : !llvm.ptr -> i32
  llvm.return %read : i32
}

llvm.func @keep_for_setjmp_without_attribute(%env: !llvm.ptr, %x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %size = llvm.mlir.constant(4 : i64) : i64
  %heap = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %again = llvm.call @_setjmp(%env) : (!llvm.ptr) -> i32
  %resumed = llvm.icmp "eq" %again, %one : i32
  llvm.cond_br %resumed, ^resumed, ^jump
^jump:
  llvm.store %x, %heap {expect.live} : i32, !llvm.ptr
  llvm.call @quit() : () -> ()
  llvm.unreachable
^resumed:
  %read = llvm.load %heap : !llvm.ptr -> i32
  llvm.return %read : i32
}

llvm.func @remove_without_second_return(%env: !llvm.ptr, %x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %size = llvm.mlir.constant(4 : i64) : i64
  %heap = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %again = llvm.call @ordinary(%env) : (!llvm.ptr) -> i32
  %resumed = llvm.icmp "eq" %again, %one : i32
  llvm.cond_br %resumed, ^resumed, ^jump
^jump:
  llvm.store %x, %heap {expect.dead} : i32, !llvm.ptr
  llvm.call @quit() : () -> ()
  llvm.unreachable
^resumed:
  %read = llvm.load %heap : !llvm.ptr -> i32
  llvm.return %read : i32
}

// The call names no callee, as happens when its type differs.
llvm.func @keep_for_setjmp_through_address(%env: !llvm.ptr, %x: i32) -> i32 {
  %size = llvm.mlir.constant(4 : i64) : i64
  %t = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %callee = llvm.mlir.addressof @_setjmp : !llvm.ptr
  %again = llvm.call %callee(%env) : !llvm.ptr, (!llvm.ptr) -> i32
  %read = llvm.load %t : !llvm.ptr -> i32
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.call @opaque() : () -> ()
  llvm.return %read : i32
}

// Its frame lives on after it returns.
llvm.func @keep_in_unsplit_coroutine(%x: i32) attributes {passthrough = ["presplitcoroutine"]} {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_in_unoptimised_function(%p: !llvm.ptr, %x: i32, %y: i32) attributes {no_inline, optimize_none} {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_in_naked_function(%p: !llvm.ptr, %x: i32, %y: i32) attributes {passthrough = ["naked"]} {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}
