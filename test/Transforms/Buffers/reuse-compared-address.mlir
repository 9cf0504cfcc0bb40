// RUN: dse-opt %s --memssa-buffer-reuse | FileCheck %s
// A freed address may be handed out again, so a free must stay behind a comparison of
// any pointer into the buffer.
// CHECK-LABEL: @same
// CHECK-NOT: llvm.call @free
// CHECK: llvm.icmp

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @same(%n: i64, %o: i64) -> i1 {
  %a = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  %g = llvm.getelementptr %a[%o] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %b = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  %e = llvm.icmp "eq" %g, %b : !llvm.ptr
  llvm.call @free(%a) : (!llvm.ptr) -> ()
  llvm.call @free(%b) : (!llvm.ptr) -> ()
  llvm.return %e : i1
}
