// RUN: dse-opt --memssa-copy-opt %s | FileCheck %s

// The callee writes one byte of %t. The other is undef, so the low bits of %v
// are defined. In %o that byte is poison, which makes all of a load poison: a
// load whose value has other users must not read the destination instead.

llvm.func @low(%p: !llvm.ptr) {
  %x = llvm.mlir.constant(7 : i8) : i8
  llvm.store %x, %p : i8, !llvm.ptr
  llvm.return
}
llvm.func @use(!llvm.ptr)

// CHECK-LABEL: llvm.func @poison_in_target
// CHECK: %[[T:.*]] = llvm.alloca {{.*}} x i16
// CHECK: llvm.load %[[T]]
llvm.func @poison_in_target() -> i8 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %poison = llvm.mlir.poison : i32
  %o = llvm.alloca %one x i32 {alignment = 4 : i64} : (i64) -> !llvm.ptr
  %t = llvm.alloca %one x i16 {alignment = 2 : i64} : (i64) -> !llvm.ptr
  llvm.store %poison, %o : i32, !llvm.ptr
  llvm.call @low(%t) : (!llvm.ptr) -> ()
  %v = llvm.load %t : !llvm.ptr -> i16
  llvm.store %v, %o : i16, !llvm.ptr
  llvm.call @use(%o) : (!llvm.ptr) -> ()
  %r = llvm.trunc %v : i16 to i8
  llvm.return %r : i8
}
