// RUN: dse-opt %s --memssa-licm -o %t
// RUN: FileCheck %s < %t
// RUN: dse-opt %t --memssa-licm | diff %t -

// A load that may not run leaves its loop only if it cannot trap.

func.func private @use(i32) attributes {memfx.effects = #memfx.effects<observable>}
func.func private @may_free()
memref.global @table : memref<4xi32> = dense<[1, 2, 3, 4]>

// CHECK-LABEL: func @keep_without_proof
// CHECK:      scf.if
// CHECK:        memref.load
func.func @keep_without_proof(%m: memref<4xi32>, %c: i1) {
  %c3 = arith.constant 3 : index
  affine.for %i = 0 to 8 {
    scf.if %c {
      %x = memref.load %m[%c3] : memref<4xi32>
      func.call @use(%x) : (i32) -> ()
    }
  }
  return
}

// CHECK-LABEL: func @hoist_from_global
// CHECK:      memref.load %0[%c3]
// CHECK-NEXT: affine.for
// CHECK-NEXT:   scf.if
func.func @hoist_from_global(%c: i1) {
  %c3 = arith.constant 3 : index
  %m = memref.get_global @table : memref<4xi32>
  affine.for %i = 0 to 8 {
    scf.if %c {
      %x = memref.load %m[%c3] : memref<4xi32>
      func.call @use(%x) : (i32) -> ()
    }
  }
  return
}

// CHECK-LABEL: func @keep_past_end_of_global
// CHECK:      scf.if
// CHECK:        memref.load
func.func @keep_past_end_of_global(%c: i1) {
  %c4 = arith.constant 4 : index
  %m = memref.get_global @table : memref<4xi32>
  affine.for %i = 0 to 8 {
    scf.if %c {
      %x = memref.load %m[%c4] : memref<4xi32>
      func.call @use(%x) : (i32) -> ()
    }
  }
  return
}

// CHECK-LABEL: func @keep_with_unknown_index
// CHECK:      scf.if
// CHECK:        memref.load
func.func @keep_with_unknown_index(%k: index, %c: i1) {
  %m = memref.get_global @table : memref<4xi32>
  affine.for %i = 0 to 8 {
    scf.if %c {
      %x = memref.load %m[%k] : memref<4xi32>
      func.call @use(%x) : (i32) -> ()
    }
  }
  return
}

// CHECK-LABEL: func @hoist_from_stack
// CHECK:      memref.load %alloca[%c3]
// CHECK-NEXT: affine.for
// CHECK-NEXT:   scf.if
func.func @hoist_from_stack(%c: i1) {
  %c3 = arith.constant 3 : index
  %m = memref.alloca() : memref<4xi32>
  affine.for %i = 0 to 8 {
    scf.if %c {
      %x = memref.load %m[%c3] : memref<4xi32>
      func.call @use(%x) : (i32) -> ()
    }
  }
  return
}

// CHECK-LABEL: func @keep_if_allocation_may_have_failed
// CHECK:      scf.if
// CHECK:        memref.load
func.func @keep_if_allocation_may_have_failed(%c: i1) {
  %c3 = arith.constant 3 : index
  %m = memref.alloc() : memref<4xi32>
  affine.for %i = 0 to 8 {
    scf.if %c {
      %x = memref.load %m[%c3] : memref<4xi32>
      func.call @use(%x) : (i32) -> ()
    }
  }
  return
}

// CHECK-LABEL: func @hoist_after_access_to_memref
// CHECK:      memref.load %arg0[%c3]
// CHECK-NEXT: affine.for
// CHECK-NEXT:   scf.if
func.func @hoist_after_access_to_memref(%m: memref<4xi32>, %y: i32, %c: i1) {
  %c3 = arith.constant 3 : index
  affine.store %y, %m[0] : memref<4xi32>
  affine.for %i = 0 to 8 {
    scf.if %c {
      %x = memref.load %m[%c3] : memref<4xi32>
      func.call @use(%x) : (i32) -> ()
    }
  }
  return
}

// CHECK-LABEL: func @keep_if_size_is_unknown
// CHECK:      scf.if
// CHECK:        memref.load
func.func @keep_if_size_is_unknown(%m: memref<?xi32>, %y: i32, %c: i1) {
  %c3 = arith.constant 3 : index
  affine.store %y, %m[0] : memref<?xi32>
  affine.for %i = 0 to 8 {
    scf.if %c {
      %x = memref.load %m[%c3] : memref<?xi32>
      func.call @use(%x) : (i32) -> ()
    }
  }
  return
}

// CHECK-LABEL: func @hoist_after_access_to_same_bytes
// CHECK:      memref.load %arg0[%arg1]
// CHECK-NEXT: affine.for
// CHECK-NEXT:   scf.if
func.func @hoist_after_access_to_same_bytes(%m: memref<?xi32>, %k: index, %y: i32, %c: i1) {
  memref.store %y, %m[%k] : memref<?xi32>
  affine.for %i = 0 to 8 {
    scf.if %c {
      %x = memref.load %m[%k] : memref<?xi32>
      func.call @use(%x) : (i32) -> ()
    }
  }
  return
}

// CHECK-LABEL: func @keep_if_witness_may_not_run
// CHECK:      scf.if
// CHECK:        memref.load
func.func @keep_if_witness_may_not_run(%m: memref<4xi32>, %y: i32, %c: i1) {
  %c3 = arith.constant 3 : index
  affine.for %j = 0 to 0 {
    affine.store %y, %m[0] : memref<4xi32>
  }
  affine.for %i = 0 to 8 {
    scf.if %c {
      %x = memref.load %m[%c3] : memref<4xi32>
      func.call @use(%x) : (i32) -> ()
    }
  }
  return
}

// CHECK-LABEL: func @keep_after_call_that_may_free
// CHECK:      scf.if
// CHECK:        memref.load
func.func @keep_after_call_that_may_free(%m: memref<4xi32>, %y: i32, %c: i1) {
  %c3 = arith.constant 3 : index
  affine.store %y, %m[0] : memref<4xi32>
  func.call @may_free() : () -> ()
  affine.for %i = 0 to 8 {
    scf.if %c {
      %x = memref.load %m[%c3] : memref<4xi32>
      func.call @use(%x) : (i32) -> ()
    }
  }
  return
}

// CHECK-LABEL: func @keep_after_free
// CHECK:      scf.if
// CHECK:        memref.load
func.func @keep_after_free(%y: i32, %c: i1) {
  %c3 = arith.constant 3 : index
  %m = memref.alloc() : memref<4xi32>
  affine.store %y, %m[0] : memref<4xi32>
  memref.dealloc %m : memref<4xi32>
  affine.for %i = 0 to 8 {
    scf.if %c {
      %x = memref.load %m[%c3] : memref<4xi32>
      func.call @use(%x) : (i32) -> ()
    }
  }
  return
}

// CHECK-LABEL: func @keep_if_index_may_be_poison
// CHECK:      scf.if
// CHECK:        memref.load
func.func @keep_if_index_may_be_poison(%k: index, %c: i1) {
  %c3 = arith.constant 3 : index
  %m = memref.get_global @table : memref<4xi32>
  %low = arith.andi %k, %c3 : index
  affine.for %i = 0 to 8 {
    scf.if %c {
      %x = memref.load %m[%low] : memref<4xi32>
      func.call @use(%x) : (i32) -> ()
    }
  }
  return
}

// The remainder cancels out of the address, but would still be computed.
// CHECK-LABEL: func @keep_remainder
// CHECK:      scf.if
// CHECK-NEXT:   arith.remsi
func.func @keep_remainder(%a: index, %b: index, %c: i1) {
  %m = memref.get_global @table : memref<4xi32>
  affine.for %i = 0 to 8 {
    scf.if %c {
      %r = arith.remsi %a, %b : index
      %zero = arith.subi %r, %r : index
      %x = memref.load %m[%zero] : memref<4xi32>
      func.call @use(%x) : (i32) -> ()
    }
  }
  return
}

// CHECK-LABEL: func @hoist_only_index_that_is_in_bounds
// CHECK:      affine.for %[[I:.*]] = 0 to 4
// CHECK-NEXT:   affine.load %0[%[[I]]]
// CHECK-NEXT:   affine.for
// CHECK-NEXT:     scf.if
// CHECK-NEXT:       affine.load %0[%[[I]] - 1]
func.func @hoist_only_index_that_is_in_bounds(%c: i1) {
  %m = memref.get_global @table : memref<4xi32>
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 8 {
      scf.if %c {
        %x = affine.load %m[%i] : memref<4xi32>
        %y = affine.load %m[%i - 1] : memref<4xi32>
        %z = arith.addi %x, %y : i32
        func.call @use(%z) : (i32) -> ()
      }
    }
  }
  return
}

// CHECK-LABEL: func @keep_if_outer_loop_may_free
// CHECK:      scf.if
// CHECK-NEXT:   affine.load
func.func @keep_if_outer_loop_may_free(%m: memref<i32>, %y: i32, %c: i1) {
  affine.store %y, %m[] : memref<i32>
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 8 {
      scf.if %c {
        %x = affine.load %m[] : memref<i32>
        func.call @use(%x) : (i32) -> ()
      }
    }
    func.call @may_free() : () -> ()
  }
  return
}

// CHECK-LABEL: func @hoist_after_hoisted_witness
// CHECK:      affine.load %arg0[0]
// CHECK-NEXT: affine.load %arg0[1]
// CHECK-NEXT: affine.for
func.func @hoist_after_hoisted_witness(%m: memref<2xi32>, %c: i1) {
  affine.for %i = 0 to 8 {
    %x = affine.load %m[0] : memref<2xi32>
    scf.if %c {
      %y = affine.load %m[1] : memref<2xi32>
      %z = arith.addi %x, %y : i32
      func.call @use(%z) : (i32) -> ()
    }
  }
  return
}
