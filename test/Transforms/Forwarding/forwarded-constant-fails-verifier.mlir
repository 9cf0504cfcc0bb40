// RUN: dse-opt %s --split-input-file --memssa-forward | FileCheck %s
// RUN: dse-opt %s --split-input-file --memssa-opt | FileCheck %s

// Some ops reject a constant operand even where they never run. A load that
// gives such an operand must not be replaced by a constant that they reject.

// CHECK-LABEL: @parallel_step(
func.func @parallel_step(%m: memref<index>, %out: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  memref.store %c0, %m[] : memref<index>
  %step = memref.load %m[] : memref<index>
  %runs = arith.cmpi sgt, %step, %c0 : index
  scf.if %runs {
    scf.parallel (%i) = (%c0) to (%n) step (%step) {
      memref.store %i, %out[%i] : memref<?xindex>
    }
  }
  return
}

// -----

// CHECK-LABEL: @tile_size(
func.func @tile_size(%t: tensor<8x8xf32>, %e: tensor<?x8x?xf32>) -> tensor<?x8x?xf32> {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<index>
  memref.store %c0, %m[] : memref<index>
  %tile = memref.load %m[] : memref<index>
  %packs = arith.cmpi sgt, %tile, %c0 : index
  %r = scf.if %packs -> tensor<?x8x?xf32> {
    %p = linalg.pack %t inner_dims_pos = [0] inner_tiles = [%tile] into %e
        : tensor<8x8xf32> -> tensor<?x8x?xf32>
    scf.yield %p : tensor<?x8x?xf32>
  } else {
    scf.yield %e : tensor<?x8x?xf32>
  }
  return %r : tensor<?x8x?xf32>
}
