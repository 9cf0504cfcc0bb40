// A `vector.store` to a memref of f32 needs only the alignment of f32. It does
// not show that a memref of vectors over the same bytes is aligned, so the load
// must stay under its test. Before the loop it would fault.

// RUN: dse-opt %s --memssa-licm --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts | %{export} | clang -w -O0 -x ir - -o %t && %t
// RUN: dse-opt %s --memssa-licm | FileCheck %s

// CHECK: scf.if
// CHECK: memref.load

memref.global @bytes : memref<64xi8> = dense<0> {alignment = 64}

func.func @sum(%bytes: memref<64xi8>, %offset: index, %aligned: i1, %n: index,
               %start: vector<4xf32>) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %scalars = memref.view %bytes[%offset][] : memref<64xi8> to memref<4xf32>
  %vectors = memref.view %bytes[%offset][] : memref<64xi8> to memref<1xvector<4xf32>>
  vector.store %start, %scalars[%c0] : memref<4xf32>, vector<4xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %start) -> vector<4xf32> {
    %next = scf.if %aligned -> vector<4xf32> {
      %v = memref.load %vectors[%c0] : memref<1xvector<4xf32>>
      %t = arith.addf %s, %v : vector<4xf32>
      scf.yield %t : vector<4xf32>
    } else {
      scf.yield %s : vector<4xf32>
    }
    scf.yield %next : vector<4xf32>
  }
  return %r : vector<4xf32>
}

func.func @main() -> i32 {
  %bytes = memref.get_global @bytes : memref<64xi8>
  %c4 = arith.constant 4 : index
  %false = arith.constant false
  %start = arith.constant dense<2.0> : vector<4xf32>
  %r = call @sum(%bytes, %c4, %false, %c4, %start)
      : (memref<64xi8>, index, i1, index, vector<4xf32>) -> vector<4xf32>
  %success = arith.constant 0 : i32
  return %success : i32
}
