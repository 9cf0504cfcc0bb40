// RUN: dse-opt %s --memssa-buffer-reuse -o %t
// RUN: FileCheck %s < %t
// RUN: dse-opt %t --memssa-buffer-reuse | diff - %t

!m = memref<4x4xf32>
func.func private @other()
func.func private @keep(!m)

// CHECK-LABEL: @after_last_use_of_view
// CHECK: memref.load
// CHECK-NEXT: memref.dealloc
// CHECK-NEXT: call @other
func.func @after_last_use_of_view(%i: index) -> f32 {
  %a = memref.alloc() : !m
  %t = memref.transpose %a (i, j) -> (j, i) : !m to memref<4x4xf32, strided<[1, 4]>>
  %v = memref.load %t[%i, %i] : memref<4x4xf32, strided<[1, 4]>>
  call @other() : () -> ()
  memref.dealloc %a : !m
  return %v : f32
}

// CHECK-LABEL: @after_nested_use_of_select
// CHECK: memref.store
// CHECK-NEXT: }
// CHECK-NEXT: memref.dealloc
// CHECK-NEXT: call @other
func.func @after_nested_use_of_select(%c: i1, %i: index, %v: f32, %b: !m) {
  %a = memref.alloc() : !m
  %either = arith.select %c, %a, %b : !m
  scf.if %c {
    memref.store %v, %either[%i, %i] : !m
  }
  call @other() : () -> ()
  memref.dealloc %a : !m
  return
}

// CHECK-LABEL: @keep_until_use_through_memory
// CHECK: call @other
// CHECK-COUNT-2: memref.load
// CHECK-NEXT: memref.dealloc
func.func @keep_until_use_through_memory(%i: index) -> f32 {
  %box = memref.alloca() : memref<!m>
  %a = memref.alloc() : !m
  memref.store %a, %box[] : memref<!m>
  call @other() : () -> ()
  %b = memref.load %box[] : memref<!m>
  %v = memref.load %b[%i, %i] : !m
  memref.dealloc %a : !m
  return %v : f32
}

// CHECK-LABEL: @keep_captured
// CHECK: call @other
// CHECK-NEXT: memref.dealloc
func.func @keep_captured() {
  %a = memref.alloc() : !m
  call @keep(%a) : (!m) -> ()
  call @other() : () -> ()
  memref.dealloc %a : !m
  return
}

// CHECK-LABEL: @keep_after_other_free
// CHECK: call @other
// CHECK-NEXT: }
// CHECK-NEXT: memref.dealloc
func.func @keep_after_other_free(%exits: i1) {
  %a = memref.alloc() : !m
  %same = memref.cast %a : !m to memref<?x4xf32>
  scf.if %exits {
    memref.dealloc %same : memref<?x4xf32>
    func.call @other() : () -> ()
  }
  memref.dealloc %a : !m
  return
}

// CHECK-LABEL: @keep_argument
// CHECK: call @other
// CHECK-NEXT: memref.dealloc
func.func @keep_argument(%a: !m) {
  call @other() : () -> ()
  memref.dealloc %a : !m
  return
}

func.func private @setjmp(!llvm.ptr) -> i32

// CHECK-LABEL: @keep_after_setjmp
// CHECK: call @other
// CHECK-NEXT: memref.dealloc
func.func @keep_after_setjmp(%p: !llvm.ptr, %i: index, %v: f32) {
  %a = memref.alloc() : !m
  %r = call @setjmp(%p) : (!llvm.ptr) -> i32
  memref.store %v, %a[%i, %i] : !m
  call @other() : () -> ()
  memref.dealloc %a : !m
  return
}
