// RUN: %check-dse %s

// Casts, selects, null and indices.

llvm.func @opaque()
llvm.mlir.global external thread_local @local(0 : i32) : i32

llvm.func @remove_through_bitcast(%p: !llvm.ptr, %x: i32, %y: i32) {
  %same = llvm.bitcast %p : !llvm.ptr to !llvm.ptr
  llvm.store %x, %same {expect.dead} : i32, !llvm.ptr
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @address_space_cast_stays_in_its_object(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %u = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %far = llvm.addrspacecast %t : !llvm.ptr to !llvm.ptr<1>
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.store %x, %u {expect.dead} : i32, !llvm.ptr
  %read = llvm.load %far : !llvm.ptr<1> -> i32
  llvm.return %read : i32
}

llvm.func @keep_under_masked_pointer(%p: !llvm.ptr, %mask: i64, %x: i32, %y: i32) {
  %rounded = llvm.intr.ptrmask %p, %mask : (!llvm.ptr, i64) -> !llvm.ptr
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.store %y, %rounded : i32, !llvm.ptr
  llvm.return
}

llvm.func @select_reads_either(%c: i1, %x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %u = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %other = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %either = llvm.select %c, %t, %u : i1, !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.store %x, %u {expect.live} : i32, !llvm.ptr
  llvm.store %x, %other {expect.dead} : i32, !llvm.ptr
  %read = llvm.load %either : !llvm.ptr -> i32
  llvm.return %read : i32
}

llvm.func @keep_read_through_integer(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %address = llvm.ptrtoint %t : !llvm.ptr to i64
  %back = llvm.inttoptr %address : i64 to !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  %read = llvm.load %back : !llvm.ptr -> i32
  llvm.return %read : i32
}

llvm.func @keep_read_through_aggregate(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %empty = llvm.mlir.undef : !llvm.struct<(ptr)>
  %full = llvm.insertvalue %t, %empty[0] : !llvm.struct<(ptr)>
  %back = llvm.extractvalue %full[0] : !llvm.struct<(ptr)>
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  %read = llvm.load %back : !llvm.ptr -> i32
  llvm.return %read : i32
}

llvm.func @thread_local(%x: i32, %y: i32) {
  %global = llvm.mlir.addressof @local : !llvm.ptr
  %mine = "llvm.intr.threadlocal.address"(%global) : (!llvm.ptr) -> !llvm.ptr
  llvm.store %x, %mine {expect.dead} : i32, !llvm.ptr
  llvm.store %y, %mine {expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @remove_past_null_or_local(%p: !llvm.ptr, %c: i1, %x: i32, %y: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %null = llvm.mlir.zero : !llvm.ptr
  %either = llvm.select %c, %t, %null : i1, !llvm.ptr
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  %read = llvm.load %either : !llvm.ptr -> i32
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return %read : i32
}

llvm.func @keep_read_at_valid_null(%p: !llvm.ptr, %x: i32, %y: i32) -> i32 attributes {passthrough = ["null_pointer_is_valid"]} {
  %null = llvm.mlir.zero : !llvm.ptr
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  %read = llvm.load %null : !llvm.ptr -> i32
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return %read : i32
}

llvm.func @keep_store_at_null_in_other_space(%x: i32) {
  %null = llvm.mlir.zero : !llvm.ptr<3>
  llvm.store %x, %null {expect.live} : i32, !llvm.ptr<3>
  llvm.return
}
