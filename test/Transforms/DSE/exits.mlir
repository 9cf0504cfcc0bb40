// RUN: %check-dse %s

// Who sees memory when a function returns, unwinds, or never comes back.

llvm.func @personality(...) -> i32
llvm.func @opaque()
llvm.func @publish(!llvm.ptr)
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @exit(i32) attributes {passthrough = ["noreturn"]}
llvm.func @setjmp(!llvm.ptr) -> i32
llvm.func @may_throw() attributes {memfx.effects = #memfx.effects<may_unwind>}
llvm.func @may_stop() attributes {memfx.effects = #memfx.effects<may_not_return>}
llvm.func @log() attributes {memfx.effects = #memfx.effects<observable>}
llvm.func @set_or_throw(!llvm.ptr {memfx.pointer = #memfx.access<writes(4 bytes)>})
    attributes {memfx.effects = #memfx.effects<may_unwind>}

llvm.func @keep_before_unwinding(%p: !llvm.ptr, %q: !llvm.ptr {llvm.noalias}, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.store %x, %q {expect.live} : i32, !llvm.ptr
  llvm.call @may_throw() : () -> ()
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.store %y, %q : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_before_call_that_may_not_return(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.call @may_stop() : () -> ()
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @remove_before_call_that_returns(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.call @log() {expect.live} : () -> ()
  llvm.store %y, %p {expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @remove_what_unwinding_ends(%size: i64, %x: i32) {
  %stack = llvm.alloca %size x i32 : (i64) -> !llvm.ptr
  %private = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %shared = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  llvm.call @publish(%stack) : (!llvm.ptr) -> ()
  llvm.call @publish(%shared) : (!llvm.ptr) -> ()
  llvm.store %x, %stack {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %private {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %shared {expect.live} : i32, !llvm.ptr
  llvm.call @may_throw() : () -> ()
  llvm.call @free(%shared) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @remove_in_own_copy(%p: !llvm.ptr {llvm.byval = i32}, %q: !llvm.ptr {llvm.sret = i32}, %x: i32) {
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %q {expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_if_callee_throws_before_writing(%p: !llvm.ptr, %x: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.call @set_or_throw(%p) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @keep_for_handler(%one: i32, %x: i32) -> i32 attributes {personality = @personality} {
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.invoke @set_or_throw(%t) to ^done unwind ^handler : (!llvm.ptr) -> ()
^done:
  llvm.return %x : i32
^handler:
  %e = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  %v = llvm.load %t : !llvm.ptr -> i32
  llvm.return %v : i32
}

llvm.func @remove_if_handler_does_not_read(%one: i32, %x: i32) -> i32 attributes {personality = @personality} {
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.dead} : i32, !llvm.ptr
  llvm.invoke @set_or_throw(%t) to ^done unwind ^handler : (!llvm.ptr) -> ()
^done:
  %v = llvm.load %t : !llvm.ptr -> i32
  llvm.return %v : i32
^handler:
  %e = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.resume %e : !llvm.struct<(ptr, i32)>
}

llvm.func @set(!llvm.ptr {memfx.pointer = #memfx.access<writes(4 bytes)>})
    attributes {memfx.effects = #memfx.effects<>}

llvm.func @keep_invoke_whose_writes_are_dead(%one: i32) attributes {personality = @personality} {
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.invoke @set(%t) to ^done unwind ^handler {expect.live} : (!llvm.ptr) -> ()
^done:
  llvm.return
^handler:
  %e = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.resume %e : !llvm.struct<(ptr, i32)>
}

llvm.func @throw() attributes {passthrough = ["noreturn"]}

llvm.func @keep_for_handler_of_noreturn_callee(%one: i32, %x: i32) -> i32 attributes {personality = @personality} {
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.invoke @throw() to ^never unwind ^handler : () -> ()
^never:
  llvm.unreachable
^handler:
  %e = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  %v = llvm.load %t : !llvm.ptr -> i32
  llvm.return %v : i32
}

llvm.func @keep_before_resume(%p: !llvm.ptr, %x: i32) attributes {personality = @personality} {
  llvm.invoke @opaque() to ^done unwind ^handler : () -> ()
^done:
  llvm.return
^handler:
  %e = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.resume %e : !llvm.struct<(ptr, i32)>
}

// An `atexit` handler runs while the frame still exists.
llvm.func @keep_captured_local_before_exit(%one: i32, %x: i32) -> i32 {
  %captured = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %private = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.call @publish(%captured) : (!llvm.ptr) -> ()
  llvm.store %x, %captured {expect.live} : i32, !llvm.ptr
  llvm.store %x, %private {expect.dead} : i32, !llvm.ptr
  llvm.call @exit(%x) : (i32) -> ()
  %v = llvm.load %private : !llvm.ptr -> i32
  llvm.return %v : i32
}

llvm.func @remove_if_other_path_is_unreachable(%p: !llvm.ptr, %c: i1, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.cond_br %c, ^never, ^done
^never:
  llvm.unreachable
^done:
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_before_endless_loop(%p: !llvm.ptr, %one: i32, %x: i32) {
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.br ^spin
^spin:
  llvm.br ^spin
}

llvm.func @keep_for_second_return_of_setjmp(%env: !llvm.ptr, %size: i64, %x: i32) -> i32 {
  %h = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %r = llvm.call @setjmp(%env) : (!llvm.ptr) -> i32
  %again = llvm.trunc %r : i32 to i1
  llvm.cond_br %again, ^back, ^first
^first:
  llvm.store %x, %h {expect.live} : i32, !llvm.ptr
  llvm.call @may_stop() : () -> ()
  llvm.return %x : i32
^back:
  %v = llvm.load %h : !llvm.ptr -> i32
  llvm.return %v : i32
}

llvm.func @inspect() attributes {memfx.effects = #memfx.effects<reads_other, observable>}

// The capture comes later in the text, but earlier in time.
llvm.func @keep_if_captured_before_jump_back(%env: !llvm.ptr, %size: i64, %x: i32, %y: i32) {
  %h = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %r = llvm.call @setjmp(%env) : (!llvm.ptr) -> i32
  llvm.store %x, %h {expect.live} : i32, !llvm.ptr
  llvm.call @inspect() : () -> ()
  llvm.store %y, %h : i32, !llvm.ptr
  llvm.call @publish(%h) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @remove_before_end_of_life(%p: !llvm.ptr, %one: i32, %x: i32) {
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.call @publish(%t) : (!llvm.ptr) -> ()
  llvm.store %x, %t {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.intr.lifetime.end %t {expect.live} : !llvm.ptr
  llvm.call @free(%p) {expect.live} : (!llvm.ptr) -> ()
  llvm.call @opaque() : () -> ()
  llvm.return
}

// The argument may be a pool, of which only a part is freed.
llvm.func @keep_if_interior_pointer_is_freed(%p: !llvm.ptr, %i: i64, %x: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  %fixed = llvm.getelementptr %p[64] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.call @free(%fixed) : (!llvm.ptr) -> ()
  %variable = llvm.getelementptr %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.call @free(%variable) : (!llvm.ptr) -> ()
  llvm.return
}

func.func @keep_before_assertion(%a: memref<i32>, %c: i1, %x: i32, %y: i32) {
  memref.store %x, %a[] {expect.live} : memref<i32>
  cf.assert %c, "fails"
  memref.store %y, %a[] : memref<i32>
  return
}

// The jump comes back through the end of the region.
llvm.func @keep_for_setjmp_in_region(%env: !llvm.ptr, %n: i64, %x: i32, %y: i32, %out: !llvm.ptr) {
  %h = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  llvm.store %y, %h : i32, !llvm.ptr
  omp.master {
    %r = llvm.call @setjmp(%env) : (!llvm.ptr) -> i32
    omp.terminator
  }
  %v = llvm.load %h : !llvm.ptr -> i32
  llvm.store %v, %out : i32, !llvm.ptr
  llvm.store %x, %h {expect.live} : i32, !llvm.ptr
  llvm.call @opaque() : () -> ()
  llvm.return
}

llvm.func @__memset_chk(!llvm.ptr, i32, i64, i64) -> !llvm.ptr

llvm.func @remove_before_checked_fill(%p: !llvm.ptr, %x: i32, %room: i64) {
  %size = llvm.mlir.constant(16 : i64) : i64
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  %r = llvm.call @__memset_chk(%p, %x, %size, %room) {expect.live} : (!llvm.ptr, i32, i64, i64) -> !llvm.ptr
  llvm.return
}
