// RUN: dse-opt %s --memssa-licm | FileCheck %s

// What holds only where an op runs must not be relied on anywhere else.

func.func private @use(i32) attributes {memfx.effects = #memfx.effects<observable>}

// CHECK-LABEL: func @keep_promises
// CHECK:      scf.if
// CHECK-NEXT:   memref.assume_alignment
// CHECK-NEXT:   memref.load
// CHECK:        memref.distinct_objects
// CHECK-NEXT:   memref.load
func.func @keep_promises(%m: memref<i32>, %other: memref<i32>, %c: i1) -> i32 {
  %witness = memref.load %m[] : memref<i32>
  affine.for %i = 0 to 8 {
    scf.if %c {
      %aligned = memref.assume_alignment %m, 64 : memref<i32>
      %x = memref.load %aligned[] : memref<i32>
      func.call @use(%x) : (i32) -> ()
      %a, %b = memref.distinct_objects %m, %other : memref<i32>, memref<i32>
      %y = memref.load %a[] : memref<i32>
      func.call @use(%y) : (i32) -> ()
    }
  }
  return %witness : i32
}

// With another offset, the cast would lead to other bytes.
// CHECK-LABEL: func @keep_downcast
// CHECK:      scf.if
// CHECK-NEXT:   memref.cast
// CHECK-NEXT:   memref.store
func.func @keep_downcast(%m: memref<i32, strided<[], offset: ?>>, %x: i32, %y: i32, %c: i1) {
  memref.store %x, %m[] : memref<i32, strided<[], offset: ?>>
  affine.for %i = 0 to 8 {
    scf.if %c {
      %plain = memref.cast %m : memref<i32, strided<[], offset: ?>> to memref<i32>
      memref.store %y, %plain[] : memref<i32>
    }
  }
  return
}

// CHECK-LABEL: func @hoist_upcast
// CHECK:      memref.cast
// CHECK-NEXT: memref.load
// CHECK-NEXT: affine.for
func.func @hoist_upcast(%m: memref<i32>, %c: i1) -> i32 {
  %witness = memref.load %m[] : memref<i32>
  affine.for %i = 0 to 8 {
    scf.if %c {
      %any = memref.cast %m : memref<i32> to memref<i32, strided<[], offset: ?>>
      %x = memref.load %any[] : memref<i32, strided<[], offset: ?>>
      func.call @use(%x) : (i32) -> ()
    }
  }
  return %witness : i32
}

// The pointer is poison if the object is small.
// CHECK-LABEL: func @keep_detour
// CHECK:      llvm.cond_br
// CHECK:      llvm.load
llvm.func @keep_detour(%p: !llvm.ptr, %c: i1, %again: i1) -> i8 {
  %witness = llvm.load %p : !llvm.ptr -> i8
  %end = llvm.getelementptr inbounds %p[4096] : (!llvm.ptr) -> !llvm.ptr, i8
  %q = llvm.getelementptr inbounds %end[-4096] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.br ^loop
^loop:
  llvm.cond_br %c, ^read, ^latch(%witness : i8)
^read:
  %x = llvm.load %q : !llvm.ptr -> i8
  llvm.br ^latch(%x : i8)
^latch(%last: i8):
  llvm.cond_br %again, ^loop, ^exit
^exit:
  llvm.return %last : i8
}

// CHECK-LABEL: func @keep_after_volatile_store
// CHECK:      llvm.store volatile
// CHECK-NEXT: llvm.load
llvm.func @keep_after_volatile_store(%p: !llvm.ptr {llvm.noalias}, %reset: !llvm.ptr, %x: i32) {
  llvm.br ^loop
^loop:
  llvm.store volatile %x, %reset : i32, !llvm.ptr
  %again = llvm.load %p : !llvm.ptr -> i1
  llvm.cond_br %again, ^loop, ^exit
^exit:
  llvm.return
}

// CHECK-LABEL: func @keep_before_lifetime
// CHECK:      llvm.store
// CHECK-NEXT: llvm.br
// CHECK-NOT:  llvm.store
llvm.func @keep_before_lifetime(%x: i32, %c: i1, %again: i1) {
  %one = llvm.mlir.constant(1 : i64) : i64
  %p = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  llvm.br ^loop
^loop:
  llvm.cond_br %c, ^write, ^latch
^write:
  %old = llvm.load %p : !llvm.ptr -> i32
  %new = llvm.add %old, %x : i32
  llvm.store %new, %p : i32, !llvm.ptr
  llvm.br ^latch
^latch:
  llvm.cond_br %again, ^loop, ^exit
^exit:
  llvm.intr.lifetime.start %p : !llvm.ptr
  llvm.intr.lifetime.end %p : !llvm.ptr
  llvm.return
}

// CHECK-LABEL: func @keep_before_stackrestore
// CHECK:     llvm.store
// CHECK:     llvm.intr.stackrestore
// CHECK-NOT: llvm.store
llvm.func @keep_before_stackrestore(%x: i32, %n: i64, %c: i1, %again: i1) {
  %mark = llvm.intr.stacksave : !llvm.ptr
  %p = llvm.alloca %n x i32 : (i64) -> !llvm.ptr
  llvm.br ^loop
^loop:
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.cond_br %c, ^free, ^latch
^free:
  llvm.intr.stackrestore %mark : !llvm.ptr
  llvm.br ^latch
^latch:
  llvm.cond_br %again, ^loop, ^exit
^exit:
  llvm.return
}
