// RUN: dse-opt --memssa-copy-opt %s | FileCheck %s

// A memmove out of a temporary may say that its target is `noalias`. Once it
// reads %a, which may overlap %b, that promise must go.

// CHECK-LABEL: llvm.func @second_is_a_memmove
// CHECK-NOT: "llvm.intr.memmove"(%arg1, %arg0, {{.*}}llvm.noalias
// CHECK: llvm.return
llvm.func @second_is_a_memmove(%a: !llvm.ptr, %b: !llvm.ptr) {
  %n = llvm.mlir.constant(16 : i64) : i64
  %t = llvm.alloca %n x i8 : (i64) -> !llvm.ptr
  "llvm.intr.memcpy"(%t, %a, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memmove"(%b, %t, %n) <{arg_attrs = [{llvm.noalias}, {}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}
