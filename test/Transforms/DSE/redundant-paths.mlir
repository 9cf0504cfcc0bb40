// What one store promises, by its alignment or its view, does not hold for a
// store to the same place on another path.
// RUN: %check-dse %s

llvm.func @keep_unaligned_beside_aligned(%p: !llvm.ptr, %q: !llvm.ptr, %v: i32, %c: i1, %d: i1) -> i32 {
  llvm.store %v, %p {alignment = 1} : i32, !llvm.ptr
  llvm.cond_br %c, ^other, ^join
^other:
  llvm.store %v, %q {alignment = 4} : i32, !llvm.ptr
  llvm.br ^join
^join:
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.cond_br %d, ^a, ^b
^a:
  llvm.store %v, %p {alignment = 4} : i32, !llvm.ptr
  llvm.return %r : i32
^b:
  llvm.store %v, %p {alignment = 1, expect.live} : i32, !llvm.ptr
  llvm.return %r : i32
}

llvm.func @keep_unaligned_beside_aligned_swapped(%p: !llvm.ptr, %q: !llvm.ptr, %v: i32, %c: i1, %d: i1) -> i32 {
  llvm.store %v, %p {alignment = 1} : i32, !llvm.ptr
  llvm.cond_br %c, ^other, ^join
^other:
  llvm.store %v, %q {alignment = 4} : i32, !llvm.ptr
  llvm.br ^join
^join:
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.cond_br %d, ^b, ^a
^a:
  llvm.store %v, %p {alignment = 4} : i32, !llvm.ptr
  llvm.return %r : i32
^b:
  llvm.store %v, %p {alignment = 1, expect.live} : i32, !llvm.ptr
  llvm.return %r : i32
}

func.func @keep_wide_view_beside_narrow(%m: memref<8xi32>, %i: index, %v: i32, %w: i32, %c: i1, %d: i1) -> i32 {
  %c6 = arith.constant 6 : index
  %low = memref.subview %m[0] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1]>>
  memref.store %v, %m[%i] : memref<8xi32>
  scf.if %c {
    memref.store %w, %m[%c6] : memref<8xi32>
  }
  %r = memref.load %m[%i] : memref<8xi32>
  scf.if %d {
    memref.store %v, %low[%i] : memref<4xi32, strided<[1]>>
  } else {
    memref.store %v, %m[%i] {expect.live} : memref<8xi32>
  }
  return %r : i32
}

func.func @keep_wide_view_beside_narrow_swapped(%m: memref<8xi32>, %i: index, %v: i32, %w: i32, %c: i1, %d: i1) -> i32 {
  %c6 = arith.constant 6 : index
  %low = memref.subview %m[0] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1]>>
  memref.store %v, %m[%i] : memref<8xi32>
  scf.if %c {
    memref.store %w, %m[%c6] : memref<8xi32>
  }
  %r = memref.load %m[%i] : memref<8xi32>
  scf.if %d {
    memref.store %v, %m[%i] {expect.live} : memref<8xi32>
  } else {
    memref.store %v, %low[%i] : memref<4xi32, strided<[1]>>
  }
  return %r : i32
}
