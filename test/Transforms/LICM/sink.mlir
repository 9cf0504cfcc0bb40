// RUN: dse-opt %s --memssa-licm -o %t
// RUN: FileCheck %s < %t
// RUN: dse-opt %t --memssa-licm | diff %t -

// A store moves into the one branch that needs it.

func.func private @use(i32) attributes {memfx.effects = #memfx.effects<observable>}
func.func private @may_throw() attributes {memfx.effects = #memfx.effects<may_unwind>}

// CHECK-LABEL: func @sink_down_chain
// CHECK-NEXT: scf.if
// CHECK-NEXT:   memref.store %arg2
// CHECK-NEXT: } else {
// CHECK-NEXT:   scf.if
// CHECK-NEXT:     memref.store %arg2
// CHECK-NEXT:   } else {
// CHECK-NEXT:     memref.store %arg1
func.func @sink_down_chain(%m: memref<i32>, %x: i32, %y: i32, %c: i1, %d: i1) {
  memref.store %x, %m[] : memref<i32>
  scf.if %c {
    memref.store %y, %m[] : memref<i32>
  } else {
    scf.if %d {
      memref.store %y, %m[] : memref<i32>
    }
  }
  return
}

// CHECK-LABEL: func @sink_onto_edge
// CHECK-NEXT: cf.cond_br %arg3, ^bb1, ^bb2
// CHECK:    ^bb2:
// CHECK-NEXT: memref.store %arg1
// CHECK-NEXT: cf.br ^bb3
func.func @sink_onto_edge(%m: memref<i32>, %x: i32, %y: i32, %c: i1) {
  memref.store %x, %m[] : memref<i32>
  cf.cond_br %c, ^then, ^join
^then:
  memref.store %y, %m[] : memref<i32>
  cf.br ^join
^join:
  return
}

// CHECK-LABEL: func @keep_if_arm_may_read_first
// CHECK-NEXT: memref.store
func.func @keep_if_arm_may_read_first(%m: memref<i32>, %other: memref<i32>, %x: i32, %c: i1) {
  memref.store %x, %m[] : memref<i32>
  scf.if %c {
    %y = memref.load %other[] : memref<i32>
    memref.store %y, %m[] : memref<i32>
  }
  return
}

// CHECK-LABEL: func @keep_if_arm_may_unwind_first
// CHECK-NEXT: memref.store
func.func @keep_if_arm_may_unwind_first(%m: memref<i32>, %x: i32, %y: i32, %c: i1) {
  memref.store %x, %m[] : memref<i32>
  scf.if %c {
    func.call @may_throw() : () -> ()
    memref.store %y, %m[] : memref<i32>
  }
  return
}

// CHECK-LABEL: func @keep_before_store_that_may_alias
// CHECK-NEXT: memref.store %arg2, %arg0
func.func @keep_before_store_that_may_alias(%m: memref<i32>, %other: memref<i32>, %x: i32, %y: i32, %c: i1) {
  memref.store %x, %m[] : memref<i32>
  memref.store %y, %other[] : memref<i32>
  scf.if %c {
    memref.store %y, %m[] : memref<i32>
  }
  return
}

// CHECK-LABEL: func @sink_to_only_reader
// CHECK:      scf.if
// CHECK-NEXT:   scf.if
// CHECK-NEXT:     memref.store %arg0
// CHECK-NEXT:     memref.store %arg1
// CHECK-NEXT:     memref.load
func.func @sink_to_only_reader(%x: i32, %y: i32, %j: index, %k: index, %c: i1, %d: i1) {
  %m = memref.alloca() : memref<4xi32>
  memref.store %x, %m[%j] : memref<4xi32>
  memref.store %y, %m[%k] : memref<4xi32>
  scf.if %c {
    scf.if %d {
      %z = memref.load %m[%j] : memref<4xi32>
      func.call @use(%z) : (i32) -> ()
    }
  }
  return
}

// CHECK-LABEL: func @keep_if_also_read_later
// CHECK:      memref.store
// CHECK-NEXT: scf.if
func.func @keep_if_also_read_later(%x: i32, %c: i1) -> i32 {
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  scf.if %c {
    %y = memref.load %m[] : memref<i32>
    func.call @use(%y) : (i32) -> ()
  }
  %z = memref.load %m[] : memref<i32>
  return %z : i32
}

// CHECK-LABEL: func @keep_for_later_iteration
// CHECK:      affine.store
// CHECK-NEXT: arith.cmpi
func.func @keep_for_later_iteration(%x: i32, %k: index) {
  %m = memref.alloca() : memref<4xi32>
  affine.for %i = 0 to 4 {
    affine.store %x, %m[%i] : memref<4xi32>
    %c = arith.cmpi eq, %i, %k : index
    scf.if %c {
      %y = affine.load %m[0] : memref<4xi32>
      func.call @use(%y) : (i32) -> ()
    }
  }
  return
}

// CHECK-LABEL: func @keep_out_of_loop
// CHECK:      affine.store
// CHECK-NEXT: affine.for
func.func @keep_out_of_loop(%x: i32, %k: index) {
  %m = memref.alloca() : memref<4xi32>
  affine.store %x, %m[0] : memref<4xi32>
  affine.for %i = 0 to 4 {
    %c = arith.cmpi eq, %i, %k : index
    scf.if %c {
      %y = affine.load %m[%i] : memref<4xi32>
      func.call @use(%y) : (i32) -> ()
    }
  }
  return
}

// CHECK-LABEL: func @keep_in_region_of_operand
// CHECK:      arith.addi
// CHECK-NEXT: memref.store
func.func @keep_in_region_of_operand(%x: i32, %c: i1) {
  %m = memref.alloca() : memref<i32>
  scf.execute_region {
    %y = arith.addi %x, %x : i32
    memref.store %y, %m[] : memref<i32>
    scf.yield
  }
  scf.if %c {
    %z = memref.load %m[] : memref<i32>
    func.call @use(%z) : (i32) -> ()
  }
  return
}
