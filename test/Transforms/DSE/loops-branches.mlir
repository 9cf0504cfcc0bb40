// RUN: %check-dse %s

// Counted loops that are made of blocks and branches.

llvm.func @test() -> i1 attributes {no_unwind, will_return, memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = readwrite, errnoMem = none, targetMem0 = none, targetMem1 = none>}

llvm.func @keep_only_element_after_rotated_loop(%p: !llvm.ptr, %x: i8, %v: i8) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %c8 = llvm.mlir.constant(8 : i64) : i64
  %last = llvm.getelementptr inbounds %p[7] : (!llvm.ptr) -> !llvm.ptr, i8
  %after = llvm.getelementptr inbounds %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %last {expect.dead} : i8, !llvm.ptr
  llvm.store %x, %after {expect.live} : i8, !llvm.ptr
  llvm.br ^loop(%c0 : i64)
^loop(%i: i64):
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %v, %q {expect.live} : i8, !llvm.ptr
  %next = llvm.add %i, %c1 : i64
  %done = llvm.icmp "eq" %next, %c8 : i64
  llvm.cond_br %done, ^exit, ^loop(%next : i64)
^exit:
  llvm.return
}

llvm.func @keep_only_element_after_top_tested_loop(%p: !llvm.ptr, %x: i8, %v: i8) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c8 = llvm.mlir.constant(8 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %last = llvm.getelementptr inbounds %p[7] : (!llvm.ptr) -> !llvm.ptr, i8
  %after = llvm.getelementptr inbounds %p[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %last {expect.dead} : i8, !llvm.ptr
  llvm.store %x, %after {expect.live} : i8, !llvm.ptr
  llvm.br ^head(%c0 : i64)
^head(%i: i64):
  %more = llvm.icmp "slt" %i, %c8 : i64
  llvm.cond_br %more, ^body, ^exit
^body:
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %v, %q {expect.live} : i8, !llvm.ptr
  %next = llvm.add %i, %c1 : i64
  llvm.br ^head(%next : i64)
^exit:
  llvm.return
}

llvm.func @keep_only_element_below_falling_loop(%p: !llvm.ptr, %x: i8, %v: i8) {
  %c7 = llvm.mlir.constant(7 : i64) : i64
  %cm1 = llvm.mlir.constant(-1 : i64) : i64
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %last = llvm.getelementptr inbounds %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %last {expect.dead} : i8, !llvm.ptr
  llvm.store %x, %p {expect.live} : i8, !llvm.ptr
  llvm.br ^loop(%c7 : i64)
^loop(%i: i64):
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %v, %q {expect.live} : i8, !llvm.ptr
  %next = llvm.add %i, %cm1 : i64
  %more = llvm.icmp "sgt" %next, %c0 : i64
  llvm.cond_br %more, ^loop(%next : i64), ^exit
^exit:
  llvm.return
}

llvm.func @keep_only_element_after_pointer_loop(%p: !llvm.ptr, %x: i32, %v: i32) {
  %last = llvm.getelementptr inbounds %p[7] : (!llvm.ptr) -> !llvm.ptr, i32
  %end = llvm.getelementptr inbounds %p[8] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %x, %last {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %end {expect.live} : i32, !llvm.ptr
  llvm.br ^loop(%p : !llvm.ptr)
^loop(%q: !llvm.ptr):
  llvm.store %v, %q {expect.live} : i32, !llvm.ptr
  %next = llvm.getelementptr inbounds %q[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %done = llvm.icmp "eq" %next, %end : !llvm.ptr
  llvm.cond_br %done, ^exit, ^loop(%next : !llvm.ptr)
^exit:
  llvm.return
}

llvm.func @keep_if_pointer_end_is_of_other_object(%p: !llvm.ptr, %other: !llvm.ptr, %x: i32, %v: i32) {
  %last = llvm.getelementptr inbounds %p[7] : (!llvm.ptr) -> !llvm.ptr, i32
  %end = llvm.getelementptr inbounds %other[8] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %x, %last {expect.live} : i32, !llvm.ptr
  llvm.br ^loop(%p : !llvm.ptr)
^loop(%q: !llvm.ptr):
  llvm.store %v, %q : i32, !llvm.ptr
  %next = llvm.getelementptr inbounds %q[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %done = llvm.icmp "eq" %next, %end : !llvm.ptr
  llvm.cond_br %done, ^exit, ^loop(%next : !llvm.ptr)
^exit:
  llvm.return
}

// The end may have wrapped round to below the start.
llvm.func @keep_if_pointers_are_ordered(%p: !llvm.ptr, %x: i32, %v: i32) {
  %last = llvm.getelementptr inbounds %p[7] : (!llvm.ptr) -> !llvm.ptr, i32
  %end = llvm.getelementptr %p[1000] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %x, %last {expect.live} : i32, !llvm.ptr
  llvm.br ^loop(%p : !llvm.ptr)
^loop(%q: !llvm.ptr):
  llvm.store %v, %q : i32, !llvm.ptr
  %next = llvm.getelementptr inbounds %q[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %more = llvm.icmp "slt" %next, %end : !llvm.ptr
  llvm.cond_br %more, ^loop(%next : !llvm.ptr), ^exit
^exit:
  llvm.return
}

llvm.func @remove_fill_before_guarded_loop(%p: !llvm.ptr, %x: i8, %v: i8, %n: i64) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  "llvm.intr.memset"(%p, %x, %n) <{isVolatile = false}> {expect.dead} : (!llvm.ptr, i8, i64) -> ()
  %runs = llvm.icmp "sgt" %n, %c0 : i64
  llvm.cond_br %runs, ^loop(%c0 : i64), ^exit
^loop(%i: i64):
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %v, %q {expect.live} : i8, !llvm.ptr
  %next = llvm.add %i, %c1 overflow<nsw> : i64
  %more = llvm.icmp "slt" %next, %n : i64
  llvm.cond_br %more, ^loop(%next : i64), ^exit
^exit:
  llvm.return
}

llvm.func @keep_fill_if_guard_skips_one_iteration(%p: !llvm.ptr, %x: i8, %v: i8, %n: i64) {
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %c0 = llvm.mlir.constant(0 : i64) : i64
  "llvm.intr.memset"(%p, %x, %n) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  %runs = llvm.icmp "sgt" %n, %c1 : i64
  llvm.cond_br %runs, ^loop(%c0 : i64), ^exit
^loop(%i: i64):
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %v, %q : i8, !llvm.ptr
  %next = llvm.add %i, %c1 overflow<nsw> : i64
  %more = llvm.icmp "slt" %next, %n : i64
  llvm.cond_br %more, ^loop(%next : i64), ^exit
^exit:
  llvm.return
}

llvm.func @keep_fill_if_guard_is_inverted(%p: !llvm.ptr, %x: i8, %v: i8, %n: i64) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  "llvm.intr.memset"(%p, %x, %n) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  %skips = llvm.icmp "sgt" %n, %c0 : i64
  llvm.cond_br %skips, ^exit, ^loop(%c0 : i64)
^loop(%i: i64):
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %v, %q : i8, !llvm.ptr
  %next = llvm.add %i, %c1 overflow<nsw> : i64
  %more = llvm.icmp "slt" %next, %n : i64
  llvm.cond_br %more, ^loop(%next : i64), ^exit
^exit:
  llvm.return
}

// With a negative `low`, the count is positive and yet the guard fails.
llvm.func @keep_fill_if_guard_is_unsigned(%p: !llvm.ptr, %x: i8, %v: i8, %low: i64, %n: i64) {
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %start = llvm.getelementptr inbounds %p[%low] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %length = llvm.sub %n, %low overflow<nsw> : i64
  "llvm.intr.memset"(%start, %x, %length) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  %runs = llvm.icmp "ult" %low, %n : i64
  llvm.cond_br %runs, ^loop(%low : i64), ^exit
^loop(%i: i64):
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %v, %q : i8, !llvm.ptr
  %next = llvm.add %i, %c1 overflow<nsw> : i64
  %more = llvm.icmp "slt" %next, %n : i64
  llvm.cond_br %more, ^loop(%next : i64), ^exit
^exit:
  llvm.return
}

llvm.func @keep_if_loop_is_skipped(%p: !llvm.ptr, %x: i8, %v: i8, %c: i1) {
  %c8 = llvm.mlir.constant(8 : i64) : i64
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  "llvm.intr.memset"(%p, %x, %c8) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  llvm.cond_br %c, ^loop(%c0 : i64), ^exit
^loop(%i: i64):
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %v, %q : i8, !llvm.ptr
  %next = llvm.add %i, %c1 : i64
  %done = llvm.icmp "eq" %next, %c8 : i64
  llvm.cond_br %done, ^exit, ^loop(%next : i64)
^exit:
  llvm.return
}

llvm.func @keep_with_early_exit(%p: !llvm.ptr, %x: i8, %v: i8) {
  %c8 = llvm.mlir.constant(8 : i64) : i64
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  "llvm.intr.memset"(%p, %x, %c8) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  llvm.br ^loop(%c0 : i64)
^loop(%i: i64):
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %v, %q : i8, !llvm.ptr
  %stop = llvm.call @test() : () -> i1
  llvm.cond_br %stop, ^exit, ^latch
^latch:
  %next = llvm.add %i, %c1 : i64
  %done = llvm.icmp "eq" %next, %c8 : i64
  llvm.cond_br %done, ^exit, ^loop(%next : i64)
^exit:
  llvm.return
}

llvm.func @keep_with_second_latch(%p: !llvm.ptr, %x: i8, %v: i8) {
  %c8 = llvm.mlir.constant(8 : i64) : i64
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c7 = llvm.mlir.constant(7 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  "llvm.intr.memset"(%p, %x, %c8) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  llvm.br ^loop(%c0 : i64)
^loop(%i: i64):
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %v, %q : i8, !llvm.ptr
  %skip = llvm.call @test() : () -> i1
  llvm.cond_br %skip, ^loop(%c7 : i64), ^latch
^latch:
  %next = llvm.add %i, %c1 : i64
  %done = llvm.icmp "eq" %next, %c8 : i64
  llvm.cond_br %done, ^exit, ^loop(%next : i64)
^exit:
  llvm.return
}

llvm.func @keep_with_exit_in_the_middle(%p: !llvm.ptr, %x: i8, %v: i8) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c8 = llvm.mlir.constant(8 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  llvm.br ^loop(%c0 : i64)
^loop(%i: i64):
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %x, %q {expect.live} : i8, !llvm.ptr
  llvm.br ^test
^test:
  %more = llvm.icmp "slt" %i, %c8 : i64
  llvm.cond_br %more, ^latch, ^exit
^latch:
  %next = llvm.add %i, %c1 : i64
  llvm.br ^loop(%next : i64)
^exit:
  "llvm.intr.memset"(%p, %v, %c8) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

// The header runs nine times.
llvm.func @keep_store_in_header(%p: !llvm.ptr, %x: i8, %v: i8) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c8 = llvm.mlir.constant(8 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  llvm.br ^head(%c0 : i64)
^head(%i: i64):
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %x, %q {expect.live} : i8, !llvm.ptr
  %more = llvm.icmp "slt" %i, %c8 : i64
  llvm.cond_br %more, ^body, ^exit
^body:
  %next = llvm.add %i, %c1 : i64
  llvm.br ^head(%next : i64)
^exit:
  "llvm.intr.memset"(%p, %v, %c8) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

llvm.func @remove_store_in_loop_before_fill(%p: !llvm.ptr, %x: i8, %v: i8, %n: i64) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  llvm.br ^head(%c0 : i64)
^head(%i: i64):
  %more = llvm.icmp "slt" %i, %n : i64
  llvm.cond_br %more, ^body, ^exit
^body:
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %x, %q {expect.dead} : i8, !llvm.ptr
  %next = llvm.add %i, %c1 : i64
  llvm.br ^head(%next : i64)
^exit:
  "llvm.intr.memset"(%p, %v, %n) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

// It runs once even if the count is zero.
llvm.func @keep_store_in_unguarded_loop(%p: !llvm.ptr, %x: i8, %v: i8, %n: i64) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  llvm.br ^loop(%c0 : i64)
^loop(%i: i64):
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %x, %q {expect.live} : i8, !llvm.ptr
  %next = llvm.add %i, %c1 overflow<nsw> : i64
  %more = llvm.icmp "slt" %next, %n : i64
  llvm.cond_br %more, ^loop(%next : i64), ^exit
^exit:
  "llvm.intr.memset"(%p, %v, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

llvm.func @keep_store_in_inclusive_loop(%p: !llvm.ptr, %x: i8, %v: i8) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c8 = llvm.mlir.constant(8 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  llvm.br ^head(%c0 : i64)
^head(%i: i64):
  %more = llvm.icmp "sle" %i, %c8 : i64
  llvm.cond_br %more, ^body, ^exit
^body:
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %x, %q {expect.live} : i8, !llvm.ptr
  %next = llvm.add %i, %c1 : i64
  llvm.br ^head(%next : i64)
^exit:
  "llvm.intr.memset"(%p, %v, %c8) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

// Unsigned, -4 is not below 4.
llvm.func @keep_before_unsigned_loop_from_negative(%p: !llvm.ptr, %x: i8, %v: i8) {
  %cm4 = llvm.mlir.constant(-4 : i64) : i64
  %c4 = llvm.mlir.constant(4 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  llvm.store %x, %p {expect.live} : i8, !llvm.ptr
  llvm.br ^head(%cm4 : i64)
^head(%i: i64):
  %more = llvm.icmp "ult" %i, %c4 : i64
  llvm.cond_br %more, ^body, ^exit
^body:
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %v, %q : i8, !llvm.ptr
  %next = llvm.add %i, %c1 : i64
  llvm.br ^head(%next : i64)
^exit:
  llvm.return
}

llvm.func @keep_before_unsigned_loop_to_negative(%p: !llvm.ptr, %x: i8, %v: i8) {
  %c4 = llvm.mlir.constant(4 : i64) : i64
  %cm4 = llvm.mlir.constant(-4 : i64) : i64
  %cm1 = llvm.mlir.constant(-1 : i64) : i64
  llvm.store %x, %p {expect.live} : i8, !llvm.ptr
  llvm.br ^head(%c4 : i64)
^head(%i: i64):
  %more = llvm.icmp "ugt" %i, %cm4 : i64
  llvm.cond_br %more, ^body, ^exit
^body:
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %v, %q : i8, !llvm.ptr
  %next = llvm.add %i, %cm1 : i64
  llvm.br ^head(%next : i64)
^exit:
  llvm.return
}

// The counter steps over the bound.
llvm.func @keep_store_if_bound_is_missed(%p: !llvm.ptr, %x: i8, %v: i8) {
  %c0_i8 = llvm.mlir.constant(0 : i8) : i8
  %c3_i8 = llvm.mlir.constant(3 : i8) : i8
  %c8_i8 = llvm.mlir.constant(8 : i8) : i8
  %c8 = llvm.mlir.constant(8 : i64) : i64
  llvm.br ^loop(%c0_i8, %p : i8, !llvm.ptr)
^loop(%i: i8, %q: !llvm.ptr):
  llvm.store %x, %q {expect.live} : i8, !llvm.ptr
  %onward = llvm.getelementptr inbounds %q[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %next = llvm.add %i, %c3_i8 : i8
  %done = llvm.icmp "eq" %next, %c8_i8 : i8
  llvm.cond_br %done, ^exit, ^loop(%next, %onward : i8, !llvm.ptr)
^exit:
  "llvm.intr.memset"(%p, %v, %c8) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

llvm.func @keep_if_bound_changes(%p: !llvm.ptr, %x: i8, %v: i8) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c8 = llvm.mlir.constant(8 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %last = llvm.getelementptr inbounds %p[7] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %last {expect.live} : i8, !llvm.ptr
  llvm.br ^loop(%c0, %c8 : i64, i64)
^loop(%i: i64, %end: i64):
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %v, %q : i8, !llvm.ptr
  %next = llvm.add %i, %c1 overflow<nsw> : i64
  %lower = llvm.sub %end, %c1 overflow<nsw> : i64
  %more = llvm.icmp "slt" %next, %end : i64
  llvm.cond_br %more, ^loop(%next, %lower : i64, i64), ^exit
^exit:
  llvm.return
}

llvm.func @keep_off_the_diagonal_of_two_counters(%p: !llvm.ptr, %x: i8, %v: i8) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %c4 = llvm.mlir.constant(4 : i64) : i64
  %off = llvm.getelementptr inbounds %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %on = llvm.getelementptr inbounds %p[5] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %off {expect.live} : i8, !llvm.ptr
  llvm.store %x, %on {expect.dead} : i8, !llvm.ptr
  llvm.br ^loop(%c0, %p : i64, !llvm.ptr)
^loop(%i: i64, %row: !llvm.ptr):
  %q = llvm.getelementptr inbounds %row[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %v, %q : i8, !llvm.ptr
  %below = llvm.getelementptr inbounds %row[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %next = llvm.add %i, %c1 : i64
  %done = llvm.icmp "eq" %next, %c4 : i64
  llvm.cond_br %done, ^exit, ^loop(%next, %below : i64, !llvm.ptr)
^exit:
  llvm.return
}

// The second counter wraps from 127 to -128.
llvm.func @keep_if_second_counter_wraps(%p: !llvm.ptr, %x: i8, %v: i8) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c126_i8 = llvm.mlir.constant(126 : i8) : i8
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %c4 = llvm.mlir.constant(4 : i64) : i64
  %far = llvm.getelementptr inbounds %p[128] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %far {expect.live} : i8, !llvm.ptr
  llvm.br ^loop(%c0, %c126_i8 : i64, i8)
^loop(%i: i64, %j: i8):
  %q = llvm.getelementptr inbounds %p[%j] : (!llvm.ptr, i8) -> !llvm.ptr, i8
  llvm.store %v, %q : i8, !llvm.ptr
  %k = llvm.add %j, %c1_i8 : i8
  %next = llvm.add %i, %c1 : i64
  %done = llvm.icmp "eq" %next, %c4 : i64
  llvm.cond_br %done, ^exit, ^loop(%next, %k : i64, i8)
^exit:
  llvm.return
}

llvm.func @keep_if_loop_has_second_entry(%p: !llvm.ptr, %x: i8, %v: i8, %c: i1) {
  %c8 = llvm.mlir.constant(8 : i64) : i64
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c4 = llvm.mlir.constant(4 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  "llvm.intr.memset"(%p, %x, %c8) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  llvm.cond_br %c, ^loop(%c0 : i64), ^latch(%c4 : i64)
^loop(%i: i64):
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %v, %q : i8, !llvm.ptr
  llvm.br ^latch(%i : i64)
^latch(%j: i64):
  %next = llvm.add %j, %c1 : i64
  %done = llvm.icmp "eq" %next, %c8 : i64
  llvm.cond_br %done, ^exit, ^loop(%next : i64)
^exit:
  llvm.return
}
