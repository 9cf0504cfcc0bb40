// RUN: dse-opt %s --memssa-copy-opt | FileCheck %s

// The joined copy promises only what holds of its new sides.

// CHECK-LABEL: @promises
// CHECK-NOT: llvm.alloca
// CHECK: %[[SOURCE:.*]] = llvm.getelementptr inbounds %arg0[8]
// CHECK: "llvm.intr.memmove"(%arg1, %[[SOURCE]], %{{.*}}) <{arg_attrs = [{llvm.align = 4 : i64}, {llvm.align = 1 : i64}, {}]
llvm.func @promises(%a: !llvm.ptr, %b: !llvm.ptr) {
  %all = llvm.mlir.constant(40 : i64) : i64
  %some = llvm.mlir.constant(32 : i64) : i64
  %t = llvm.alloca %all x i8 {alignment = 8} : (i64) -> !llvm.ptr
  "llvm.intr.memcpy"(%t, %a, %all) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %part = llvm.getelementptr inbounds %t[8] : (!llvm.ptr) -> !llvm.ptr, i8
  "llvm.intr.memcpy"(%b, %part, %some) <{isVolatile = false, arg_attrs = [{llvm.align = 4, llvm.noalias}, {llvm.align = 8, llvm.noalias}, {}]}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}
