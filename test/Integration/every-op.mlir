// DEFINE: %{lower} = --convert-vector-to-scf --convert-scf-to-cf \
// DEFINE:   --convert-to-llvm --reconcile-unrealized-casts
// DEFINE: %{check} = %run | FileCheck %s --match-full-lines
// RUN: dse-opt %s %{lower} | %{check}
// RUN: dse-opt %s --memssa-dse %{lower} | %{check}
// RUN: dse-opt %s --memssa-infer-effects --memssa-dse %{lower} \
// RUN:   | %run -O2 | FileCheck %s --match-full-lines
// RUN: dse-opt %s --inline --mem2reg --cse --canonicalize --memssa-dse %{lower} | %{check}
// RUN: dse-opt %s --memssa-dse --convert-memfx-to-llvm | mlir-opt %{lower} \
// RUN:   | %run -O2 | FileCheck %s --match-full-lines

memfx.global "private" @counter 4
memfx.global "private" constant @primes 16 init(dense<[2, 3, 5, 7]> : tensor<4xi32>)

func.func private @show(%p: !memfx.ptr) {
  %words = memfx.load %p : vector<4xi32>
  vector.print %words : vector<4xi32>
  return
}

func.func @fill_and_copy() {
  %one = arith.constant 1 : i8
  %nine = arith.constant 9 : i32
  %primes = memfx.address_of @primes
  %p = memfx.alloc 16
  %second = memfx.offset %p, 4
  %last = memfx.offset %p, 12
  memfx.fill %one, %p, 16
  memfx.store %nine, %p : i32
  memfx.store %nine, %last : i32
  // CHECK: ( 9, 16843009, 16843009, 9 )
  memfx.call @show(%p) : (!memfx.ptr) -> ()
  memfx.copy disjoint %primes to %p, 16
  memfx.store %nine, %p : i32
  // CHECK-NEXT: ( 9, 3, 5, 7 )
  memfx.call @show(%p) : (!memfx.ptr) -> ()
  memfx.copy %p to %second, 12
  memfx.store %nine, %second : i32
  // CHECK-NEXT: ( 9, 9, 3, 5 )
  memfx.call @show(%p) : (!memfx.ptr) -> ()
  memfx.free %p
  return
}

func.func @zeroed(%n: index) {
  %stack = memfx.alloca zeroed %n * 4
  %heap = memfx.alloc zeroed %n * 4
  %aligned = memfx.alloc zeroed %n * 4 align 4096
  // CHECK-NEXT: ( 0, 0, 0, 0 )
  // CHECK-NEXT: ( 0, 0, 0, 0 )
  // CHECK-NEXT: ( 0, 0, 0, 0 )
  memfx.call @show(%stack) : (!memfx.ptr) -> ()
  memfx.call @show(%heap) : (!memfx.ptr) -> ()
  memfx.call @show(%aligned) : (!memfx.ptr) -> ()
  %raw = memfx.to_llvm %aligned
  %low_bits = llvm.ptrtoint %raw : !llvm.ptr to i12
  %misalignment = arith.extui %low_bits : i12 to i32
  // CHECK-NEXT: 0
  vector.print %misalignment : i32
  %null = memfx.null
  memfx.free %null
  memfx.free %heap
  memfx.free %aligned
  return
}

func.func private @corner(%m: memref<2x?xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %x = memref.load %m[%c1, %c1] : memref<2x?xi32>
  return %x : i32
}

func.func @casts(%columns: index) {
  %eight = arith.constant 8 : i32
  %primes = memfx.address_of @primes
  %p = memfx.alloca 16
  memfx.copy %primes to %p, 16
  %m = memfx.to_memref %p[%columns] : memref<2x?xi32>
  %corner = memfx.call @corner(%m) : (memref<2x?xi32>) -> i32
  // CHECK-NEXT: 7
  vector.print %corner : i32
  %tail = memref.reinterpret_cast %m to offset: [2], sizes: [2], strides: [1]
      : memref<2x?xi32> to memref<2xi32, strided<[1], offset: 2>>
  %third = memfx.from_memref %tail : memref<2xi32, strided<[1], offset: 2>>
  memfx.store %eight, %third : i32
  %raw = memfx.to_llvm %p
  %raw_second = llvm.getelementptr %raw[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %second = memfx.from_llvm %raw_second
  memfx.store %corner, %second : i32
  // CHECK-NEXT: ( 2, 7, 8, 7 )
  memfx.call @show(%p) : (!memfx.ptr) -> ()
  return
}

func.func private @add(%x: i32) attributes {
    memfx.effects = #memfx.effects<@counter<reads(4 bytes), writes(4 bytes)>>} {
  %counter = memfx.address_of @counter
  %old = memfx.load %counter : i32
  %new = arith.addi %old, %x : i32
  memfx.store %new, %counter : i32
  return
}

func.func @globals_and_atomics(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %primes = memfx.address_of @primes
  scf.for %i = %c0 to %n step %c1 {
    %element = memfx.offset %primes, %i * 4
    %prime = memfx.load volatile %element align 4 : i32
    memfx.call @add(%prime) : (i32) -> ()
  }
  %counter = memfx.address_of @counter
  %cell = memfx.alloca 8
  memfx.store atomic release %counter, %cell align 8 : !memfx.ptr
  memfx.fence seq_cst
  %loaded = memfx.load atomic acquire %cell align 8 : !memfx.ptr
  %sum = memfx.load %loaded : i32
  // CHECK-NEXT: 17
  vector.print %sum : i32
  return
}

// Each run of the alloca makes a new object that is zero.
func.func @zeroed_in_a_loop() {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  cf.br ^loop(%zero : i32)
^loop(%i: i32):
  %slot = memfx.alloca zeroed 4
  %x = memfx.load %slot : i32
  // CHECK-NEXT: 0
  // CHECK-NEXT: 0
  vector.print %x : i32
  memfx.store %one, %slot : i32
  %is_first = arith.cmpi eq, %i, %zero : i32
  cf.cond_br %is_first, ^loop(%one : i32), ^exit
^exit:
  return
}

func.func @main() {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  call @fill_and_copy() : () -> ()
  call @zeroed(%c4) : (index) -> ()
  call @casts(%c2) : (index) -> ()
  call @globals_and_atomics(%c4) : (index) -> ()
  call @zeroed_in_a_loop() : () -> ()
  return
}
