// RUN: dse-opt %s --memssa-opt -o %t
// RUN: FileCheck %s < %t
// RUN: dse-opt %t --memssa-opt | diff %t -

// The results are the same, bit for bit.
// DEFINE: %{call} = %python %S/Inputs/call_all.py | %{lower-and-run}
// RUN: dse-opt %s | %{call} > %t.before
// RUN: cat %t | %{call} | diff %t.before -

// Each strip computes one row again.
// CHECK-LABEL: func @stencil(
// CHECK: memref.alloc() : memref<33x512xf32>
// CHECK: scf.for
// CHECK: linalg.mul {{.*}}memref<33x512xf32
// CHECK: linalg.sub {{.*}}memref<32x512xf32
// CHECK: }
// CHECK-NEXT: memref.dealloc {{.*}} : memref<33x512xf32>
func.func @stencil(%a: memref<1025x512xf32>) -> memref<1024x512xf32> {
  %t = memref.alloc() : memref<1025x512xf32>
  %r = memref.alloc() : memref<1024x512xf32>
  linalg.mul ins(%a, %a : memref<1025x512xf32>, memref<1025x512xf32>)
      outs(%t : memref<1025x512xf32>)
  %t0 = memref.subview %t[0, 0] [1024, 512] [1, 1]
      : memref<1025x512xf32> to memref<1024x512xf32, strided<[512, 1]>>
  %t1 = memref.subview %t[1, 0] [1024, 512] [1, 1]
      : memref<1025x512xf32> to memref<1024x512xf32, strided<[512, 1], offset: 512>>
  linalg.sub ins(%t1, %t0 : memref<1024x512xf32, strided<[512, 1], offset: 512>>, memref<1024x512xf32, strided<[512, 1]>>)
      outs(%r : memref<1024x512xf32>)
  memref.dealloc %t : memref<1025x512xf32>
  return %r : memref<1024x512xf32>
}

// The overlaps add up, and the last strip is shorter.
// CHECK-LABEL: func @chain(
// CHECK: memref.alloc() : memref<18x512xf32>
// CHECK: memref.alloc() : memref<17x512xf32>
// CHECK: scf.for
// CHECK-NOT: arith.minsi
// CHECK: outs(%{{.*}} : memref<9x512xf32
func.func @chain(%a: memref<1003x512xf32>) -> memref<1001x512xf32> {
  %t = memref.alloc() : memref<1003x512xf32>
  %u = memref.alloc() : memref<1002x512xf32>
  %r = memref.alloc() : memref<1001x512xf32>
  linalg.mul ins(%a, %a : memref<1003x512xf32>, memref<1003x512xf32>)
      outs(%t : memref<1003x512xf32>)
  %t0 = memref.subview %t[0, 0] [1002, 512] [1, 1]
      : memref<1003x512xf32> to memref<1002x512xf32, strided<[512, 1]>>
  %t1 = memref.subview %t[1, 0] [1002, 512] [1, 1]
      : memref<1003x512xf32> to memref<1002x512xf32, strided<[512, 1], offset: 512>>
  linalg.sub ins(%t1, %t0 : memref<1002x512xf32, strided<[512, 1], offset: 512>>, memref<1002x512xf32, strided<[512, 1]>>)
      outs(%u : memref<1002x512xf32>)
  %u0 = memref.subview %u[0, 0] [1001, 512] [1, 1]
      : memref<1002x512xf32> to memref<1001x512xf32, strided<[512, 1]>>
  %u1 = memref.subview %u[1, 0] [1001, 512] [1, 1]
      : memref<1002x512xf32> to memref<1001x512xf32, strided<[512, 1], offset: 512>>
  linalg.sub ins(%u1, %u0 : memref<1001x512xf32, strided<[512, 1], offset: 512>>, memref<1001x512xf32, strided<[512, 1]>>)
      outs(%r : memref<1001x512xf32>)
  return %r : memref<1001x512xf32>
}

