// RUN: %check-dse %s

// A copy between places that are already equal.

llvm.func @remove_copy_to_itself(%p: !llvm.ptr, %n: i64) {
  "llvm.intr.memmove"(%p, %p, %n) <{isVolatile = false}> {expect.dead} : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

llvm.func @keep_shifted_move(%p: !llvm.ptr) {
  %c8 = llvm.mlir.constant(8 : i64) : i64
  %q = llvm.getelementptr inbounds %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  "llvm.intr.memmove"(%q, %p, %c8) <{isVolatile = false}> {expect.live} : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

func.func @keep_transposing_copy(%m: memref<2x2xi32>) {
  %t = memref.transpose %m (i, j) -> (j, i) : memref<2x2xi32> to memref<2x2xi32, strided<[1, 2]>>
  memref.copy %m, %t {expect.live} : memref<2x2xi32> to memref<2x2xi32, strided<[1, 2]>>
  return
}

llvm.func @remove_repeated_copy(%a: !llvm.ptr {llvm.noalias}, %b: !llvm.ptr {llvm.noalias}) -> i64 {
  %c8 = llvm.mlir.constant(8 : i64) : i64
  "llvm.intr.memcpy"(%a, %b, %c8) <{isVolatile = false}> {expect.live} : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %r = llvm.load %a : !llvm.ptr -> i64
  "llvm.intr.memcpy"(%a, %b, %c8) <{isVolatile = false}> {expect.dead} : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return %r : i64
}

llvm.func @remove_copy_back(%a: !llvm.ptr {llvm.noalias}, %b: !llvm.ptr {llvm.noalias}) {
  %c8 = llvm.mlir.constant(8 : i64) : i64
  "llvm.intr.memcpy"(%a, %b, %c8) <{isVolatile = false}> {expect.live} : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memcpy"(%b, %a, %c8) <{isVolatile = false}> {expect.dead} : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

llvm.func @keep_if_source_changed(%a: !llvm.ptr {llvm.noalias}, %b: !llvm.ptr {llvm.noalias}, %v: i8) -> i64 {
  %c8 = llvm.mlir.constant(8 : i64) : i64
  "llvm.intr.memcpy"(%a, %b, %c8) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %r = llvm.load %a : !llvm.ptr -> i64
  llvm.store %v, %b : i8, !llvm.ptr
  "llvm.intr.memcpy"(%a, %b, %c8) <{isVolatile = false}> {expect.live} : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return %r : i64
}

llvm.func @keep_if_target_changed(%a: !llvm.ptr {llvm.noalias}, %b: !llvm.ptr {llvm.noalias}, %v: i8) -> i64 {
  %c8 = llvm.mlir.constant(8 : i64) : i64
  "llvm.intr.memcpy"(%a, %b, %c8) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.store %v, %a : i8, !llvm.ptr
  %r = llvm.load %a : !llvm.ptr -> i64
  "llvm.intr.memcpy"(%a, %b, %c8) <{isVolatile = false}> {expect.live} : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return %r : i64
}

llvm.func @keep_other_source(%a: !llvm.ptr {llvm.noalias}, %b: !llvm.ptr {llvm.noalias}, %other: !llvm.ptr {llvm.noalias}) -> i64 {
  %c8 = llvm.mlir.constant(8 : i64) : i64
  "llvm.intr.memcpy"(%a, %other, %c8) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %r = llvm.load %a : !llvm.ptr -> i64
  "llvm.intr.memcpy"(%a, %b, %c8) <{isVolatile = false}> {expect.live} : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return %r : i64
}

llvm.func @keep_shifted_target(%a: !llvm.ptr {llvm.noalias}, %b: !llvm.ptr {llvm.noalias}) -> i64 {
  %c8 = llvm.mlir.constant(8 : i64) : i64
  %next = llvm.getelementptr inbounds %a[1] : (!llvm.ptr) -> !llvm.ptr, i8
  "llvm.intr.memcpy"(%next, %b, %c8) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %r = llvm.load %a : !llvm.ptr -> i64
  "llvm.intr.memcpy"(%a, %b, %c8) <{isVolatile = false}> {expect.live} : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return %r : i64
}

llvm.func @keep_copy_onward(%a: !llvm.ptr {llvm.noalias}, %b: !llvm.ptr {llvm.noalias}, %other: !llvm.ptr {llvm.noalias}) {
  %c8 = llvm.mlir.constant(8 : i64) : i64
  "llvm.intr.memcpy"(%a, %b, %c8) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memcpy"(%other, %a, %c8) <{isVolatile = false}> {expect.live} : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

llvm.func @keep_repeated_move_that_may_overlap(%a: !llvm.ptr, %b: !llvm.ptr) -> i64 {
  %c8 = llvm.mlir.constant(8 : i64) : i64
  "llvm.intr.memmove"(%a, %b, %c8) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %r = llvm.load %a : !llvm.ptr -> i64
  "llvm.intr.memmove"(%a, %b, %c8) <{isVolatile = false}> {expect.live} : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return %r : i64
}

func.func @keep_after_transposing_copy(%out: memref<i32>, %v: i32) -> memref<2x2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<2x2xi32>
  %b = memref.alloc() : memref<2x2xi32>
  memref.store %v, %b[%c0, %c1] : memref<2x2xi32>
  %t = memref.transpose %a (i, j) -> (j, i) : memref<2x2xi32> to memref<2x2xi32, strided<[1, 2]>>
  memref.copy %b, %t : memref<2x2xi32> to memref<2x2xi32, strided<[1, 2]>>
  %r = memref.load %a[%c1, %c0] : memref<2x2xi32>
  memref.store %r, %out[] : memref<i32>
  memref.copy %b, %a {expect.live} : memref<2x2xi32> to memref<2x2xi32>
  return %a : memref<2x2xi32>
}
