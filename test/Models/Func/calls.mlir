// RUN: %check-dse %s

func.func private @unknown()

func.func private @set(%a: memref<i32>, %x: i32) {
  memref.store %x, %a[] : memref<i32>
  return
}

func.func @weak_set(%a: memref<i32>, %x: i32) attributes {llvm.linkage = #llvm.linkage<linkonce_odr>} {
  memref.store %x, %a[] : memref<i32>
  return
}

func.func private @set_copy(%p: !llvm.ptr {llvm.byval = i32}, %x: i32) {
  llvm.store %x, %p : i32, !llvm.ptr
  return
}

func.func private @save() -> i32 attributes {passthrough = ["returns_twice"]}
func.func private @_setjmp(!llvm.ptr) -> i32

func.func @remove_before_callee_that_writes(%a: memref<i32>, %x: i32, %y: i32) {
  memref.store %x, %a[] {expect.dead} : memref<i32>
  call @set(%a, %y) {expect.live} : (memref<i32>, i32) -> ()
  return
}

func.func @keep_before_replaceable_callee(%a: memref<i32>, %x: i32, %y: i32) {
  memref.store %x, %a[] {expect.live} : memref<i32>
  call @weak_set(%a, %y) : (memref<i32>, i32) -> ()
  return
}

func.func @keep_before_callee_that_writes_copy(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  call @set_copy(%p, %y) : (!llvm.ptr, i32) -> ()
  return
}

func.func @remove_only_what_indirect_call_lacks(%f: (memref<i32>) -> (), %x: i32) {
  %given = memref.alloca() : memref<i32>
  %other = memref.alloca() : memref<i32>
  memref.store %x, %given[] {expect.live} : memref<i32>
  memref.store %x, %other[] {expect.dead} : memref<i32>
  call_indirect %f(%given) : (memref<i32>) -> ()
  return
}

func.func @remove_past_read_of_other_argument(%a: memref<i32> {llvm.noalias}, %b: memref<i32>, %x: i32) {
  memref.store %x, %a[] {expect.dead} : memref<i32>
  %v = memref.load %b[] : memref<i32>
  memref.store %v, %a[] {expect.live} : memref<i32>
  return
}

func.func @keep_read_after_second_return(%x: i32) -> i32 {
  %t = memref.alloc() : memref<i32>
  %again = call @save() : () -> i32
  %r = memref.load %t[] : memref<i32>
  memref.store %x, %t[] {expect.live} : memref<i32>
  call @unknown() : () -> ()
  return %r : i32
}

func.func @keep_read_after_setjmp(%buffer: !llvm.ptr, %x: i32) -> i32 {
  %t = memref.alloc() : memref<i32>
  %again = call @_setjmp(%buffer) : (!llvm.ptr) -> i32
  %r = memref.load %t[] : memref<i32>
  memref.store %x, %t[] {expect.live} : memref<i32>
  call @unknown() : () -> ()
  return %r : i32
}

func.func @keep_in_coroutine(%a: memref<i32>, %x: i32, %y: i32) attributes {passthrough = ["presplitcoroutine"]} {
  memref.store %x, %a[] {expect.live} : memref<i32>
  memref.store %y, %a[] : memref<i32>
  return
}