// CHECK-LABEL: func @diamond(
// CHECK: memref.alloc() : memref<9x512xf32>
// CHECK: memref.alloc() : memref<9x512xf32>
// CHECK: memref.alloc() : memref<8x512xf32>
// CHECK: scf.for
func.func @diamond(%a: memref<1025x512xf32>) -> memref<1024x512xf32> {
  %t = memref.alloc() : memref<1025x512xf32>
  %u = memref.alloc() : memref<1025x512xf32>
  %v = memref.alloc() : memref<1024x512xf32>
  %r = memref.alloc() : memref<1024x512xf32>
  linalg.mul ins(%a, %a : memref<1025x512xf32>, memref<1025x512xf32>)
      outs(%t : memref<1025x512xf32>)
  linalg.add ins(%t, %a : memref<1025x512xf32>, memref<1025x512xf32>)
      outs(%u : memref<1025x512xf32>)
  %t0 = memref.subview %t[0, 0] [1024, 512] [1, 1]
      : memref<1025x512xf32> to memref<1024x512xf32, strided<[512, 1]>>
  %t1 = memref.subview %t[1, 0] [1024, 512] [1, 1]
      : memref<1025x512xf32> to memref<1024x512xf32, strided<[512, 1], offset: 512>>
  linalg.sub ins(%t1, %t0 : memref<1024x512xf32, strided<[512, 1], offset: 512>>, memref<1024x512xf32, strided<[512, 1]>>)
      outs(%v : memref<1024x512xf32>)
  %u1 = memref.subview %u[1, 0] [1024, 512] [1, 1]
      : memref<1025x512xf32> to memref<1024x512xf32, strided<[512, 1], offset: 512>>
  %u0 = memref.subview %u[0, 0] [1024, 512] [1, 1]
      : memref<1025x512xf32> to memref<1024x512xf32, strided<[512, 1]>>
  linalg.map ins(%u0, %u1, %v : memref<1024x512xf32, strided<[512, 1]>>, memref<1024x512xf32, strided<[512, 1], offset: 512>>, memref<1024x512xf32>)
      outs(%r : memref<1024x512xf32>) (%x: f32, %y: f32, %z: f32, %old: f32) {
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %p, %z : f32
    linalg.yield %s : f32
  }
  return %r : memref<1024x512xf32>
}

// CHECK-LABEL: func @vector(
// CHECK: memref.alloc() : memref<16385xf32>
// CHECK: scf.for
func.func @vector(%a: memref<1000001xf32>) -> memref<1000000xf32> {
  %t = memref.alloc() : memref<1000001xf32>
  %r = memref.alloc() : memref<1000000xf32>
  linalg.mul ins(%a, %a : memref<1000001xf32>, memref<1000001xf32>)
      outs(%t : memref<1000001xf32>)
  %t0 = memref.subview %t[0] [1000000] [1]
      : memref<1000001xf32> to memref<1000000xf32, strided<[1]>>
  %t1 = memref.subview %t[1] [1000000] [1]
      : memref<1000001xf32> to memref<1000000xf32, strided<[1], offset: 1>>
  linalg.sub ins(%t1, %t0 : memref<1000000xf32, strided<[1], offset: 1>>, memref<1000000xf32, strided<[1]>>)
      outs(%r : memref<1000000xf32>)
  return %r : memref<1000000xf32>
}

