// A histogram of the positive samples, with their total in memory: a branch on the data.
func.func @kernel(%samples: memref<16384xf32> {llvm.noalias}, %bins: memref<65xf32> {llvm.noalias},
                  %total: memref<1xf32> {llvm.noalias}) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = arith.constant 16384 : index
  %zero = arith.constant 0.0 : f32
  %width = arith.constant 64.0 : f32
  scf.for %i = %c0 to %count step %c1 {
    %x = memref.load %samples[%i] : memref<16384xf32>
    %positive = arith.cmpf ogt, %x, %zero : f32
    scf.if %positive {
      %scaled = arith.mulf %x, %width : f32
      %whole = arith.fptosi %scaled : f32 to i32
      %bin = arith.index_cast %whole : i32 to index
      %old = memref.load %bins[%bin] : memref<65xf32>
      %new = arith.addf %old, %x : f32
      memref.store %new, %bins[%bin] : memref<65xf32>
      %sum = memref.load %total[%c0] : memref<1xf32>
      %more = arith.addf %sum, %x : f32
      memref.store %more, %total[%c0] : memref<1xf32>
    }
  }
  return
}
