// RUN: dse-opt %s --memssa-prepare-lowering --convert-to-llvm --reconcile-unrealized-casts \
// RUN:   | mlir-translate --mlir-to-llvmir | opt -O2 -S | FileCheck %s
// MemCpyOpt merges two allocas that a copy joins, and leaves separate_storage(p, p).
// So distinct_objects must not name two stack buffers.
// CHECK-LABEL: define i32 @g(
// CHECK-NOT: ret i32 undef
// CHECK: store i32 2

func.func private @f(%a: memref<64xi32>, %b: memref<64xi32>, %i: index, %j: index, %k: index, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  memref.store %one, %a[%i] : memref<64xi32>
  memref.copy %a, %b : memref<64xi32> to memref<64xi32>
  memref.store %two, %b[%j] : memref<64xi32>
  %r = memref.load %b[%k] : memref<64xi32>
  return %r : i32
}
func.func @g(%i: index, %j: index, %k: index) -> i32 attributes {no_inline} {
  %a = memref.alloca() : memref<64xi32>
  %b = memref.alloca() : memref<64xi32>
  %r = call @f(%a, %b, %i, %j, %k, %k) : (memref<64xi32>, memref<64xi32>, index, index, index, index) -> i32
  return %r : i32
}
func.func @main() {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %r = call @g(%c3, %c4, %c3) : (index, index, index) -> i32
  vector.print %r : i32
  %s = call @g(%c3, %c4, %c4) : (index, index, index) -> i32
  vector.print %s : i32
  return
}