// CHECK-LABEL: func @volume(
// CHECK: memref.alloc() : memref<9x64x64xf32>
// CHECK: scf.for
func.func @volume(%a: memref<129x64x64xf32>) -> memref<128x64x64xf32> {
  %t = memref.alloc() : memref<129x64x64xf32>
  %r = memref.alloc() : memref<128x64x64xf32>
  linalg.mul ins(%a, %a : memref<129x64x64xf32>, memref<129x64x64xf32>)
      outs(%t : memref<129x64x64xf32>)
  %t0 = memref.subview %t[0, 0, 0] [128, 64, 64] [1, 1, 1]
      : memref<129x64x64xf32> to memref<128x64x64xf32, strided<[4096, 64, 1]>>
  %t1 = memref.subview %t[1, 0, 0] [128, 64, 64] [1, 1, 1]
      : memref<129x64x64xf32> to memref<128x64x64xf32, strided<[4096, 64, 1], offset: 4096>>
  linalg.sub ins(%t1, %t0 : memref<128x64x64xf32, strided<[4096, 64, 1], offset: 4096>>, memref<128x64x64xf32, strided<[4096, 64, 1]>>)
      outs(%r : memref<128x64x64xf32>)
  return %r : memref<128x64x64xf32>
}

// CHECK-LABEL: func @dynamic_rows(
// CHECK: memref.alloc() : memref<33x512xf32>
// CHECK: scf.for
// CHECK: arith.minsi
func.func @dynamic_rows(%a: memref<?x512xf32>) -> memref<?x512xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?x512xf32>
  %m = arith.subi %n, %c1 : index
  %t = memref.alloc(%n) : memref<?x512xf32>
  %r = memref.alloc(%m) : memref<?x512xf32>
  linalg.mul ins(%a, %a : memref<?x512xf32>, memref<?x512xf32>)
      outs(%t : memref<?x512xf32>)
  %t0 = memref.subview %t[0, 0] [%m, 512] [1, 1]
      : memref<?x512xf32> to memref<?x512xf32, strided<[512, 1]>>
  %t1 = memref.subview %t[1, 0] [%m, 512] [1, 1]
      : memref<?x512xf32> to memref<?x512xf32, strided<[512, 1], offset: 512>>
  linalg.sub ins(%t1, %t0 : memref<?x512xf32, strided<[512, 1], offset: 512>>, memref<?x512xf32, strided<[512, 1]>>)
      outs(%r : memref<?x512xf32>)
  memref.dealloc %t : memref<?x512xf32>
  return %r : memref<?x512xf32>
}

// An index still counts from the first row of the whole.
// CHECK-LABEL: func @indices(
// CHECK: memref.alloc() : memref<33x512xf32>
// CHECK: scf.for
// CHECK: linalg.index 0
// CHECK-NEXT: affine.apply
func.func @indices(%a: memref<1026x512xf32>) -> memref<1024x512xf32> {
  %t = memref.alloc() : memref<1026x512xf32>
  %r = memref.alloc() : memref<1024x512xf32>
  linalg.generic {iterator_types = ["parallel", "parallel"], indexing_maps = [
      affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>]}
      ins(%a : memref<1026x512xf32>) outs(%t : memref<1026x512xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    %i = linalg.index 0 : index
    %k = arith.index_cast %i : index to i32
    %f = arith.sitofp %k : i32 to f32
    %y = arith.mulf %x0, %f : f32
    linalg.yield %y : f32
  }
  %t1 = memref.subview %t[1, 0] [1024, 512] [1, 1]
      : memref<1026x512xf32> to memref<1024x512xf32, strided<[512, 1], offset: 512>>
  %t2 = memref.subview %t[2, 0] [1024, 512] [1, 1]
      : memref<1026x512xf32> to memref<1024x512xf32, strided<[512, 1], offset: 1024>>
  linalg.sub ins(%t1, %t2 : memref<1024x512xf32, strided<[512, 1], offset: 512>>, memref<1024x512xf32, strided<[512, 1], offset: 1024>>)
      outs(%r : memref<1024x512xf32>)
  return %r : memref<1024x512xf32>
}

