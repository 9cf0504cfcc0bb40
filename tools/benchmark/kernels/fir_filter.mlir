// A 9-point stencil in one dimension.
#id = affine_map<(d0, d1) -> (d0, d1)>
func.func private @kernel(%x: memref<16393xf32> {llvm.noalias}, %y: memref<16384xf32> {llvm.noalias}) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %k = arith.constant 0.2 : f32
  %n = arith.constant 16384 : index
  %o0 = arith.constant 0 : index
  %w0 = arith.constant 0.1 : f32
  %o1 = arith.constant 1 : index
  %w1 = arith.constant 0.2 : f32
  %o2 = arith.constant 2 : index
  %w2 = arith.constant 0.3 : f32
  %o3 = arith.constant 3 : index
  %w3 = arith.constant 0.4 : f32
  %o4 = arith.constant 4 : index
  %w4 = arith.constant 0.5 : f32
  %o5 = arith.constant 5 : index
  %w5 = arith.constant 0.6 : f32
  %o6 = arith.constant 6 : index
  %w6 = arith.constant 0.7 : f32
  %o7 = arith.constant 7 : index
  %w7 = arith.constant 0.8 : f32
  %o8 = arith.constant 8 : index
  %w8 = arith.constant 0.9 : f32
  scf.for %i = %c0 to %n step %c1 {
    %i0 = arith.addi %i, %o0 : index
    %x0 = memref.load %x[%i0] : memref<16393xf32>
    %p0 = arith.mulf %x0, %w0 : f32
    %s0 = arith.addf %zero, %p0 : f32
    %i1 = arith.addi %i, %o1 : index
    %x1 = memref.load %x[%i1] : memref<16393xf32>
    %p1 = arith.mulf %x1, %w1 : f32
    %s1 = arith.addf %s0, %p1 : f32
    %i2 = arith.addi %i, %o2 : index
    %x2 = memref.load %x[%i2] : memref<16393xf32>
    %p2 = arith.mulf %x2, %w2 : f32
    %s2 = arith.addf %s1, %p2 : f32
    %i3 = arith.addi %i, %o3 : index
    %x3 = memref.load %x[%i3] : memref<16393xf32>
    %p3 = arith.mulf %x3, %w3 : f32
    %s3 = arith.addf %s2, %p3 : f32
    %i4 = arith.addi %i, %o4 : index
    %x4 = memref.load %x[%i4] : memref<16393xf32>
    %p4 = arith.mulf %x4, %w4 : f32
    %s4 = arith.addf %s3, %p4 : f32
    %i5 = arith.addi %i, %o5 : index
    %x5 = memref.load %x[%i5] : memref<16393xf32>
    %p5 = arith.mulf %x5, %w5 : f32
    %s5 = arith.addf %s4, %p5 : f32
    %i6 = arith.addi %i, %o6 : index
    %x6 = memref.load %x[%i6] : memref<16393xf32>
    %p6 = arith.mulf %x6, %w6 : f32
    %s6 = arith.addf %s5, %p6 : f32
    %i7 = arith.addi %i, %o7 : index
    %x7 = memref.load %x[%i7] : memref<16393xf32>
    %p7 = arith.mulf %x7, %w7 : f32
    %s7 = arith.addf %s6, %p7 : f32
    %i8 = arith.addi %i, %o8 : index
    %x8 = memref.load %x[%i8] : memref<16393xf32>
    %p8 = arith.mulf %x8, %w8 : f32
    %s8 = arith.addf %s7, %p8 : f32
    memref.store %s8, %y[%i] : memref<16384xf32>
  }
  return
}
