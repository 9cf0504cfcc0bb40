// RUN: dse-opt %s --memssa-forward | FileCheck %s

// Without a padding value, a tile that does not divide the source is undefined
// only if the op runs. But the verifier rejects it anywhere once it is constant.

// CHECK-LABEL: func.func @tile_does_not_divide
// CHECK: linalg.pack
func.func @tile_does_not_divide(%c: i1, %s: tensor<8xf32>, %d: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %m = memref.alloca() : memref<index>
  %c3 = arith.constant 3 : index
  memref.store %c3, %m[] : memref<index>
  %t = memref.load %m[] : memref<index>
  %r = scf.if %c -> tensor<?x?xf32> {
    %p = linalg.pack %s inner_dims_pos = [0] inner_tiles = [%t] into %d : tensor<8xf32> -> tensor<?x?xf32>
    scf.yield %p : tensor<?x?xf32>
  } else { scf.yield %d : tensor<?x?xf32> }
  return %r : tensor<?x?xf32>
}