// A fill, a reduction over an inner dimension, and a temporary with two readers.
// CHECK-LABEL: func @row_sums(
// CHECK: memref.alloc() : memref<16x512xf32>
// CHECK: memref.alloc() : memref<16xf32>
// CHECK: scf.for
func.func @row_sums(%a: memref<1024x512xf32>) -> memref<1024x512xf32> {
  %zero = arith.constant 0.0 : f32
  %t = memref.alloc() : memref<1024x512xf32>
  %s = memref.alloc() : memref<1024xf32>
  %r = memref.alloc() : memref<1024x512xf32>
  linalg.mul ins(%a, %a : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%t : memref<1024x512xf32>)
  linalg.fill ins(%zero : f32) outs(%s : memref<1024xf32>)
  linalg.reduce { arith.addf } ins(%t : memref<1024x512xf32>)
      outs(%s : memref<1024xf32>) dimensions = [1]
  linalg.generic {iterator_types = ["parallel", "parallel"], indexing_maps = [
      affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>]}
      ins(%t, %s : memref<1024x512xf32>, memref<1024xf32>) outs(%r : memref<1024x512xf32>) {
  ^bb0(%x0: f32, %x1: f32, %x2: f32):
    %y = arith.divf %x0, %x1 : f32
    linalg.yield %y : f32
  }
  memref.dealloc %t : memref<1024x512xf32>
  memref.dealloc %s : memref<1024xf32>
  return %r : memref<1024x512xf32>
}

// The strips run in order, so the sums are rounded as before.
// CHECK-LABEL: func @column_sums(
// CHECK: memref.alloc() : memref<32x512xf32>
// CHECK: scf.for
func.func @column_sums(%a: memref<1024x512xf32>) -> memref<512xf32> {
  %zero = arith.constant 0.0 : f32
  %t = memref.alloc() : memref<1024x512xf32>
  %r = memref.alloc() : memref<512xf32>
  linalg.mul ins(%a, %a : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%t : memref<1024x512xf32>)
  linalg.fill ins(%zero : f32) outs(%r : memref<512xf32>)
  linalg.reduce { arith.addf } ins(%t : memref<1024x512xf32>)
      outs(%r : memref<512xf32>) dimensions = [0]
  return %r : memref<512xf32>
}

// CHECK-LABEL: func @two_outputs(
// CHECK: memref.alloc() : memref<32x512xf32>
// CHECK: scf.for
// CHECK: linalg.add
// CHECK: linalg.sub
// CHECK: }
func.func @two_outputs(%a: memref<1024x512xf32>) -> memref<1024x1024xf32> {
  %t = memref.alloc() : memref<1024x512xf32>
  %r = memref.alloc() : memref<1024x1024xf32>
  %left = memref.subview %r[0, 0] [1024, 512] [1, 1]
      : memref<1024x1024xf32> to memref<1024x512xf32, strided<[1024, 1]>>
  %right = memref.subview %r[0, 512] [1024, 512] [1, 1]
      : memref<1024x1024xf32> to memref<1024x512xf32, strided<[1024, 1], offset: 512>>
  linalg.mul ins(%a, %a : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%t : memref<1024x512xf32>)
  linalg.add ins(%t, %a : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%left : memref<1024x512xf32, strided<[1024, 1]>>)
  linalg.sub ins(%t, %a : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%right : memref<1024x512xf32, strided<[1024, 1], offset: 512>>)
  return %r : memref<1024x1024xf32>
}

// A dimension of size one is passed over.
// CHECK-LABEL: func @convolution(
// CHECK: memref.alloc() : memref<1x18x258x2xf32>
// CHECK: scf.for
// CHECK: linalg.conv_2d_nhwc_hwcf
func.func @convolution(%a: memref<1x1005x258x2xf32>, %w: memref<3x3x2x2xf32>) -> memref<1x1003x256x2xf32> {
  %zero = arith.constant 0.0 : f32
  %t = memref.alloc() : memref<1x1005x258x2xf32>
  %r = memref.alloc() : memref<1x1003x256x2xf32>
  linalg.mul ins(%a, %a : memref<1x1005x258x2xf32>, memref<1x1005x258x2xf32>)
      outs(%t : memref<1x1005x258x2xf32>)
  linalg.fill ins(%zero : f32) outs(%r : memref<1x1003x256x2xf32>)
  linalg.conv_2d_nhwc_hwcf ins(%t, %w : memref<1x1005x258x2xf32>, memref<3x3x2x2xf32>)
      outs(%r : memref<1x1003x256x2xf32>)
  return %r : memref<1x1003x256x2xf32>
}

