// RUN: %check-dse %s
// RUN: dse-opt %s --memssa-dse -o %t.threaded
// RUN: dse-opt %s --memssa-dse --mlir-disable-threading -o %t.serial
// RUN: diff %t.threaded %t.serial

// The members of a group that calls anything opaque are visited one by one, and
// some before their callees. Those must count as unknown until then.

llvm.func @opaque()

llvm.func internal @first(%m: !llvm.ptr, %c: i1, %x: i32) {
  %t = llvm.alloca %x x i32 : (i32) -> !llvm.ptr
  llvm.cond_br %c, ^deeper, ^done
^deeper:
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.call @second(%t, %c, %x) : (!llvm.ptr, i1, i32) -> ()
  llvm.br ^done
^done:
  %v = llvm.load %m : !llvm.ptr -> i32
  vector.print %v : i32
  llvm.return
}

llvm.func internal @second(%m: !llvm.ptr, %c: i1, %x: i32) {
  llvm.call @opaque() : () -> ()
  llvm.call @third(%m, %c, %x) : (!llvm.ptr, i1, i32) -> ()
  llvm.return
}

llvm.func internal @third(%m: !llvm.ptr, %c: i1, %x: i32) {
  %t = llvm.alloca %x x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.call @first(%t, %c, %x) : (!llvm.ptr, i1, i32) -> ()
  llvm.call @first(%m, %c, %x) : (!llvm.ptr, i1, i32) -> ()
  llvm.call @ignore(%m, %c, %x) : (!llvm.ptr, i1, i32) -> ()
  llvm.return
}

llvm.func internal @ignore(%m: !llvm.ptr, %c: i1, %x: i32) {
  %t = llvm.alloca %x x i32 : (i32) -> !llvm.ptr
  llvm.cond_br %c, ^deeper, ^done
^deeper:
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.call @second(%t, %c, %x) : (!llvm.ptr, i1, i32) -> ()
  llvm.br ^done
^done:
  llvm.return
}

llvm.func @keep_what_the_group_reads(%c: i1, %x: i32) {
  %t = llvm.alloca %x x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.call @second(%t, %c, %x) : (!llvm.ptr, i1, i32) -> ()
  llvm.return
}

// A caller from outside waits for the summary.
llvm.func @remove_what_a_member_ignores(%c: i1, %x: i32) {
  %t = llvm.alloca %x x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.dead} : i32, !llvm.ptr
  llvm.call @ignore(%t, %c, %x) : (!llvm.ptr, i1, i32) -> ()
  llvm.return
}
