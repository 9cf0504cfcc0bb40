// RUN: %check-dse %s

// A store through a choice of pointers is dead if it is dead through each.

llvm.func @remove_if_both_are_overwritten(%a: !llvm.ptr, %b: !llvm.ptr, %c: i1, %x: i32, %v: i32) {
  %p = llvm.select %c, %a, %b : i1, !llvm.ptr
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.store %v, %a {expect.live} : i32, !llvm.ptr
  llvm.store %v, %b {expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_if_one_is_overwritten(%a: !llvm.ptr, %b: !llvm.ptr, %c: i1, %x: i32, %v: i32) {
  %p = llvm.select %c, %a, %b : i1, !llvm.ptr
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.store %v, %a : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_at_other_offset(%a: !llvm.ptr, %b: !llvm.ptr, %c: i1, %x: i32, %v: i32) {
  %p = llvm.select %c, %a, %b : i1, !llvm.ptr
  %q = llvm.getelementptr inbounds %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %x, %q {expect.live} : i32, !llvm.ptr
  llvm.store %v, %a : i32, !llvm.ptr
  llvm.store %v, %b : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_at_variable_offset(%a: !llvm.ptr, %b: !llvm.ptr, %c: i1, %i: i64, %x: i32, %v: i32) {
  %p = llvm.select %c, %a, %b : i1, !llvm.ptr
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  llvm.store %x, %q {expect.live} : i32, !llvm.ptr
  llvm.store %v, %a : i32, !llvm.ptr
  llvm.store %v, %b : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_operand_under_choice(%a: !llvm.ptr, %b: !llvm.ptr, %c: i1, %x: i32, %v: i32) {
  %p = llvm.select %c, %a, %b : i1, !llvm.ptr
  llvm.store %x, %a {expect.live} : i32, !llvm.ptr
  llvm.store %v, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_if_one_local_is_read(%c: i1, %x: i32) -> i32 {
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %a = llvm.alloca %c1 x i32 : (i64) -> !llvm.ptr
  %b = llvm.alloca %c1 x i32 : (i64) -> !llvm.ptr
  llvm.cond_br %c, ^join(%a : !llvm.ptr), ^join(%b : !llvm.ptr)
^join(%p: !llvm.ptr):
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  %r = llvm.load %b : !llvm.ptr -> i32
  llvm.return %r : i32
}

llvm.func @remove_through_phi_of_locals(%c: i1, %x: i32) {
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %a = llvm.alloca %c1 x i32 : (i64) -> !llvm.ptr
  %b = llvm.alloca %c1 x i32 : (i64) -> !llvm.ptr
  llvm.cond_br %c, ^join(%a : !llvm.ptr), ^join(%b : !llvm.ptr)
^join(%p: !llvm.ptr):
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_through_phi_of_local_and_argument(%b: !llvm.ptr, %c: i1, %x: i32) {
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %a = llvm.alloca %c1 x i32 : (i64) -> !llvm.ptr
  llvm.cond_br %c, ^join(%a : !llvm.ptr), ^join(%b : !llvm.ptr)
^join(%p: !llvm.ptr):
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.return
}

// The fill is of this iteration's object, and the store of the one before.
llvm.func @keep_store_to_earlier_instance(%c: i1, %x: i8, %v: i8) -> i8 {
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %first = llvm.alloca %c1 x i8 : (i64) -> !llvm.ptr
  llvm.br ^loop(%first : !llvm.ptr)
^loop(%old: !llvm.ptr):
  %new = llvm.alloca %c1 x i8 : (i64) -> !llvm.ptr
  llvm.store %x, %old {expect.live} : i8, !llvm.ptr
  llvm.store %v, %new : i8, !llvm.ptr
  llvm.store %v, %first : i8, !llvm.ptr
  llvm.cond_br %c, ^loop(%new : !llvm.ptr), ^exit
^exit:
  llvm.store %v, %new : i8, !llvm.ptr
  llvm.store %v, %first : i8, !llvm.ptr
  %r = llvm.load %old : !llvm.ptr -> i8
  llvm.return %r : i8
}
