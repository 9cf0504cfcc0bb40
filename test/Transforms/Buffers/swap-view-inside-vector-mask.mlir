// RUN: dse-opt %s --memssa-opt | FileCheck %s

// A `vector.mask` holds just one op. When two buffers swap roles, the views
// that a masked op needs must be made before the mask, and not inside it.

!m = memref<32xf32>
!part = memref<16xf32, strided<[1], offset: 4>>

// CHECK-LABEL: @view_of_temporary(
// CHECK:       vector.mask %{{.*}} { vector.transfer_write
func.func @view_of_temporary(%x: !m, %n: index, %k: vector<8xi1>,
                             %v: vector<8xf32>) -> !m {
  %c0 = arith.constant 0 : index
  %u = memref.alloc() : !m
  %t = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%u : !m)
  %part = memref.subview %t[4] [16] [1] : !m to !part
  affine.for %i = 0 to %n {
    affine.for %j = 0 to 32 {
      %e = affine.load %u[31 - %j] : !m
      affine.store %e, %t[%j] : !m
    }
    vector.mask %k { vector.transfer_write %v, %part[%c0] : vector<8xf32>, !part } : vector<8xi1>
    memref.copy %t, %u : !m to !m
  }
  return %u : !m
}

// CHECK-LABEL: @view_of_grid(
// CHECK:       vector.mask %{{.*}} { vector.transfer_read
func.func @view_of_grid(%x: !m, %n: index, %k: vector<8xi1>, %pad: f32)
    -> (!m, vector<8xf32>) {
  %c0 = arith.constant 0 : index
  %u = memref.alloc() : !m
  %t = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%u : !m)
  %part = memref.subview %u[4] [16] [1] : !m to !part
  affine.for %i = 0 to %n {
    affine.for %j = 0 to 32 {
      %e = affine.load %u[31 - %j] : !m
      affine.store %e, %t[%j] : !m
    }
    memref.copy %t, %u : !m to !m
  }
  %v = vector.mask %k { vector.transfer_read %part[%c0], %pad : !part, vector<8xf32> } : vector<8xi1> -> vector<8xf32>
  return %u, %v : !m, vector<8xf32>
}
