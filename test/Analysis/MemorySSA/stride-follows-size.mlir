// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   dse-opt %s --memssa-opt | FileCheck %s

// Forwarding replaces the size of %t, and so its stride, which must not go on
// naming the erased op. The variables make glibc overwrite what is freed.

// CHECK-LABEL: @f(
// CHECK:       arith.andi
// CHECK-NOT:   {{arith.andi|memref.copy}}
// CHECK:       return
func.func @f(%x: i32, %m: memref<4xi32>, %n: index, %out: memref<3x?xi32>) -> i32 {
  %three = arith.constant 3 : i32
  %first = arith.andi %x, %three : i32
  %i = arith.index_cast %first : i32 to index
  memref.store %x, %m[%i] : memref<4xi32>
  %again = arith.andi %x, %three : i32
  %j = arith.index_cast %again : i32 to index
  %w = memref.load %m[%j] : memref<4xi32>
  %size = arith.index_cast %again : i32 to index
  %t = memref.alloca(%size) : memref<3x?xi32>
  linalg.fill ins(%x : i32) outs(%t : memref<3x?xi32>)
  memref.copy %t, %out : memref<3x?xi32> to memref<3x?xi32>
  return %w : i32
}
