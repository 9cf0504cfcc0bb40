// A test of a truncated counter sees only its low bits, so the distance from
// the counter to the bound is not the trip count. With `start` = 2^64 and `n` =
// 4, the first loop writes four bytes and the second writes none.

// RUN: dse-opt %s --memssa-dse | FileCheck %s

// CHECK-COUNT-2: llvm.store
func.func @f(%p: !llvm.ptr, %start: i128, %n: i64, %x: i8, %y: i8) {
  %one = arith.constant 1 : i128
  %wide = arith.extsi %n : i64 to i128
  cf.br ^first(%start : i128)
^first(%i: i128):
  %lowI = arith.trunci %i : i128 to i64
  %staysI = arith.cmpi slt, %lowI, %n : i64
  cf.cond_br %staysI, ^firstBody, ^between
^firstBody:
  %atI = llvm.getelementptr %p[%lowI] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %x, %atI : i8, !llvm.ptr
  %nextI = arith.addi %i, %one overflow<nsw> : i128
  cf.br ^first(%nextI : i128)
^between:
  cf.br ^second(%start : i128)
^second(%j: i128):
  %staysJ = arith.cmpi slt, %j, %wide : i128
  cf.cond_br %staysJ, ^secondBody, ^exit
^secondBody:
  %lowJ = arith.trunci %j : i128 to i64
  %atJ = llvm.getelementptr %p[%lowJ] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %y, %atJ : i8, !llvm.ptr
  %nextJ = arith.addi %j, %one overflow<nsw> : i128
  cf.br ^second(%nextJ : i128)
^exit:
  return
}
