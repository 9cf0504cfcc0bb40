// A lattice-Boltzmann-like relaxation over 19 input and 19 output arrays, all noalias.
#id = affine_map<(d0, d1) -> (d0, d1)>
func.func private @kernel(%f0: memref<1000xf32> {llvm.noalias}, %f1: memref<1000xf32> {llvm.noalias}, %f2: memref<1000xf32> {llvm.noalias}, %f3: memref<1000xf32> {llvm.noalias}, %f4: memref<1000xf32> {llvm.noalias}, %f5: memref<1000xf32> {llvm.noalias}, %f6: memref<1000xf32> {llvm.noalias}, %f7: memref<1000xf32> {llvm.noalias}, %f8: memref<1000xf32> {llvm.noalias}, %f9: memref<1000xf32> {llvm.noalias}, %f10: memref<1000xf32> {llvm.noalias}, %f11: memref<1000xf32> {llvm.noalias}, %f12: memref<1000xf32> {llvm.noalias}, %f13: memref<1000xf32> {llvm.noalias}, %f14: memref<1000xf32> {llvm.noalias}, %f15: memref<1000xf32> {llvm.noalias}, %f16: memref<1000xf32> {llvm.noalias}, %f17: memref<1000xf32> {llvm.noalias}, %f18: memref<1000xf32> {llvm.noalias}, %g0: memref<1000xf32> {llvm.noalias}, %g1: memref<1000xf32> {llvm.noalias}, %g2: memref<1000xf32> {llvm.noalias}, %g3: memref<1000xf32> {llvm.noalias}, %g4: memref<1000xf32> {llvm.noalias}, %g5: memref<1000xf32> {llvm.noalias}, %g6: memref<1000xf32> {llvm.noalias}, %g7: memref<1000xf32> {llvm.noalias}, %g8: memref<1000xf32> {llvm.noalias}, %g9: memref<1000xf32> {llvm.noalias}, %g10: memref<1000xf32> {llvm.noalias}, %g11: memref<1000xf32> {llvm.noalias}, %g12: memref<1000xf32> {llvm.noalias}, %g13: memref<1000xf32> {llvm.noalias}, %g14: memref<1000xf32> {llvm.noalias}, %g15: memref<1000xf32> {llvm.noalias}, %g16: memref<1000xf32> {llvm.noalias}, %g17: memref<1000xf32> {llvm.noalias}, %g18: memref<1000xf32> {llvm.noalias}) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %k = arith.constant 0.2 : f32
  %n = arith.constant 1000 : index
  scf.for %i = %c0 to %n step %c1 {
    %x0 = memref.load %f0[%i] : memref<1000xf32>
    %s0 = arith.addf %zero, %x0 : f32
    %x1 = memref.load %f1[%i] : memref<1000xf32>
    %s1 = arith.addf %s0, %x1 : f32
    %x2 = memref.load %f2[%i] : memref<1000xf32>
    %s2 = arith.addf %s1, %x2 : f32
    %x3 = memref.load %f3[%i] : memref<1000xf32>
    %s3 = arith.addf %s2, %x3 : f32
    %x4 = memref.load %f4[%i] : memref<1000xf32>
    %s4 = arith.addf %s3, %x4 : f32
    %x5 = memref.load %f5[%i] : memref<1000xf32>
    %s5 = arith.addf %s4, %x5 : f32
    %x6 = memref.load %f6[%i] : memref<1000xf32>
    %s6 = arith.addf %s5, %x6 : f32
    %x7 = memref.load %f7[%i] : memref<1000xf32>
    %s7 = arith.addf %s6, %x7 : f32
    %x8 = memref.load %f8[%i] : memref<1000xf32>
    %s8 = arith.addf %s7, %x8 : f32
    %x9 = memref.load %f9[%i] : memref<1000xf32>
    %s9 = arith.addf %s8, %x9 : f32
    %x10 = memref.load %f10[%i] : memref<1000xf32>
    %s10 = arith.addf %s9, %x10 : f32
    %x11 = memref.load %f11[%i] : memref<1000xf32>
    %s11 = arith.addf %s10, %x11 : f32
    %x12 = memref.load %f12[%i] : memref<1000xf32>
    %s12 = arith.addf %s11, %x12 : f32
    %x13 = memref.load %f13[%i] : memref<1000xf32>
    %s13 = arith.addf %s12, %x13 : f32
    %x14 = memref.load %f14[%i] : memref<1000xf32>
    %s14 = arith.addf %s13, %x14 : f32
    %x15 = memref.load %f15[%i] : memref<1000xf32>
    %s15 = arith.addf %s14, %x15 : f32
    %x16 = memref.load %f16[%i] : memref<1000xf32>
    %s16 = arith.addf %s15, %x16 : f32
    %x17 = memref.load %f17[%i] : memref<1000xf32>
    %s17 = arith.addf %s16, %x17 : f32
    %x18 = memref.load %f18[%i] : memref<1000xf32>
    %s18 = arith.addf %s17, %x18 : f32
    %eq = arith.mulf %s18, %k : f32
    %d0 = arith.subf %eq, %x0 : f32
    %e0 = arith.mulf %d0, %k : f32
    %y0 = arith.addf %x0, %e0 : f32
    memref.store %y0, %g0[%i] : memref<1000xf32>
    %d1 = arith.subf %eq, %x1 : f32
    %e1 = arith.mulf %d1, %k : f32
    %y1 = arith.addf %x1, %e1 : f32
    memref.store %y1, %g1[%i] : memref<1000xf32>
    %d2 = arith.subf %eq, %x2 : f32
    %e2 = arith.mulf %d2, %k : f32
    %y2 = arith.addf %x2, %e2 : f32
    memref.store %y2, %g2[%i] : memref<1000xf32>
    %d3 = arith.subf %eq, %x3 : f32
    %e3 = arith.mulf %d3, %k : f32
    %y3 = arith.addf %x3, %e3 : f32
    memref.store %y3, %g3[%i] : memref<1000xf32>
    %d4 = arith.subf %eq, %x4 : f32
    %e4 = arith.mulf %d4, %k : f32
    %y4 = arith.addf %x4, %e4 : f32
    memref.store %y4, %g4[%i] : memref<1000xf32>
    %d5 = arith.subf %eq, %x5 : f32
    %e5 = arith.mulf %d5, %k : f32
    %y5 = arith.addf %x5, %e5 : f32
    memref.store %y5, %g5[%i] : memref<1000xf32>
    %d6 = arith.subf %eq, %x6 : f32
    %e6 = arith.mulf %d6, %k : f32
    %y6 = arith.addf %x6, %e6 : f32
    memref.store %y6, %g6[%i] : memref<1000xf32>
    %d7 = arith.subf %eq, %x7 : f32
    %e7 = arith.mulf %d7, %k : f32
    %y7 = arith.addf %x7, %e7 : f32
    memref.store %y7, %g7[%i] : memref<1000xf32>
    %d8 = arith.subf %eq, %x8 : f32
    %e8 = arith.mulf %d8, %k : f32
    %y8 = arith.addf %x8, %e8 : f32
    memref.store %y8, %g8[%i] : memref<1000xf32>
    %d9 = arith.subf %eq, %x9 : f32
    %e9 = arith.mulf %d9, %k : f32
    %y9 = arith.addf %x9, %e9 : f32
    memref.store %y9, %g9[%i] : memref<1000xf32>
    %d10 = arith.subf %eq, %x10 : f32
    %e10 = arith.mulf %d10, %k : f32
    %y10 = arith.addf %x10, %e10 : f32
    memref.store %y10, %g10[%i] : memref<1000xf32>
    %d11 = arith.subf %eq, %x11 : f32
    %e11 = arith.mulf %d11, %k : f32
    %y11 = arith.addf %x11, %e11 : f32
    memref.store %y11, %g11[%i] : memref<1000xf32>
    %d12 = arith.subf %eq, %x12 : f32
    %e12 = arith.mulf %d12, %k : f32
    %y12 = arith.addf %x12, %e12 : f32
    memref.store %y12, %g12[%i] : memref<1000xf32>
    %d13 = arith.subf %eq, %x13 : f32
    %e13 = arith.mulf %d13, %k : f32
    %y13 = arith.addf %x13, %e13 : f32
    memref.store %y13, %g13[%i] : memref<1000xf32>
    %d14 = arith.subf %eq, %x14 : f32
    %e14 = arith.mulf %d14, %k : f32
    %y14 = arith.addf %x14, %e14 : f32
    memref.store %y14, %g14[%i] : memref<1000xf32>
    %d15 = arith.subf %eq, %x15 : f32
    %e15 = arith.mulf %d15, %k : f32
    %y15 = arith.addf %x15, %e15 : f32
    memref.store %y15, %g15[%i] : memref<1000xf32>
    %d16 = arith.subf %eq, %x16 : f32
    %e16 = arith.mulf %d16, %k : f32
    %y16 = arith.addf %x16, %e16 : f32
    memref.store %y16, %g16[%i] : memref<1000xf32>
    %d17 = arith.subf %eq, %x17 : f32
    %e17 = arith.mulf %d17, %k : f32
    %y17 = arith.addf %x17, %e17 : f32
    memref.store %y17, %g17[%i] : memref<1000xf32>
    %d18 = arith.subf %eq, %x18 : f32
    %e18 = arith.mulf %d18, %k : f32
    %y18 = arith.addf %x18, %e18 : f32
    memref.store %y18, %g18[%i] : memref<1000xf32>
  }
  return
}
