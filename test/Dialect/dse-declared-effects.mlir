// RUN: %check-dse %s --allow-unregistered-dialect

#nothing = #memfx.effects<>
#write = #memfx.access<writes(4 bytes)>

func.func private @other(!llvm.ptr)
llvm.func @unknown(!llvm.ptr)
llvm.func @set(!llvm.ptr {memfx.pointer = #write})
    attributes {memfx.effects = #nothing}
llvm.func @clear(i64 {memfx.size = "n"},
    !llvm.ptr {memfx.pointer = #memfx.access<writes(4 * "n" bytes)>})
    attributes {memfx.effects = #nothing}

func.func @remove_by_declaration(%p: !llvm.ptr, %x: i32) {
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.call @set(%p) {expect.live} : (!llvm.ptr) -> ()
  return
}

func.func @remove_by_call(%p: !llvm.ptr, %x: i32) {
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  memfx.call @unknown(%p) {memfx.effects = #nothing}
      : (!llvm.ptr {memfx.pointer = #write}) -> ()
  return
}

func.func @remove_by_argument_alone(%x: i32) {
  %object = memfx.alloca 4
  %p = memfx.to_llvm %object
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  func.call @other(%p) {arg_attrs = [{memfx.pointer = #write}]} : (!llvm.ptr) -> ()
  return
}

func.func @keep_beyond_the_size(%p: !llvm.ptr, %x: i32) {
  %c2 = arith.constant 2 : i64
  %second = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %third = llvm.getelementptr %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %second {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %third {expect.live} : i32, !llvm.ptr
  memfx.call @clear(%c2, %p) : (i64, !llvm.ptr) -> ()
  return
}

func.func @remove_by_unregistered_op(%m: memref<8xf32>, %i: index, %x: f32) {
  memref.store %x, %m[%i] {expect.dead} : memref<8xf32>
  "toy.fill"(%m) {expect.live, memfx.effects = #nothing,
                  memfx.operands = [#memfx.access<writes(view)>]} : (memref<8xf32>) -> ()
  return
}

func.func @keep_if_it_may_unwind(%p: !llvm.ptr, %x: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  "toy.set"(%p) {memfx.effects = #memfx.effects<may_unwind>,
                 memfx.operands = [#write]} : (!llvm.ptr) -> ()
  return
}

// A barrier shows even noalias arguments to the other threads.
func.func @keep_if_it_may_converge(%p: !llvm.ptr {llvm.noalias}, %n: i32, %x: i32) {
  llvm.store %n, %p {expect.live} : i32, !llvm.ptr
  %object = memfx.alloca 4
  %local = memfx.to_llvm %object
  "toy.wait"(%local) {memfx.operands = [#write]} : (!llvm.ptr) -> ()
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  return
}
