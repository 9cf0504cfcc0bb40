// The declaration of @fin says `freed`, and its body gives `writes(4 bytes)` with
// `may_write(anywhere)` for the free. Their combination must keep one word for
// the free, or the store to %q sinks past the call and writes freed memory.

// RUN: dse-opt %s --memssa-licm | FileCheck %s
// RUN: dse-opt %s --memssa-infer-effects | FileCheck %s --check-prefix=INFER

// CHECK-LABEL: func.func @t
// CHECK: call @fin
// CHECK-NOT: memfx.store

// INFER: @fin({{.*(freed|may_write\(anywhere\))}}

func.func private @fin(%p: !memfx.ptr {memfx.pointer = #memfx.access<may_write(4 bytes), freed>}) attributes {memfx.effects = #memfx.effects<>} {
  %c = arith.constant 7 : i32
  memfx.store %c, %p : i32
  memfx.free %p
  return
}
func.func @t(%p: !memfx.ptr, %n: i64) {
  %q = memfx.offset %p, 8
  %z = arith.constant 0 : i64
  %o = arith.constant 1 : i64
  cf.br ^l(%z : i64)
^l(%i: i64):
  memfx.store %i, %q : i64
  %j = arith.addi %i, %o : i64
  %last = arith.cmpi eq, %j, %n : i64
  scf.if %last {
    func.call @fin(%p) : (!memfx.ptr) -> ()
  }
  cf.cond_br %last, ^e, ^l(%j : i64)
^e:
  return
}
