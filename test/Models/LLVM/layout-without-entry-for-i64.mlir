// A specification that has no entry for `i64` says nothing about its alignment.
// MLIR's default is 4, but the target's is used, so on a 64-bit host the second
// field is at offset 8 and leaves bytes 4 to 8 alone. The program prints 1.

// RUN: dse-opt %s --memssa-dse | %{export-and-run} | FileCheck %s --match-full-lines
// RUN: dse-opt %s --memssa-opt | %{export-and-run} | FileCheck %s --match-full-lines

// CHECK: 1

module attributes {dlti.dl_spec = #dlti.dl_spec<index = 64>} {
  llvm.func @gap(%p: !llvm.ptr) -> i32 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %two = llvm.mlir.constant(2 : i64) : i64
    %gap = llvm.getelementptr inbounds %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
    %field = llvm.getelementptr inbounds %p[0, 1]
        : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64)>
    llvm.store %one, %gap : i32, !llvm.ptr
    llvm.store %two, %field : i64, !llvm.ptr
    %found = llvm.load %gap : !llvm.ptr -> i32
    llvm.return %found : i32
  }

  llvm.mlir.global @record(dense<0> : tensor<2xi64>) : !llvm.array<2 x i64>

  llvm.mlir.global private constant @format("%d\0A\00")
  llvm.func @printf(!llvm.ptr, ...) -> i32

  llvm.func @main() -> i32 {
    %p = llvm.mlir.addressof @record : !llvm.ptr
    %found = llvm.call @gap(%p) : (!llvm.ptr) -> i32
    %format = llvm.mlir.addressof @format : !llvm.ptr
    llvm.call @printf(%format, %found) vararg(!llvm.func<i32 (ptr, ...)>)
        : (!llvm.ptr, i32) -> i32
    %zero = llvm.mlir.constant(0 : i32) : i32
    llvm.return %zero : i32
  }
}
