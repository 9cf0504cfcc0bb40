// Each removed write names what killed it.

// RUN: dse-opt %s --memssa-dse --remarks-filter-passed=memssa -o /dev/null 2>&1 \
// RUN:   | grep remark: | FileCheck %s --implicit-check-not=remark:

func.func @overwritten_in_both_arms(%m: memref<i32>, %c: i1, %a: i32, %b: i32) {
  // CHECK: :[[#@LINE+1]]:3: remark: [Passed] DeadWrite | Category:memssa | Function=overwritten_in_both_arms
  memref.store %a, %m[] : memref<i32>
  scf.if %c {
    // CHECK-DAG: OverwrittenBy="memref.store at {{[^"]*}}removed.mlir:[[#@LINE+1]]:5"
    memref.store %b, %m[] : memref<i32>
  } else {
    // CHECK-DAG: OverwrittenBy="memref.store at {{[^"]*}}removed.mlir:[[#@LINE+1]]:5"
    memref.store %b, %m[] : memref<i32>
  }
  return
}

func.func @overwritten_in_parts(%p: !memfx.ptr, %wide: i64, %a: i32) {
  %high = memfx.offset %p, 4
  // CHECK: :[[#@LINE+1]]:3: remark: [Passed] DeadWrite {{.*}} OverwrittenBy="{{[^"]*}}:[[#@LINE+2]]:3", OverwrittenBy="{{[^"]*}}:[[#@LINE+3]]:3"
  memfx.store %wide, %p : i64
  memfx.store %a, %p : i32
  memfx.store %a, %high : i32
  return
}

func.func @overwritten_by_loop(%m: memref<8xi32>, %a: i32, %b: i32) {
  // CHECK: :[[#@LINE+1]]:3: remark: [Passed] DeadWrite {{.*}} OverwrittenByLoop="affine.for at {{[^"]*}}:[[#@LINE+2]]:3"
  affine.store %a, %m[3] : memref<8xi32>
  affine.for %i = 0 to 8 {
    affine.store %b, %m[%i] : memref<8xi32>
  }
  return
}

func.func @freed(%m: memref<i32>, %a: i32) {
  // CHECK: :[[#@LINE+1]]:3: remark: [Passed] DeadWrite {{.*}} EndOfLife="memref.dealloc at {{[^"]*}}:[[#@LINE+2]]:3"
  memref.store %a, %m[] : memref<i32>
  memref.dealloc %m : memref<i32>
  return
}

func.func @local(%a: i32) {
  %m = memref.alloca() : memref<i32>
  // CHECK: :[[#@LINE+1]]:3: remark: [Passed] DeadWrite {{.*}} Exit="func.return at {{[^"]*}}:[[#@LINE+2]]:3"
  memref.store %a, %m[] : memref<i32>
  return
}

// Nothing is ever live here, so the dataflow visits each block only once.
func.func @local_in_loop(%c: i1, %a: i32) {
  %m = memref.alloca() : memref<i32>
  cf.br ^header
^header:
  cf.cond_br %c, ^body, ^exit
^body:
  // CHECK: :[[#@LINE+1]]:3: remark: [Passed] DeadWrite {{.*}} Exit="func.return at {{[^"]*}}:[[#@LINE+6]]:3"
  memref.store %a, %m[] : memref<i32>
  cf.br ^latch
^latch:
  cf.br ^header
^exit:
  return
}

memref.global "private" @unread : memref<i32> = dense<0>
func.func @unread_global(%a: i32) {
  %m = memref.get_global @unread : memref<i32>
  // CHECK: :[[#@LINE+1]]:3: remark: [Passed] DeadWrite {{.*}} Reason="nothing in the program reads its global"
  memref.store %a, %m[] : memref<i32>
  return
}

func.func @written_back(%m: memref<i32>) {
  %a = memref.load %m[] : memref<i32>
  // CHECK: :[[#@LINE+1]]:3: remark: [Passed] RedundantWrite {{.*}} Witness="memref.load at {{[^"]*}}:[[#@LINE-1]]:8"
  memref.store %a, %m[] : memref<i32>
  return
}

// The second redundant store is decided by what the first has found.
func.func @stored_in_both_arms(%m: memref<i32>, %c: i1, %d: i1, %a: i32) -> i32 {
  // CHECK: remark: [Passed] RedundantWrite
  scf.if %c {
    // CHECK-DAG: Witness="memref.store at {{[^"]*}}:[[#@LINE+1]]:5"
    memref.store %a, %m[] : memref<i32>
  } else {
    // CHECK-DAG: Witness="memref.store at {{[^"]*}}:[[#@LINE+1]]:5"
    memref.store %a, %m[] : memref<i32>
  }
  %seen = memref.load %m[] : memref<i32>
  scf.if %d {
    memref.store %a, %m[] : memref<i32>
  } else {
    // CHECK: :[[#@LINE+1]]:5: remark: [Passed] RedundantWrite {{.*}} Witness="memref.store at
    memref.store %a, %m[] : memref<i32>
  }
  return %seen : i32
}
