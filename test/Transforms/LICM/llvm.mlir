// RUN: dse-opt %s --memssa-licm -o %t
// RUN: FileCheck %s < %t
// RUN: dse-opt %t --memssa-licm | diff %t -

// Calls, and what the `llvm` dialect's accesses promise.

#root = #llvm.tbaa_root<id = "root">
#int_type = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#float_type = #llvm.tbaa_type_desc<id = "float", members = {<#root, 0>}>
#int = #llvm.tbaa_tag<base_type = #int_type, access_type = #int_type, offset = 0>
#float = #llvm.tbaa_tag<base_type = #float_type, access_type = #float_type, offset = 0>
#domain = #llvm.alias_scope_domain<id = distinct[0]<>>
#scope = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>

llvm.func @more(i32) -> i1 attributes {memfx.effects = #memfx.effects<observable>}
llvm.func @check(i32) -> i1 attributes {memfx.effects = #memfx.effects<may_loop>}
llvm.func @may_throw() attributes {memfx.effects = #memfx.effects<may_unwind>}
llvm.func @setjmp(!llvm.ptr) -> i32
llvm.func @square(i32) -> i32 attributes {memfx.effects = #memfx.effects<>}
llvm.func @length(!llvm.ptr) -> i32 attributes {no_unwind, will_return, passthrough = ["nosync"],
  memory_effects = #llvm.memory_effects<other = read, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>}
llvm.mlir.global @global(0 : i32) : i32

// CHECK-LABEL: func @hoist_calls
// CHECK:      llvm.call @length
// CHECK-NEXT: llvm.call @square
// CHECK-NEXT: llvm.br
llvm.func @hoist_calls(%p: !llvm.ptr, %x: i32) {
  %local = llvm.alloca %x x i32 : (i32) -> !llvm.ptr
  llvm.br ^loop
^loop:
  %n = llvm.call @length(%p) : (!llvm.ptr) -> i32
  %m = llvm.call @square(%n) : (i32) -> i32
  llvm.store %m, %local : i32, !llvm.ptr
  %c = llvm.call @check(%m) : (i32) -> i1
  llvm.cond_br %c, ^loop, ^exit
^exit:
  llvm.return
}

// CHECK-LABEL: func @keep_call_that_may_read_a_global
// CHECK: llvm.br
// CHECK: llvm.call @length
// CHECK: llvm.store
// CHECK: llvm.cond_br
llvm.func @keep_call_that_may_read_a_global(%p: !llvm.ptr {llvm.noalias}) {
  %g = llvm.mlir.addressof @global : !llvm.ptr
  llvm.br ^loop
^loop:
  %n = llvm.call @length(%p) : (!llvm.ptr) -> i32
  llvm.store %n, %g : i32, !llvm.ptr
  %c = llvm.call @more(%n) : (i32) -> i1
  llvm.cond_br %c, ^loop, ^exit
^exit:
  llvm.return
}

// CHECK-LABEL: func @keep_conditional_call
// CHECK: llvm.cond_br
// CHECK: llvm.call @square
llvm.func @keep_conditional_call(%x: i32) {
  llvm.br ^loop(%x : i32)
^loop(%y: i32):
  %c = llvm.call @more(%y) : (i32) -> i1
  llvm.cond_br %c, ^body, ^exit
^body:
  %m = llvm.call @square(%x) : (i32) -> i32
  llvm.br ^loop(%m : i32)
^exit:
  llvm.return
}

// CHECK-LABEL: func @keep_volatile_and_atomic
// CHECK:      llvm.br
// CHECK:      llvm.load volatile
// CHECK-NEXT: llvm.load {{.*}} atomic
// CHECK:      llvm.store volatile
// CHECK:      llvm.cond_br
llvm.func @keep_volatile_and_atomic(%p: !llvm.ptr {llvm.noalias}, %q: !llvm.ptr {llvm.noalias}, %r: !llvm.ptr {llvm.noalias}) {
  llvm.br ^loop
^loop:
  %x = llvm.load volatile %p : !llvm.ptr -> i32
  %y = llvm.load %q atomic monotonic {alignment = 4} : !llvm.ptr -> i32
  llvm.store volatile %y, %r : i32, !llvm.ptr
  %c = llvm.call @more(%x) : (i32) -> i1
  llvm.cond_br %c, ^loop, ^exit
^exit:
  llvm.return
}

// Only a load that was certain to run still knows its alignment and its tag.
// CHECK-LABEL: func @drop_promises
// CHECK:      llvm.load %arg0 {alignment = 8 : i64, tbaa = [{{.*}}]} :
// CHECK-NEXT: llvm.load %arg1 {alignment = 4 : i64} :
// CHECK-NEXT: llvm.mlir.addressof
// CHECK-NEXT: llvm.load %{{.*}} {alignment = 1 : i64} :
// CHECK-NEXT: llvm.br
llvm.func @drop_promises(%p: !llvm.ptr, %q: !llvm.ptr) {
  llvm.br ^loop
^loop:
  llvm.intr.experimental.noalias.scope.decl #scope
  %x = llvm.load %p {alignment = 8, tbaa = [#int]} : !llvm.ptr -> i32
  %y = llvm.load %q {alignment = 4, alias_scopes = [#scope]} : !llvm.ptr -> i32
  %sum = llvm.add %x, %y : i32
  %c = llvm.call @more(%sum) : (i32) -> i1
  llvm.cond_br %c, ^body, ^exit
^body:
  %g = llvm.mlir.addressof @global : !llvm.ptr
  %z = llvm.load %g invariant {alignment = 16, tbaa = [#int]} : !llvm.ptr -> i32
  %d = llvm.call @more(%z) : (i32) -> i1
  llvm.br ^loop
^exit:
  llvm.return
}

// CHECK-LABEL: func @promote_by_type_tag
// CHECK:      llvm.load %arg0 {tbaa
// CHECK-NEXT: llvm.br
// CHECK-NOT:  %arg0
// CHECK:      llvm.cond_br
// CHECK:      llvm.store %{{.*}}, %arg0 {tbaa
llvm.func @promote_by_type_tag(%p: !llvm.ptr, %q: !llvm.ptr) {
  llvm.br ^loop
^loop:
  %x = llvm.load %p {tbaa = [#int]} : !llvm.ptr -> i32
  %y = llvm.add %x, %x : i32
  llvm.store %y, %p {tbaa = [#int]} : i32, !llvm.ptr
  %at = llvm.getelementptr %q[%y] : (!llvm.ptr, i32) -> !llvm.ptr, f32
  %f = llvm.load %at {tbaa = [#float]} : !llvm.ptr -> f32
  %bits = llvm.bitcast %f : f32 to i32
  %c = llvm.call @more(%bits) : (i32) -> i1
  llvm.cond_br %c, ^loop, ^exit
^exit:
  llvm.return
}

// The store of a float may give the same memory another type.
// CHECK-LABEL: func @keep_store_before_store_of_other_type
// CHECK: llvm.br
// CHECK: llvm.store %{{.*}}, %arg0
// CHECK: llvm.store %{{.*}}, %arg1
// CHECK: llvm.cond_br
llvm.func @keep_store_before_store_of_other_type(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %f: f32) {
  llvm.br ^loop
^loop:
  llvm.store %x, %p {tbaa = [#int]} : i32, !llvm.ptr
  llvm.store %f, %q {tbaa = [#float]} : f32, !llvm.ptr
  %c = llvm.call @more(%x) : (i32) -> i1
  llvm.cond_br %c, ^loop, ^exit
^exit:
  llvm.return
}

// If the store of an int never runs, `p` may point into `q`.
// CHECK-LABEL: func @keep_conditional_store_despite_type_tag
// CHECK:      llvm.add
// CHECK-NEXT: llvm.store %{{.*}}, %arg0
llvm.func @keep_conditional_store_despite_type_tag(%p: !llvm.ptr, %q: !llvm.ptr, %f: f32, %x: i32) {
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.br ^loop(%x : i32)
^loop(%i: i32):
  %at = llvm.getelementptr %q[%i] : (!llvm.ptr, i32) -> !llvm.ptr, f32
  llvm.store %f, %at {tbaa = [#float]} : f32, !llvm.ptr
  %c = llvm.call @more(%x) : (i32) -> i1
  llvm.cond_br %c, ^body, ^exit
^body:
  %old = llvm.load %p {tbaa = [#int]} : !llvm.ptr -> i32
  %y = llvm.add %old, %x : i32
  llvm.store %y, %p {tbaa = [#int]} : i32, !llvm.ptr
  llvm.br ^loop(%y : i32)
^exit:
  llvm.return
}

// CHECK-LABEL: func @keep_store_that_a_handler_may_see
// CHECK:      llvm.store
// CHECK-NEXT: llvm.call @may_throw
llvm.func @keep_store_that_a_handler_may_see(%p: !llvm.ptr {llvm.noalias}, %x: i32) {
  llvm.br ^loop
^loop:
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.call @may_throw() : () -> ()
  %c = llvm.call @more(%x) : (i32) -> i1
  llvm.cond_br %c, ^loop, ^exit
^exit:
  llvm.return
}

// CHECK-LABEL: func @keep_store_before_release
// CHECK:      llvm.store
// CHECK-NEXT: llvm.fence
llvm.func @keep_store_before_release(%p: !llvm.ptr, %x: i32) {
  llvm.br ^loop
^loop:
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.fence release
  %c = llvm.call @more(%x) : (i32) -> i1
  llvm.cond_br %c, ^loop, ^exit
^exit:
  llvm.return
}

// CHECK-LABEL: func @keep_store_to_dead_local
// CHECK:      llvm.add
// CHECK-NEXT: llvm.store
llvm.func @keep_store_to_dead_local(%x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %p = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %p : !llvm.ptr
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.intr.lifetime.end %p : !llvm.ptr
  llvm.br ^loop
^loop:
  %c = llvm.call @more(%x) : (i32) -> i1
  llvm.cond_br %c, ^body, ^exit
^body:
  %old = llvm.load %p : !llvm.ptr -> i32
  %y = llvm.add %old, %x : i32
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.br ^loop
^exit:
  llvm.return
}

// CHECK-LABEL: func @keep_all_beside_setjmp
// CHECK: llvm.br
// CHECK: llvm.load
llvm.func @keep_all_beside_setjmp(%p: !llvm.ptr, %env: !llvm.ptr) {
  %r = llvm.call @setjmp(%env) : (!llvm.ptr) -> i32
  llvm.br ^loop
^loop:
  %x = llvm.load %p : !llvm.ptr -> i32
  %c = llvm.call @more(%x) : (i32) -> i1
  llvm.cond_br %c, ^loop, ^exit
^exit:
  llvm.return
}
