// RUN: %check-dse %s

// A store of a value that a test has just found there.

func.func @remove_if_equal(%m: memref<i32>, %x: i32) {
  %v = memref.load %m[] : memref<i32>
  %same = arith.cmpi eq, %v, %x : i32
  scf.if %same {
    memref.store %x, %m[] {expect.dead} : memref<i32>
  }
  return
}

func.func @keep_if_not_equal(%m: memref<i32>, %x: i32) {
  %v = memref.load %m[] : memref<i32>
  %same = arith.cmpi eq, %v, %x : i32
  scf.if %same {
  } else {
    memref.store %x, %m[] {expect.live} : memref<i32>
  }
  return
}

llvm.func @remove_on_false_edge(%p: !llvm.ptr, %x: i32) {
  %v = llvm.load %p : !llvm.ptr -> i32
  %differs = llvm.icmp "ne" %x, %v : i32
  llvm.cond_br %differs, ^exit, ^same
^same:
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.br ^exit
^exit:
  llvm.return
}

llvm.func @keep_on_true_edge(%p: !llvm.ptr, %x: i32) {
  %v = llvm.load %p : !llvm.ptr -> i32
  %differs = llvm.icmp "ne" %x, %v : i32
  llvm.cond_br %differs, ^other, ^exit
^other:
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.br ^exit
^exit:
  llvm.return
}

func.func @keep_if_ordered(%m: memref<i32>, %x: i32) {
  %v = memref.load %m[] : memref<i32>
  %low = arith.cmpi sle, %v, %x : i32
  scf.if %low {
    memref.store %x, %m[] {expect.live} : memref<i32>
  }
  return
}

func.func @keep_after_the_branch(%m: memref<i32>, %x: i32) {
  %v = memref.load %m[] : memref<i32>
  %same = arith.cmpi eq, %v, %x : i32
  scf.if %same {
    vector.print %x : i32
  }
  memref.store %x, %m[] {expect.live} : memref<i32>
  return
}

func.func @keep_after_branch_without_else(%m: memref<i32>, %x: i32) {
  %v = memref.load %m[] : memref<i32>
  %differs = arith.cmpi ne, %v, %x : i32
  scf.if %differs {
  }
  memref.store %x, %m[] {expect.live} : memref<i32>
  return
}

llvm.func @keep_in_block_with_another_entry(%p: !llvm.ptr, %x: i32) {
  %v = llvm.load %p : !llvm.ptr -> i32
  %same = llvm.icmp "eq" %v, %x : i32
  llvm.cond_br %same, ^join, ^other
^other:
  llvm.br ^join
^join:
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_if_both_edges_lead_there(%p: !llvm.ptr, %x: i32) {
  %v = llvm.load %p : !llvm.ptr -> i32
  %same = llvm.icmp "eq" %v, %x : i32
  llvm.cond_br %same, ^next, ^next
^next:
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.return
}

func.func @keep_if_changed_since_load(%m: memref<i32>, %other: memref<i32>, %x: i32, %y: i32) {
  %v = memref.load %m[] : memref<i32>
  memref.store %y, %other[] : memref<i32>
  %same = arith.cmpi eq, %v, %x : i32
  scf.if %same {
    memref.store %x, %m[] {expect.live} : memref<i32>
  }
  return
}

// Equal pointers may belong to different objects.
llvm.func @keep_equal_pointer(%p: !llvm.ptr, %x: !llvm.ptr) {
  %v = llvm.load %p : !llvm.ptr -> !llvm.ptr
  %same = llvm.icmp "eq" %v, %x : !llvm.ptr
  llvm.cond_br %same, ^same, ^exit
^same:
  llvm.store %x, %p {expect.live} : !llvm.ptr, !llvm.ptr
  llvm.br ^exit
^exit:
  llvm.return
}

// Zeros of either sign are equal.
func.func @keep_equal_float(%m: memref<f32>) {
  %c0_f32 = arith.constant 0.0 : f32
  %v = memref.load %m[] : memref<f32>
  %same = arith.cmpf oeq, %v, %c0_f32 : f32
  scf.if %same {
    memref.store %c0_f32, %m[] {expect.live} : memref<f32>
  }
  return
}

func.func @keep_when_comparison_is_only_forwarded(%m: memref<i32>, %x: i32, %y: i32) -> i1 {
  %old = memref.load %m[] : memref<i32>
  %same = arith.cmpi eq, %old, %x : i32
  %other = arith.cmpi eq, %x, %y : i32
  cf.cond_br %other, ^store, ^exit(%same : i1)
^store:
  memref.store %x, %m[] {expect.live} : memref<i32>
  cf.br ^exit(%other : i1)
^exit(%r: i1):
  return %r : i1
}
