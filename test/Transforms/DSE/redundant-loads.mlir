// RUN: %check-dse %s

// A store of the value that was loaded from the same place.

func.func private @unknown()

func.func @remove_store_of_load(%m: memref<?xi32>, %i: index) {
  %v = memref.load %m[%i] : memref<?xi32>
  memref.store %v, %m[%i] {expect.dead} : memref<?xi32>
  return
}

func.func @remove_past_unrelated_store_and_phi(%m: memref<4xi32>, %x: i32, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = memref.load %m[%c0] : memref<4xi32>
  scf.if %c {
    memref.store %x, %m[%c1] {expect.live} : memref<4xi32>
  }
  memref.store %v, %m[%c0] {expect.dead} : memref<4xi32>
  return
}

func.func @remove_past_unrelated_loop(%m: memref<8xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %v = memref.load %m[%c0] : memref<8xi32>
  scf.for %i = %c1 to %c8 step %c1 {
    memref.store %x, %m[%i] {expect.live} : memref<8xi32>
  }
  memref.store %v, %m[%c0] {expect.dead} : memref<8xi32>
  return
}

func.func @remove_in_loop(%m: memref<i32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = memref.load %m[] : memref<i32>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %v, %m[] {expect.dead} : memref<i32>
  }
  return
}

func.func @keep_other_place(%m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = memref.load %m[%c0] : memref<4xi32>
  memref.store %v, %m[%c1] {expect.live} : memref<4xi32>
  return
}

func.func @keep_after_store_on_one_path(%m: memref<i32>, %other: memref<i32>, %x: i32, %c: i1) {
  %v = memref.load %m[] : memref<i32>
  scf.if %c {
    memref.store %x, %other[] : memref<i32>
  }
  memref.store %v, %m[] {expect.live} : memref<i32>
  return
}

func.func @keep_after_call(%m: memref<i32>) {
  %v = memref.load %m[] : memref<i32>
  func.call @unknown() : () -> ()
  memref.store %v, %m[] {expect.live} : memref<i32>
  return
}

func.func @keep_if_changed_later_in_loop(%m: memref<i32>, %other: memref<i32>, %x: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = memref.load %m[] : memref<i32>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %v, %m[] {expect.live} : memref<i32>
    memref.store %x, %other[] : memref<i32>
  }
  return
}

llvm.func @keep_after_volatile_load(%p: !llvm.ptr) {
  %v = llvm.load volatile %p : !llvm.ptr -> i32
  llvm.store %v, %p {expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_after_atomic_load(%p: !llvm.ptr) {
  %v = llvm.load %p atomic unordered {alignment = 4} : !llvm.ptr -> i32
  llvm.store %v, %p {expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_volatile_store(%p: !llvm.ptr) {
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.store volatile %v, %p {expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_atomic_store(%p: !llvm.ptr) {
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.store %v, %p atomic unordered {alignment = 4, expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_after_acquire(%p: !llvm.ptr) {
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.fence acquire
  llvm.store %v, %p {expect.live} : i32, !llvm.ptr
  llvm.return
}

func.func @remove_vector_in_same_order(%m: memref<2x2xi32>) {
  %c0 = arith.constant 0 : index
  %c0_i32 = arith.constant 0 : i32
  %v = vector.transfer_read %m[%c0, %c0], %c0_i32 {in_bounds = [true, true]} : memref<2x2xi32>, vector<2x2xi32>
  vector.transfer_write %v, %m[%c0, %c0] {in_bounds = [true, true], expect.dead} : vector<2x2xi32>, memref<2x2xi32>
  return
}

func.func @keep_transposed_vector(%m: memref<2x2xi32>) {
  %c0 = arith.constant 0 : index
  %c0_i32 = arith.constant 0 : i32
  %v = vector.transfer_read %m[%c0, %c0], %c0_i32 {in_bounds = [true, true]} : memref<2x2xi32>, vector<2x2xi32>
  vector.transfer_write %v, %m[%c0, %c0] {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>, expect.live} : vector<2x2xi32>, memref<2x2xi32>
  return
}
