// DEFINE: %{lower} = dse-opt --convert-linalg-to-loops --expand-strided-metadata \
// DEFINE:   --lower-affine --convert-vector-to-scf --convert-scf-to-cf \
// DEFINE:   --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts
// RUN: %{lower} %s | %run | FileCheck %s
// RUN: dse-opt %s --memssa-copy-opt -o %t
// RUN: %{lower} %t | %run | FileCheck %s
// RUN: FileCheck %s --check-prefix=IR < %t

// The programs print the same before and after the pass.

!four = memref<4xi32>
!eight = memref<8xi32>

func.func @show(%m: !eight) {
  %0 = arith.constant 0 : index
  %v = vector.load %m[%0] : !eight, vector<8xi32>
  vector.print %v : vector<8xi32>
  return
}

// Two results go to the even and the odd elements of a temporary, and that to
// the output.
// IR-LABEL: func @interleave
// IR-NOT: memref.copy
// IR-NOT: memref.alloc
func.func @interleave(%in: !four {llvm.noalias}, %out: !eight) {
  %sum = memref.alloc() : !four
  %square = memref.alloc() : !four
  linalg.add ins(%in, %in : !four, !four) outs(%sum : !four)
  linalg.mul ins(%sum, %in : !four, !four) outs(%square : !four)
  %both = memref.alloc() : !eight
  %even = memref.subview %both[0] [4] [2] : !eight to memref<4xi32, strided<[2]>>
  %odd = memref.subview %both[1] [4] [2] : !eight to memref<4xi32, strided<[2], offset: 1>>
  memref.copy %sum, %even : !four to memref<4xi32, strided<[2]>>
  memref.copy %square, %odd : !four to memref<4xi32, strided<[2], offset: 1>>
  memref.copy %both, %out : !eight to !eight
  memref.dealloc %sum : !four
  memref.dealloc %square : !four
  memref.dealloc %both : !eight
  return
}

// It is called with both arguments the same.
// IR-LABEL: func @reverse
// IR: memref.copy
func.func @reverse(%in: !eight, %out: !eight) {
  %before = memref.alloca() : !eight
  %after = memref.alloca() : !eight
  memref.copy %in, %before : !eight to !eight
  affine.for %i = 0 to 8 {
    %v = affine.load %before[7 - %i] : !eight
    affine.store %v, %after[%i] : !eight
  }
  memref.copy %after, %out : !eight to !eight
  return
}

// IR-NOT: memref.copy
// IR-LABEL: func @main
func.func @main() {
  %in = memref.alloca() : !four
  %out = memref.alloca() : !eight
  affine.for %i = 0 to 4 {
    %v = arith.index_cast %i : index to i32
    affine.store %v, %in[%i] : !four
  }
  // CHECK: ( 0, 0, 2, 2, 4, 8, 6, 18 )
  func.call @interleave(%in, %out) : (!four, !eight) -> ()
  func.call @show(%out) : (!eight) -> ()
  // CHECK-NEXT: ( 18, 6, 8, 4, 2, 2, 0, 0 )
  func.call @reverse(%out, %out) : (!eight, !eight) -> ()
  func.call @show(%out) : (!eight) -> ()
  return
}
