// RUN: %check-dse %s

// While recursion is being solved, what a function always writes counts only
// as what it may write.

// The inner call always changes `%t`, so the write-back is needed.
func.func private @keep_write_back_after_own_call(%out: memref<i32>, %t: memref<i32>, %c: i1, %x: i32) {
  scf.if %c {
    %false = arith.constant false
    %spare = memref.alloca() : memref<i32>
    %old = memref.load %t[] : memref<i32>
    func.call @keep_write_back_after_own_call(%t, %spare, %false, %x) : (memref<i32>, memref<i32>, i1, i32) -> ()
    memref.store %old, %t[] {expect.live} : memref<i32>
  }
  memref.store %x, %out[] : memref<i32>
  return
}

// The bytes that are always written would grow for ever.
llvm.func internal @keep_in_endless_walk(%p: !llvm.ptr, %x: i8) {
  llvm.store %x, %p {expect.live} : i8, !llvm.ptr
  %next = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.call @keep_in_endless_walk(%next, %x) : (!llvm.ptr, i8) -> ()
  llvm.return
}
