// A copy needs no alignment, so an argument that is only copied to may be a
// misaligned view of bytes. A store of f128 needs 16 bytes, as that of a vector
// does, and must not move there. The program prints 63.

// RUN: dse-opt %s --memssa-copy-opt | %{lower-and-run} | FileCheck %s --match-full-lines

// CHECK: 63

func.func @put(%field: memref<1xf128>, %v: f128) {
  %t = memref.alloca() : memref<1xf128>
  affine.store %v, %t[0] : memref<1xf128>
  memref.copy %t, %field : memref<1xf128> to memref<1xf128>
  return
}
func.func @main() {
  %c4 = arith.constant 4 : index
  %one = arith.constant 1.0 : f128
  %bytes = memref.alloc() {alignment = 64} : memref<64xi8>
  %field = memref.view %bytes[%c4][] : memref<64xi8> to memref<1xf128>
  call @put(%field, %one) : (memref<1xf128>, f128) -> ()
  %x = affine.load %bytes[19] : memref<64xi8>
  vector.print %x : i8
  return
}
