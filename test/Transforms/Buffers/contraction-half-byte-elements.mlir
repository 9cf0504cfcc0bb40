// Narrow-type emulation cannot lower a view of packed elements at a dynamic
// offset, so no strips may be cut from any operand with such elements.

// RUN: dse-opt %s --memssa-opt --convert-linalg-to-loops | mlir-opt --test-emulate-narrow-int='arith-compute-bitwidth=1 memref-load-bitwidth=8' | FileCheck %s

// CHECK-LABEL: func @dequantize(
// CHECK: memref<524288xi8>
#id = affine_map<(i) -> (i)>
func.func @dequantize(%n: index, %v: i8, %b: memref<1048576xf32> {memfx.noalias}) {
  %a = memref.alloc() : memref<1048576xi4>
  %q = arith.trunci %v : i8 to i4
  linalg.fill ins(%q : i4) outs(%a : memref<1048576xi4>)
  %one = arith.constant 1 : i4
  memref.store %one, %a[%n] : memref<1048576xi4>
  %t = memref.alloc() : memref<1048576xf32>
  linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%a : memref<1048576xi4>) outs(%t : memref<1048576xf32>) {
  ^bb0(%x: i4, %o: f32):
    %f = arith.sitofp %x : i4 to f32
    linalg.yield %f : f32
  }
  linalg.add ins(%t, %t : memref<1048576xf32>, memref<1048576xf32>) outs(%b : memref<1048576xf32>)
  memref.dealloc %t : memref<1048576xf32>
  return
}
