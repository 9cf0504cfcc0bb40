// RUN: dse-opt %s --memssa-opt | FileCheck %s

// Unreachable code may define a cast in terms of itself. Looking through the
// casts that flow into a branch must still end.

!m = memref<8xf32>
!s = memref<8xf32, strided<[?], offset: ?>>

// CHECK-LABEL: func.func @cycle
func.func @cycle(%c: i1, %o: !m) {
  %a = memref.alloc() : !m
  %wide = memref.cast %a : !m to !s
  %r = scf.if %c -> !s { scf.yield %wide : !s } else { scf.yield %wide : !s }
  linalg.exp ins(%o : !m) outs(%r : !s)
  linalg.exp ins(%r : !s) outs(%o : !m)
  return
^dead:
  %x = memref.cast %x : !s to !s
  %q = scf.if %c -> !s { scf.yield %r : !s } else { scf.yield %x : !s }
  linalg.exp ins(%q : !s) outs(%o : !m)
  return
}
