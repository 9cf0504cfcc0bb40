// RUN: %check-dse %s

!two = memref<2xi32>

func.func private @opaque()

func.func private @read_second(%m: !two, %c: i1) -> i32 {
  %v = scf.if %c -> i32 {
    %false = arith.constant false
    %r = func.call @read_second(%m, %false) : (!two, i1) -> i32
    scf.yield %r : i32
  } else {
    %r = affine.load %m[1] : !two
    scf.yield %r : i32
  }
  return %v : i32
}

func.func @remove_what_no_level_reads(%c: i1, %x: i32) -> i32 {
  %t = memref.alloca() : !two
  affine.store %x, %t[0] {expect.dead} : !two
  affine.store %x, %t[1] {expect.live} : !two
  %v = call @read_second(%t, %c) : (!two, i1) -> i32
  return %v : i32
}

// Each round of the solution finds one more argument that is read.
func.func private @rotate(%a: !two, %b: !two, %c: !two, %d: !two, %e: !two, %f: !two, %more: i1) {
  %v = affine.load %a[0] : !two
  vector.print %v : i32
  scf.if %more {
    func.call @rotate(%b, %c, %d, %e, %f, %a, %more) : (!two, !two, !two, !two, !two, !two, i1) -> ()
  }
  return
}

func.func @keep_what_a_deep_level_reads(%a: !two, %more: i1, %x: i32) {
  %t = memref.alloca() : !two
  affine.store %x, %t[0] {expect.live} : !two
  call @rotate(%a, %a, %a, %a, %a, %t, %more) : (!two, !two, !two, !two, !two, !two, i1) -> ()
  return
}

// The ranges would grow for ever.
llvm.func internal @walk(%p: !llvm.ptr) {
  %more = llvm.load %p : !llvm.ptr -> i1
  llvm.cond_br %more, ^next, ^done
^next:
  %q = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.call @walk(%q) : (!llvm.ptr) -> ()
  llvm.br ^done
^done:
  llvm.return
}

llvm.func @keep_far_along_a_walk(%n: i64, %x: i1) {
  %t = llvm.alloca %n x i8 : (i64) -> !llvm.ptr
  %far = llvm.getelementptr %t[1000] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %far {expect.live} : i1, !llvm.ptr
  llvm.call @walk(%t) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func internal @keep_in_walk_that_writes(%p: !llvm.ptr, %more: i1, %x: i8) {
  llvm.store %x, %p {expect.live} : i8, !llvm.ptr
  llvm.cond_br %more, ^next, ^done
^next:
  %q = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.call @keep_in_walk_that_writes(%q, %more, %x) : (!llvm.ptr, i1, i8) -> ()
  llvm.br ^done
^done:
  llvm.return
}

// The walk may have changed the byte, so the second store is no repeat.
llvm.func @keep_after_walk_that_writes(%p: !llvm.ptr, %more: i1, %x: i8, %y: i8) {
  %far = llvm.getelementptr %p[1000] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %far : i8, !llvm.ptr
  llvm.call @keep_in_walk_that_writes(%p, %more, %y) : (!llvm.ptr, i1, i8) -> ()
  llvm.store %x, %far {expect.live} : i8, !llvm.ptr
  llvm.return
}

func.func private @keep_for_partner(%m: !two, %c: i1, %x: i32) {
  %t = memref.alloca() : !two
  affine.store %x, %t[0] {expect.live} : !two
  affine.store %x, %t[1] {expect.dead} : !two
  call @keep_for_other_partner(%t, %c, %x) : (!two, i1, i32) -> ()
  %v = affine.load %m[1] : !two
  vector.print %v : i32
  return
}

func.func private @keep_for_other_partner(%m: !two, %c: i1, %x: i32) {
  scf.if %c {
    %t = memref.alloca() : !two
    affine.store %x, %t[0] {expect.dead} : !two
    affine.store %x, %t[1] {expect.live} : !two
    func.call @keep_for_partner(%t, %c, %x) : (!two, i1, i32) -> ()
  }
  %v = affine.load %m[0] : !two
  vector.print %v : i32
  return
}

// With an unknown call in the cycle, its members are known by declaration only.
func.func private @keep_if_cycle_may_do_anything(%m: !two, %c: i1, %x: i32, %y: i32) {
  scf.if %c {
    affine.store %x, %m[0] {expect.live} : !two
    func.call @keep_if_cycle_may_do_anything(%m, %c, %x, %y) : (!two, i1, i32, i32) -> ()
    affine.store %y, %m[0] : !two
  } else {
    func.call @opaque() : () -> ()
  }
  return
}

func.func private @set_and_recur(%m: !two, %c: i1, %x: i32) {
  scf.if %c {
    func.call @set_and_recur(%m, %c, %x) : (!two, i1, i32) -> ()
  }
  affine.store %x, %m[0] : !two
  return
}

// Nothing shows that the recursion ends.
func.func @keep_recursive_call_whose_writes_are_dead(%c: i1, %x: i32, %y: i32) {
  %t = memref.alloca() : !two
  call @set_and_recur(%t, %c, %x) {expect.live} : (!two, i1, i32) -> ()
  return
}

func.func @remove_what_every_level_overwrites(%a: !two, %c: i1, %x: i32, %y: i32) {
  affine.store %x, %a[0] {expect.dead} : !two
  affine.store %x, %a[1] {expect.live} : !two
  call @set_and_recur(%a, %c, %y) : (!two, i1, i32) -> ()
  return
}

func.func private @stash_late(%a: !two, %b: !two, %box: memref<!two>, %c: i1) {
  memref.store %a, %box[] : memref<!two>
  scf.if %c {
    func.call @stash_late(%b, %a, %box, %c) : (!two, !two, memref<!two>, i1) -> ()
  }
  return
}

func.func @keep_what_a_deep_level_captures(%a: !two, %box: memref<!two>, %c: i1, %x: i32) {
  %t = memref.alloca() : !two
  call @stash_late(%a, %t, %box, %c) : (!two, !two, memref<!two>, i1) -> ()
  affine.store %x, %t[0] {expect.live} : !two
  call @opaque() : () -> ()
  return
}
