// A rewrite that rests on a skipped one is not made.

// DEFINE: %{only} = dse-opt %s --mlir-disable-threading \
// DEFINE:   --mlir-debug-counter=memssa-rewrite-count=1,memssa-rewrite-skip

// RUN: dse-opt %s --memssa-dse | FileCheck %s --check-prefix=DSE-ALL
// RUN: %{only}=0 --memssa-dse --remarks-filter-missed=memssa 2> %t \
// RUN:   | FileCheck %s --check-prefix=DSE-STORE
// RUN: FileCheck %s --check-prefix=SKIPPED < %t

func.func private @gather(%from: memref<8xi32>, %index: memref<index>, %to: memref<i32>) {
  %i = memref.load %index[] : memref<index>
  %a = memref.load %from[%i] : memref<8xi32>
  memref.store %a, %to[] : memref<i32>
  return
}

// The stores are dead only once the call is. Without them it would read out of
// bounds. The first action is that of the store in the loop.
// DSE-ALL-LABEL: func @index_of_dead_call
// DSE-ALL-NOT: {{call|memref.store}}
// DSE-STORE-LABEL: func @index_of_dead_call
// DSE-STORE: memref.store
// DSE-STORE: call @gather
// DSE-STORE-NEXT: memref.store
// DSE-ALL: return
// SKIPPED: [Missed] Skipped {{.*}} Op="func.call @gather"
func.func @index_of_dead_call(%from: memref<8xi32>, %first: index) {
  %index = memref.alloca() : memref<index>
  %to = memref.alloca() : memref<i32>
  memref.store %first, %index[] : memref<index>
  affine.for %i = 0 to 8 {
    func.call @gather(%from, %index, %to) : (memref<8xi32>, memref<index>, memref<i32>) -> ()
    memref.store %i, %index[] : memref<index>
  }
  return
}
