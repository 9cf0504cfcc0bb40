// RUN: %check-dse %s --allow-unregistered-dialect

// In a graph region the order of the text is no order of execution.

ml_program.subgraph @keep_in_subgraph(%a: memref<i32>, %x: i32, %y: i32) {
  memref.store %x, %a[] {expect.live} : memref<i32>
  memref.store %y, %a[] {expect.live} : memref<i32>
  ml_program.output
}

func.func @keep_in_unregistered_region(%a: memref<i32>, %x: i32, %y: i32) {
  "unknown.graph"() ({
    memref.store %x, %a[] {expect.live} : memref<i32>
    memref.store %y, %a[] {expect.live} : memref<i32>
  }) : () -> ()
  return
}

func.func @keep_under_cyclic_definitions(%a: memref<?xi32>, %x: i32) {
  "unknown.graph"() ({
    memref.store %x, %view[%i] {expect.live} : memref<?xi32>
    %i = arith.addi %i, %i : index
    %view = memref.assume_alignment %view, 4 : memref<?xi32>
  }) : () -> ()
  return
}
