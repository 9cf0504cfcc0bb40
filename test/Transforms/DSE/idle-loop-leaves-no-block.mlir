// The body of a loop that is tested at its top goes with the loop. Conversions
// would skip it, and the translation would then fail.

// RUN: dse-opt %s --memssa-dse --convert-to-llvm | %{export} | FileCheck %s --implicit-check-not=store

// CHECK: define void @f
func.func @f(%n: i64) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %t = llvm.alloca %one x i64 : (i64) -> !llvm.ptr
  cf.br ^test(%zero : i64)
^test(%i: i64):
  %more = arith.cmpi slt, %i, %n : i64
  cf.cond_br %more, ^body, ^done
^body:
  llvm.store %i, %t : i64, !llvm.ptr
  %next = arith.addi %i, %one : i64
  cf.br ^test(%next : i64)
^done:
  return
}