// The free of an input moves behind the loop.
// CHECK-LABEL: func @freed_input(
// CHECK: memref.alloc() : memref<32x512xf32>
// CHECK: scf.for
// CHECK: }
// CHECK-NEXT: memref.dealloc {{.*}} : memref<1024x512xf32>
func.func @freed_input(%a: memref<512x1024xf32>) -> memref<1024x512xf32> {
  %b = memref.alloc() : memref<1024x512xf32>
  %t = memref.alloc() : memref<1024x512xf32>
  %r = memref.alloc() : memref<1024x512xf32>
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  linalg.transpose ins(%a : memref<512x1024xf32>)
      outs(%b : memref<1024x512xf32>) permutation = [1, 0]
  memref.store %one, %b[%c0, %c0] : memref<1024x512xf32>
  linalg.mul ins(%b, %b : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%t : memref<1024x512xf32>)
  memref.dealloc %b : memref<1024x512xf32>
  linalg.add ins(%t, %t : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%r : memref<1024x512xf32>)
  memref.dealloc %t : memref<1024x512xf32>
  return %r : memref<1024x512xf32>
}

// A strip of one row is cut again.
// CHECK-LABEL: func @large_rows(
// CHECK: memref.alloc() : memref<1x32x512xf32>
// CHECK: scf.for
// CHECK: scf.for
func.func @large_rows(%a: memref<4x512x512xf32>) -> memref<4x512x512xf32> {
  %t = memref.alloc() : memref<4x512x512xf32>
  %r = memref.alloc() : memref<4x512x512xf32>
  linalg.mul ins(%a, %a : memref<4x512x512xf32>, memref<4x512x512xf32>)
      outs(%t : memref<4x512x512xf32>)
  linalg.add ins(%t, %a : memref<4x512x512xf32>, memref<4x512x512xf32>)
      outs(%r : memref<4x512x512xf32>)
  return %r : memref<4x512x512xf32>
}

// CHECK-LABEL: func @small_matmul_operand(
// CHECK: memref.alloc() : memref<128x128xf32>
// CHECK: scf.for
func.func @small_matmul_operand(%a: memref<4096x32xf32>, %w: memref<32x128xf32>) -> memref<4096x128xf32> {
  %zero = arith.constant 0.0 : f32
  %t = memref.alloc() : memref<4096x128xf32>
  %r = memref.alloc() : memref<4096x128xf32>
  linalg.fill ins(%zero : f32) outs(%t : memref<4096x128xf32>)
  linalg.matmul ins(%a, %w : memref<4096x32xf32>, memref<32x128xf32>)
      outs(%t : memref<4096x128xf32>)
  linalg.mul ins(%t, %t : memref<4096x128xf32>, memref<4096x128xf32>)
      outs(%r : memref<4096x128xf32>)
  return %r : memref<4096x128xf32>
}

// An argument may be updated, as each strip reads its rows before it writes them.
// CHECK-LABEL: func @in_place(
// CHECK: memref.alloc() : memref<32x512xf32>
// CHECK: scf.for
func.func @in_place(%a: memref<1024x512xf32>) -> memref<1024x512xf32> {
  %t = memref.alloc() : memref<1024x512xf32>
  linalg.mul ins(%a, %a : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%t : memref<1024x512xf32>)
  linalg.add ins(%t, %a : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%a : memref<1024x512xf32>)
  return %a : memref<1024x512xf32>
}
