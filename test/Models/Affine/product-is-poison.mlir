// A product in an affine map is lowered with `nsw`, so it may be poison even if
// it cancels. The first load does not vouch for the second.

// RUN: dse-opt %s --memssa-licm | FileCheck %s

// CHECK: scf.if
// CHECK: memref.load
func.func @f(%m: memref<?xi32>, %x: index, %n: index, %small: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %big = affine.apply affine_map<()[s] -> (s * 4)>()[%x]
  %first = memref.load %m[%big] : memref<?xi32>
  %bigger = affine.apply affine_map<()[s] -> (s * 1024)>()[%x]
  %sum = arith.addi %big, %bigger : index
  %same = arith.subi %sum, %bigger : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %first) -> i32 {
    %next = scf.if %small -> i32 {
      %v = memref.load %m[%same] : memref<?xi32>
      %t = arith.addi %s, %v : i32
      scf.yield %t : i32
    } else {
      scf.yield %s : i32
    }
    scf.yield %next : i32
  }
  return %r : i32
}
