; A call may clobber its `inalloca` area even if the body only reads it, and LLVM
; refuses `readonly` on such an argument. What is inferred must lower to valid IR.

; RUN: %{import} %s | dse-opt --memssa-infer-effects --convert-to-llvm | %{export} | FileCheck %s

; CHECK: define i32 @first(
; CHECK-NOT: readonly
; CHECK-SAME: {

target triple = "i686-pc-windows-msvc"

define i32 @first(ptr inalloca(<{ i32, i32 }>) %arguments) {
  %value = load i32, ptr %arguments
  ret i32 %value
}
