// A memref.alloca_scope holds one block, so upstream cannot lower a loop directly
// in it. A copy there must not become a linalg.fill, which lowers to a loop.
// The program prints 7.

// RUN: dse-opt %s --memssa-opt | %{lower-and-run} | FileCheck %s --match-full-lines

// CHECK: 7

func.func @f(%out: memref<4xi32>, %v: i32) {
  %t = memref.alloca() : memref<4xi32>
  linalg.fill ins(%v : i32) outs(%t : memref<4xi32>)
  memref.alloca_scope {
    memref.copy %t, %out : memref<4xi32> to memref<4xi32>
  }
  return
}
func.func @main() {
  %o = memref.alloca() : memref<4xi32>
  %v = arith.constant 7 : i32
  call @f(%o, %v) : (memref<4xi32>, i32) -> ()
  %x = affine.load %o[1] : memref<4xi32>
  vector.print %x : i32
  return
}
