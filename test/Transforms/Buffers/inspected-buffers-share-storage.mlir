// RUN: dse-opt %s --memssa-opt | FileCheck %s

// A callee may compare the addresses that it is declared to inspect. Two buffers
// that it gets stay two, even if it reads and writes neither.

!m = memref<8xf32>
func.func private @same(!m {memfx.memref = #memfx.access<inspected>},
                        !m {memfx.memref = #memfx.access<inspected>}) -> i1
    attributes {memfx.effects = #memfx.effects<>}

// CHECK-LABEL: func.func @shared
// CHECK: call @same(%[[A:[a-z_0-9]+]],
// CHECK-NOT: %[[A]])
// CHECK: return
func.func @shared(%o: !m) -> i1 {
  %a = memref.alloc() : !m
  %b = memref.alloc() : !m
  linalg.add ins(%o, %o : !m, !m) outs(%a : !m)
  linalg.add ins(%a, %o : !m, !m) outs(%b : !m)
  %same = call @same(%a, %b) : (!m, !m) -> i1
  linalg.add ins(%b, %o : !m, !m) outs(%o : !m)
  return %same : i1
}

// CHECK-LABEL: func.func @yielded
// CHECK: call @same(%[[A:[a-z_0-9]+]],
// CHECK-NOT: %[[A]])
// CHECK: return
func.func @yielded(%o: !m, %c: i1) -> i1 {
  %a = memref.alloc() : !m
  linalg.add ins(%o, %o : !m, !m) outs(%a : !m)
  %r = scf.if %c -> !m {
    %b = memref.alloc() : !m
    linalg.mul ins(%o, %o : !m, !m) outs(%b : !m)
    scf.yield %b : !m
  } else {
    scf.yield %a : !m
  }
  linalg.add ins(%r, %o : !m, !m) outs(%o : !m)
  %same = call @same(%a, %r) : (!m, !m) -> i1
  return %same : i1
}
