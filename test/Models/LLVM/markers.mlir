// RUN: %check-dse %s

// Intrinsics that mark, hint or describe.

#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = true, emissionKind = Full>
#function = #llvm.di_subprogram<compileUnit = #unit, scope = #file, name = "f", file = #file, subprogramFlags = Definition>
#variable = #llvm.di_local_variable<scope = #function, name = "t">

llvm.func @opaque()
llvm.func @use(!llvm.ptr)

llvm.func @lifetime_ends_one_object(%x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %u = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %t {expect.live} : !llvm.ptr
  llvm.intr.lifetime.start %u {expect.live} : !llvm.ptr
  llvm.call @use(%t) : (!llvm.ptr) -> ()
  llvm.call @use(%u) : (!llvm.ptr) -> ()
  llvm.store %x, %t {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %u {expect.live} : i32, !llvm.ptr
  llvm.intr.lifetime.end %t {expect.live} : !llvm.ptr
  llvm.call @opaque() : () -> ()
  llvm.intr.lifetime.end %u {expect.live} : !llvm.ptr
  llvm.return
}

llvm.func @keep_before_marker_on_interior_pointer(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  %at4 = llvm.getelementptr inbounds %t[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.intr.lifetime.end %at4 : !llvm.ptr
  %read = llvm.load %t : !llvm.ptr -> i32
  llvm.return %read : i32
}

llvm.func @remove_across_hints(%p: !llvm.ptr, %c: i1, %x: i32) -> i1 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.dead} : i32, !llvm.ptr
  llvm.intr.dbg.declare #variable = %t : !llvm.ptr {expect.live}
  llvm.intr.assume %c ["nonnull"(%t : !llvm.ptr)] : i1 {expect.live}
  "llvm.intr.prefetch"(%t) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> {expect.live} : (!llvm.ptr) -> ()
  %read = llvm.icmp "eq" %t, %p : !llvm.ptr
  llvm.call @opaque() : () -> ()
  llvm.return %read : i1
}

llvm.func @remove_across_stack_restore(%p: !llvm.ptr, %x: i32, %y: i32) {
  %stack = llvm.intr.stacksave : !llvm.ptr
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.intr.stackrestore %stack {expect.live} : !llvm.ptr
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @invariant_reads_its_size(%p: !llvm.ptr, %x: i32, %y: i32) {
  %at4 = llvm.getelementptr inbounds %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %at4 {expect.dead} : i32, !llvm.ptr
  %token = llvm.intr.invariant.start 4, %p {expect.live} : !llvm.ptr
  llvm.store %y, %at4 : i32, !llvm.ptr
  llvm.return
}

llvm.func @variadic_arguments(%p: !llvm.ptr, %n: i32, %x: i32, %y: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %list = llvm.alloca %one x !llvm.array<3 x ptr> : (i32) -> !llvm.ptr
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %list {expect.live} : i32, !llvm.ptr
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.store %x, %t {expect.dead} : i32, !llvm.ptr
  %read = llvm.va_arg %list : (!llvm.ptr) -> i32
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return %read : i32
}

llvm.func internal @read_variadic(%n: i32, ...) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %list = llvm.alloca %one x !llvm.array<3 x ptr> : (i32) -> !llvm.ptr
  llvm.intr.vastart %list : !llvm.ptr
  %argument = llvm.va_arg %list : (!llvm.ptr) -> !llvm.ptr
  llvm.intr.vaend %list : !llvm.ptr
  %read = llvm.load %argument : !llvm.ptr -> i32
  llvm.return %read : i32
}

llvm.func @keep_read_through_variadic_argument(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  %read = llvm.call @read_variadic(%x, %t) vararg(!llvm.func<i32 (i32, ...)>) : (i32, !llvm.ptr) -> i32
  llvm.return %read : i32
}

llvm.func @remove_before_unreachable(%p: !llvm.ptr, %c: i1, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.cond_br %c, ^never, ^go
^never:
  llvm.unreachable
^go:
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_trap(%x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.dead} : i32, !llvm.ptr
  "llvm.intr.trap"() {expect.live} : () -> ()
  llvm.unreachable
}
