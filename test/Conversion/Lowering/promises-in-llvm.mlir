// LLVM learns what `noalias` says, and no more.
// RUN: dse-opt %s --memssa-prepare-lowering -o %t
// RUN: dse-opt %t --expand-strided-metadata --convert-to-llvm --reconcile-unrealized-casts \
// RUN:   | %{export} | opt -O2 -S | FileCheck %s --check-prefix=LLVM
// RUN: cat %t | %{lower-and-run} -O3 | FileCheck %s

!half = memref<4xi32, strided<[1], offset: ?>>

// LLVM-LABEL: define {{.*}} @overwrite(
// LLVM: ret i32 1
func.func @overwrite(%a: !half {llvm.noalias}, %b: !half {llvm.noalias}) -> i32 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  memref.store %one, %a[%c0] : !half
  memref.store %two, %b[%c0] : !half
  %v = memref.load %a[%c0] : !half
  return %v : i32
}

// With `memref.distinct_objects` in @overwrite, LLVM makes this return 1.
// LLVM-LABEL: define {{.*}} @halves(
// LLVM: %[[V:.*]] = load i32
// LLVM: ret i32 %[[V]]
func.func @halves(%whole: memref<8xi32>, %i: index, %j: index) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %low = memref.subview %whole[%c0] [4] [1] : memref<8xi32> to !half
  %high = memref.subview %whole[%c4] [4] [1] : memref<8xi32> to !half
  %unused = call @overwrite(%low, %high) : (!half, !half) -> i32
  memref.store %one, %whole[%i] : memref<8xi32>
  memref.store %two, %whole[%j] : memref<8xi32>
  %v = memref.load %whole[%i] : memref<8xi32>
  return %v : i32
}

// The result must keep its allocated pointer.
func.func @duplicate(%a: memref<8xi32> {llvm.noalias}) -> memref<8xi32> {
  %b = memref.alloc() {alignment = 4096} : memref<8xi32>
  memref.copy %a, %b : memref<8xi32> to memref<8xi32>
  return %b : memref<8xi32>
}

func.func @main() {
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %a = memref.alloca() : memref<8xi32>
  // CHECK: 2
  %v = call @halves(%a, %c5, %c5) : (memref<8xi32>, index, index) -> i32
  vector.print %v : i32
  // CHECK-NEXT: 2
  %b = call @duplicate(%a) : (memref<8xi32>) -> memref<8xi32>
  %w = memref.load %b[%c4] : memref<8xi32>
  vector.print %w : i32
  memref.dealloc %b : memref<8xi32>
  return
}
