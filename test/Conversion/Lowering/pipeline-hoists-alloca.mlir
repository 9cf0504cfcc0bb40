// RUN: dse-opt %s --memssa-buffer-pipeline | FileCheck %s
// An alloca of unknown size must not leave a loop that may not run.
// CHECK-LABEL: @f
// CHECK-NOT: memref.alloca
// CHECK: scf.for

func.func @f(%n: index, %m: index) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %m step %c1 {
    %t = memref.alloca(%n) : memref<?xindex>
    scf.for %j = %c0 to %n step %c1 {
      memref.store %j, %t[%j] : memref<?xindex>
    }
    %l = memref.load %t[%i] : memref<?xindex>
    vector.print %l : index
  }
  vector.print %m : index
  return
}
