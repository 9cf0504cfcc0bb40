// Linear interpolation in a table: an indirect load, on noalias arguments.
#id = affine_map<(d0, d1) -> (d0, d1)>
func.func private @kernel(%x: memref<8192xf32> {llvm.noalias}, %t: memref<260xf32> {llvm.noalias}, %y: memref<8192xf32> {llvm.noalias}) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %k = arith.constant 0.2 : f32
  %n = arith.constant 8192 : index
  %h = arith.constant 128.0 : f32
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %x[%i] : memref<8192xf32>
    %p = arith.mulf %v, %h : f32
    %q = arith.addf %p, %h : f32
    %w = arith.fptosi %q : f32 to i32
    %j = arith.index_cast %w : i32 to index
    %j1 = arith.addi %j, %c1 : index
    %fl = arith.sitofp %w : i32 to f32
    %f = arith.subf %q, %fl : f32
    %a = memref.load %t[%j] : memref<260xf32>
    %b = memref.load %t[%j1] : memref<260xf32>
    %d = arith.subf %b, %a : f32
    %e = arith.mulf %d, %f : f32
    %r = arith.addf %a, %e : f32
    memref.store %r, %y[%i] : memref<8192xf32>
  }
  return
}
