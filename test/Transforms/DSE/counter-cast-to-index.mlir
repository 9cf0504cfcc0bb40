// With 32-bit indices, the test of this loop sees only the low half of its
// counter. It then runs once, not seven times, and leaves `p[3]` as it was.

// RUN: dse-opt %s --memssa-dse | FileCheck %s

// CHECK: llvm.store
// CHECK: cf.br
func.func @f(%p: !llvm.ptr, %a: i8, %b: i8) {
  %first = arith.constant -2147483649 : i64
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %bound = arith.constant -2147483643 : index
  %third = llvm.getelementptr %p[3] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %a, %third : i8, !llvm.ptr
  cf.br ^loop(%first, %zero : i64, i64)
^loop(%i: i64, %j: i64):
  %element = llvm.getelementptr %p[%j] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %b, %element : i8, !llvm.ptr
  %low = arith.index_cast %i : i64 to index
  %nextI = arith.addi %i, %one : i64
  %nextJ = arith.addi %j, %one : i64
  %more = arith.cmpi slt, %low, %bound : index
  cf.cond_br %more, ^loop(%nextI, %nextJ : i64, i64), ^done
^done:
  return
}
