// RUN: dse-opt %s --memssa-forward | FileCheck %s --implicit-check-not=.load

// Values meet in block arguments, and addresses are renamed along each edge.

llvm.func @personality(...) -> i32
llvm.func @opaque()

// CHECK-LABEL: @forward_diamond(
// CHECK:       cf.br ^[[JOIN:.*]](%arg2 : i32)
// CHECK:       cf.br ^[[JOIN]](%arg3 : i32)
// CHECK:       ^[[JOIN]](%[[V:.*]]: i32)
// CHECK:       return %[[V]]
func.func @forward_diamond(%a: memref<i32>, %c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  memref.store %x, %a[] : memref<i32>
  cf.br ^join
^right:
  memref.store %y, %a[] : memref<i32>
  cf.br ^join
^join:
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}

// CHECK-LABEL: @forward_with_unreachable_predecessor(
// CHECK:       cf.br ^[[JOIN:.*]](%arg2 : i32)
// CHECK:       cf.br ^[[JOIN]](%arg3 : i32)
// CHECK:       no predecessors
// CHECK:       %[[NONE:.*]] = ub.poison
// CHECK:       cf.br ^[[JOIN]](%[[NONE]] : i32)
func.func @forward_with_unreachable_predecessor(%a: memref<i32>, %c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  memref.store %x, %a[] : memref<i32>
  cf.br ^join
^right:
  memref.store %y, %a[] : memref<i32>
  cf.br ^join
^dead:
  cf.br ^join
^join:
  %v = memref.load %a[] : memref<i32>
  return %v : i32
}

// CHECK-LABEL: @forward_through_pointer_argument(
// CHECK:       llvm.br ^[[JOIN:.*]](%arg0, %arg3 :
// CHECK:       llvm.br ^[[JOIN]](%arg1, %arg4 :
// CHECK:       ^[[JOIN]](%{{.*}}: !llvm.ptr, %[[V:.*]]: i32)
// CHECK:       llvm.return %[[V]]
llvm.func @forward_through_pointer_argument(%p: !llvm.ptr, %q: !llvm.ptr, %c: i1, %x: i32, %y: i32) -> i32 {
  llvm.cond_br %c, ^left, ^right
^left:
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.br ^join(%p : !llvm.ptr)
^right:
  llvm.store %y, %q : i32, !llvm.ptr
  llvm.br ^join(%q : !llvm.ptr)
^join(%r: !llvm.ptr):
  %v = llvm.load %r : !llvm.ptr -> i32
  llvm.return %v : i32
}

// CHECK-LABEL: @keep_if_one_branch_passes_two_pointers(
// CHECK:       llvm.load
llvm.func @keep_if_one_branch_passes_two_pointers(%p: !llvm.ptr, %q: !llvm.ptr, %c: i1, %x: i32) -> i32 {
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.cond_br %c, ^join(%p : !llvm.ptr), ^join(%q : !llvm.ptr)
^join(%r: !llvm.ptr):
  %v = llvm.load %r : !llvm.ptr -> i32
  llvm.return %v : i32
}

// CHECK-LABEL: @forward_in_irreducible_cycle(
// CHECK:       llvm.cond_br %arg1, ^[[A:.*]](%arg2 : i32), ^[[B:.*]](%arg2 : i32)
// CHECK:       ^[[A]](%[[V:.*]]: i32)
// CHECK:       %[[W:.*]] = llvm.add %[[V]], %[[V]]
// CHECK:       llvm.br ^[[B]](%[[W]] : i32)
// CHECK:       ^[[B]](%[[R:.*]]: i32)
// CHECK:       llvm.cond_br %arg1, ^[[A]](%[[R]] : i32)
// CHECK:       llvm.return %[[R]]
llvm.func @forward_in_irreducible_cycle(%p: !llvm.ptr, %c: i1, %x: i32) -> i32 {
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.cond_br %c, ^a, ^b
^a:
  %v = llvm.load %p : !llvm.ptr -> i32
  %w = llvm.add %v, %v : i32
  llvm.store %w, %p : i32, !llvm.ptr
  llvm.br ^b
^b:
  llvm.cond_br %c, ^a, ^exit
^exit:
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %r : i32
}

// CHECK-LABEL: @forward_to_shared_handler(
// CHECK:       llvm.invoke {{.*}} unwind ^[[HANDLER:.*]](%arg1 : i32)
// CHECK:       llvm.invoke {{.*}} unwind ^[[HANDLER]](%arg2 : i32)
// CHECK:       ^[[HANDLER]](%[[V:.*]]: i32)
// CHECK:       llvm.return %[[V]]
llvm.func @forward_to_shared_handler(%p: !llvm.ptr {llvm.noalias}, %x: i32, %y: i32) -> i32 attributes {personality = @personality} {
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.invoke @opaque() to ^next unwind ^handler : () -> ()
^next:
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.invoke @opaque() to ^done unwind ^handler : () -> ()
^done:
  llvm.return %x : i32
^handler:
  %e = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}

// The callee cannot reach the local, but may write the argument.
// CHECK-LABEL: @forward_only_local_to_handler(
// CHECK:       llvm.landingpad
// CHECK:       %[[W:.*]] = llvm.load %arg0
// CHECK:       llvm.add %arg2, %[[W]]
llvm.func @forward_only_local_to_handler(%p: !llvm.ptr, %one: i32, %x: i32) -> i32 attributes {personality = @personality} {
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t : i32, !llvm.ptr
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.invoke @opaque() to ^done unwind ^handler : () -> ()
^done:
  llvm.return %one : i32
^handler:
  %e = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  %v = llvm.load %t : !llvm.ptr -> i32
  %w = llvm.load %p : !llvm.ptr -> i32
  %sum = llvm.add %v, %w : i32
  llvm.return %sum : i32
}
