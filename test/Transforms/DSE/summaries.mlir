// RUN: %check-dse %s

// What callers learn from the body of a callee.

!two = memref<2xi32>

func.func private @opaque()
func.func private @publish(!two)
func.func private @may_throw() attributes {memfx.effects = #memfx.effects<may_unwind>}

//===--- Reads and writes -------------------------------------------------===//

func.func private @set_first(%m: !two, %x: i32) {
  affine.store %x, %m[0] : !two
  return
}

func.func @remove_what_callee_overwrites(%a: !two, %x: i32, %y: i32) {
  affine.store %x, %a[0] {expect.dead} : !two
  affine.store %x, %a[1] {expect.live} : !two
  call @set_first(%a, %y) {expect.live} : (!two, i32) -> ()
  return
}

func.func private @set_in_one_arm(%m: !two, %c: i1, %x: i32) {
  scf.if %c {
    affine.store %x, %m[0] : !two
  }
  return
}

func.func @keep_if_one_arm_overwrites(%a: !two, %c: i1, %x: i32, %y: i32) {
  affine.store %x, %a[0] {expect.live} : !two
  call @set_in_one_arm(%a, %c, %y) {expect.live} : (!two, i1, i32) -> ()
  return
}

func.func private @set_before_each_return(%m: !two, %c: i1, %x: i32) {
  cf.cond_br %c, ^first, ^second
^first:
  affine.store %x, %m[0] : !two
  return
^second:
  affine.store %x, %m[1] : !two
  return
}

func.func @keep_if_one_return_overwrites(%a: !two, %c: i1, %x: i32, %y: i32) {
  affine.store %x, %a[0] {expect.live} : !two
  affine.store %x, %a[1] {expect.live} : !two
  call @set_before_each_return(%a, %c, %y) : (!two, i1, i32) -> ()
  return
}

// The cycle can be entered past the store.
func.func private @set_in_irreducible_cycle(%m: !two, %c: i1, %d: i1, %x: i32) {
  cf.cond_br %c, ^set, ^other
^set:
  affine.store %x, %m[0] : !two
  cf.br ^left
^other:
  affine.store %x, %m[1] : !two
  cf.br ^right
^left:
  cf.cond_br %d, ^right, ^done
^right:
  cf.cond_br %d, ^done, ^left
^done:
  return
}

func.func private @read_in_irreducible_cycle(%m: !two, %c: i1, %d: i1, %x: i32) {
  cf.cond_br %c, ^set, ^other
^set:
  affine.store %x, %m[0] : !two
  cf.br ^left
^other:
  affine.store %x, %m[1] : !two
  cf.br ^right
^left:
  %u = affine.load %m[0] : !two
  vector.print %u : i32
  cf.cond_br %d, ^right, ^done
^right:
  %v = affine.load %m[1] : !two
  vector.print %v : i32
  cf.cond_br %d, ^done, ^left
^done:
  return
}

func.func @keep_for_irreducible_callee(%a: !two, %c: i1, %d: i1, %x: i32, %y: i32) {
  affine.store %x, %a[0] {expect.live} : !two
  affine.store %x, %a[1] {expect.live} : !two
  call @set_in_irreducible_cycle(%a, %c, %d, %y) : (!two, i1, i1, i32) -> ()
  %t = memref.alloca() : !two
  affine.store %x, %t[0] {expect.live} : !two
  affine.store %x, %t[1] {expect.live} : !two
  call @read_in_irreducible_cycle(%t, %c, %d, %y) : (!two, i1, i1, i32) -> ()
  return
}

func.func private @set_at(%m: !two, %i: index, %x: i32) {
  memref.store %x, %m[%i] : !two
  return
}

func.func @keep_if_callee_chooses_index(%a: !two, %i: index, %x: i32, %y: i32) {
  affine.store %x, %a[0] {expect.live} : !two
  call @set_at(%a, %i, %y) {expect.live} : (!two, index, i32) -> ()
  return
}

func.func private @read_around_write(%m: !two, %x: i32) -> i32 {
  %old = affine.load %m[0] : !two
  affine.store %x, %m[0] : !two
  affine.store %x, %m[1] : !two
  %new = affine.load %m[1] : !two
  %sum = arith.addi %old, %new : i32
  return %sum : i32
}

func.func @keep_what_callee_reads_first(%a: !two, %x: i32, %y: i32) -> i32 {
  affine.store %x, %a[0] {expect.live} : !two
  affine.store %x, %a[1] {expect.dead} : !two
  %v = call @read_around_write(%a, %y) : (!two, i32) -> i32
  return %v : i32
}

func.func private @move(%from: !two, %to: !two) {
  %v = affine.load %from[0] : !two
  affine.store %v, %to[0] : !two
  return
}

func.func @keep_if_arguments_may_alias(%a: !two, %b: !two, %x: i32) {
  affine.store %x, %b[0] {expect.live} : !two
  call @move(%a, %b) : (!two, !two) -> ()
  return
}

func.func private @fill(%m: memref<?xi32>, %x: i32) {
  linalg.fill ins(%x : i32) outs(%m : memref<?xi32>)
  return
}

func.func @remove_in_view_that_callee_fills(%a: memref<?xi32>, %i: index, %x: i32, %y: i32) {
  memref.store %x, %a[%i] {expect.dead} : memref<?xi32>
  call @fill(%a, %y) {expect.live} : (memref<?xi32>, i32) -> ()
  return
}

llvm.func internal @clear(%p: !llvm.ptr, %n: i64, %x: i8) {
  "llvm.intr.memset"(%p, %x, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

llvm.func @remove_within_length_that_caller_gives(%p: !llvm.ptr, %x: i8, %y: i8) {
  %last = llvm.getelementptr %p[3] : (!llvm.ptr) -> !llvm.ptr, i8
  %past = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %last {expect.dead} : i8, !llvm.ptr
  llvm.store %x, %past {expect.live} : i8, !llvm.ptr
  %four = llvm.mlir.constant(4 : i64) : i64
  llvm.call @clear(%p, %four, %y) : (!llvm.ptr, i64, i8) -> ()
  llvm.return
}

llvm.func internal @clear_less(%p: !llvm.ptr, %n: i64, %x: i8) {
  %one = llvm.mlir.constant(1 : i64) : i64
  %less = llvm.sub %n, %one overflow<nsw> : i64
  "llvm.intr.memset"(%p, %x, %less) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

// The length is argument 1 of a block, but not of the function.
llvm.func internal @clear_merged(%p: !llvm.ptr, %n: i64, %x: i8, %c: i1, %m: i64) {
  llvm.cond_br %c, ^clear(%n, %n : i64, i64), ^clear(%m, %m : i64, i64)
^clear(%unused: i64, %length: i64):
  "llvm.intr.memset"(%p, %x, %length) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

llvm.func @keep_if_length_is_no_argument(%p: !llvm.ptr, %c: i1, %m: i64, %x: i8, %y: i8) {
  %last = llvm.getelementptr %p[3] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %last {expect.live} : i8, !llvm.ptr
  %four = llvm.mlir.constant(4 : i64) : i64
  llvm.call @clear_less(%p, %four, %y) : (!llvm.ptr, i64, i8) -> ()
  llvm.call @clear_merged(%p, %four, %y, %c, %m) : (!llvm.ptr, i64, i8, i1, i64) -> ()
  llvm.return
}

llvm.func internal @read_before_start(%p: !llvm.ptr, %i: i64) -> i8 {
  %e = llvm.getelementptr %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %v = llvm.load %e : !llvm.ptr -> i8
  llvm.return %v : i8
}

llvm.func @keep_below_argument(%n: i64, %i: i64, %x: i8) -> i8 {
  %t = llvm.alloca %n x i8 : (i64) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i8, !llvm.ptr
  %end = llvm.getelementptr %t[8] : (!llvm.ptr) -> !llvm.ptr, i8
  %v = llvm.call @read_before_start(%end, %i) : (!llvm.ptr, i64) -> i8
  llvm.return %v : i8
}

//===--- Other ways to the same memory ------------------------------------===//

func.func private @read_either(%m: !two, %n: !two, %c: i1) -> i32 {
  %e = arith.select %c, %m, %n : !two
  %v = affine.load %e[0] : !two
  return %v : i32
}

func.func @keep_what_callee_reads_through_select(%a: !two, %c: i1, %x: i32) -> i32 {
  %t = memref.alloca() : !two
  affine.store %x, %t[0] {expect.live} : !two
  %v = call @read_either(%a, %t, %c) : (!two, !two, i1) -> i32
  return %v : i32
}

func.func private @set_either(%m: !two, %n: !two, %c: i1, %x: i32) {
  %e = arith.select %c, %m, %n : !two
  affine.store %x, %e[0] : !two
  affine.store %x, %m[1] : !two
  return
}

func.func @keep_call_that_writes_through_select(%a: !two, %c: i1, %x: i32) {
  %t = memref.alloca() : !two
  call @set_either(%t, %a, %c, %x) {expect.live} : (!two, !two, i1, i32) -> ()
  return
}

func.func private @follow(%box: memref<!two>) -> i32 {
  %m = memref.load %box[] : memref<!two>
  %v = affine.load %m[0] : !two
  return %v : i32
}

func.func private @follow_either(%box: memref<!two>, %other: !two, %c: i1) -> i32 {
  %m = memref.load %box[] : memref<!two>
  %e = arith.select %c, %m, %other : !two
  %v = affine.load %e[0] : !two
  return %v : i32
}

func.func @keep_what_callee_reaches_through_memory(%a: !two, %box: memref<!two> {llvm.noalias}, %c: i1, %x: i32, %y: i32) -> (i32, i32) {
  %t = memref.alloca() : !two
  affine.store %x, %a[0] {expect.live} : !two
  %v = call @follow(%box) : (memref<!two>) -> i32
  affine.store %y, %a[0] {expect.live} : !two
  %w = call @follow_either(%box, %t, %c) : (memref<!two>, !two, i1) -> i32
  affine.store %x, %a[0] : !two
  return %v, %w : i32, i32
}

func.func private @set_indirectly(%m: !two, %box: memref<!two>, %x: i32) {
  affine.store %x, %m[0] : !two
  %n = memref.load %box[] : memref<!two>
  affine.store %x, %n[0] : !two
  return
}

func.func @keep_call_that_writes_through_memory(%box: memref<!two>, %x: i32) {
  %t = memref.alloca() : !two
  call @set_indirectly(%t, %box, %x) {expect.live} : (!two, memref<!two>, i32) -> ()
  return
}

func.func private @stash(%m: !two, %box: memref<!two>) {
  memref.store %m, %box[] : memref<!two>
  return
}

func.func @keep_what_callee_captures(%box: memref<!two>, %x: i32) {
  %t = memref.alloca() : !two
  call @stash(%t, %box) : (!two, memref<!two>) -> ()
  affine.store %x, %t[0] {expect.live} : !two
  call @opaque() : () -> ()
  return
}

func.func private @identity(%m: !two) -> !two {
  return %m : !two
}

func.func @keep_what_callee_returns(%x: i32) -> i32 {
  %t = memref.alloca() : !two
  %same = call @identity(%t) : (!two) -> !two
  affine.store %x, %t[0] {expect.live} : !two
  %v = affine.load %same[0] : !two
  return %v : i32
}

func.func @remove_what_callee_does_not_capture(%x: i32) {
  %t = memref.alloca() : !two
  call @set_first(%t, %x) {expect.dead} : (!two, i32) -> ()
  affine.store %x, %t[1] {expect.dead} : !two
  call @opaque() : () -> ()
  return
}

//===--- Calls that do more than write ------------------------------------===//

func.func private @set_and_throw(%m: !two, %x: i32) {
  call @may_throw() : () -> ()
  affine.store %x, %m[0] : !two
  return
}

func.func private @set_and_print(%m: !two, %x: i32) {
  vector.print %x : i32
  affine.store %x, %m[0] : !two
  return
}

func.func private @set_and_loop(%m: !two, %c: i1, %x: i32) {
  affine.store %x, %m[0] : !two
  cf.br ^loop
^loop:
  cf.cond_br %c, ^loop, ^done
^done:
  return
}

func.func private @set_and_repeat(%m: !two, %c: i1, %x: i32) {
  affine.store %x, %m[0] : !two
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}

func.func private @set_in_counted_loop(%m: !two, %x: i32) {
  affine.for %i = 0 to 2 {
    affine.store %x, %m[%i] : !two
  }
  return
}

func.func private @set_and_yield(%m: !two, %x: i32) -> i32 {
  affine.store %x, %m[0] : !two
  return %x : i32
}

func.func @keep_calls_with_other_effects(%c: i1, %x: i32) -> i32 {
  %t = memref.alloca() : !two
  call @set_and_throw(%t, %x) {expect.live} : (!two, i32) -> ()
  call @set_and_print(%t, %x) {expect.live} : (!two, i32) -> ()
  call @set_and_loop(%t, %c, %x) {expect.live} : (!two, i1, i32) -> ()
  call @set_and_repeat(%t, %c, %x) {expect.live} : (!two, i1, i32) -> ()
  call @set_in_counted_loop(%t, %x) {expect.dead} : (!two, i32) -> ()
  call @set_first(%t, %x) {expect.live, memfx.keep} : (!two, i32) -> ()
  %v = call @set_and_yield(%t, %x) {expect.live} : (!two, i32) -> i32
  return %v : i32
}

func.func private @may_spin(%c: i1) {
  cf.cond_br %c, ^spin, ^done
^spin:
  cf.br ^spin
^done:
  return
}

func.func @keep_before_callee_that_may_spin(%a: !two, %c: i1, %x: i32, %y: i32) {
  affine.store %x, %a[0] {expect.live} : !two
  call @may_spin(%c) : (i1) -> ()
  affine.store %y, %a[0] : !two
  return
}

llvm.func internal @set_atomically(%p: !llvm.ptr, %x: i32) {
  llvm.store %x, %p atomic unordered {alignment = 4} : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_atomic_callee_before_plain_store(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.call @set_atomically(%p, %x) {expect.live} : (!llvm.ptr, i32) -> ()
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @personality(...) -> i32
llvm.func @set_or_throw(!llvm.ptr {memfx.pointer = #memfx.access<writes(4 bytes)>})
    attributes {memfx.effects = #memfx.effects<may_unwind>}

llvm.func internal @try_to_set(%p: !llvm.ptr) attributes {personality = @personality} {
  llvm.invoke @set_or_throw(%p) to ^done unwind ^handler : (!llvm.ptr) -> ()
^done:
  llvm.return
^handler:
  %e = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.return
}

llvm.func @keep_if_callee_catches(%n: i32, %x: i32) -> i32 {
  %t = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.call @try_to_set(%t) : (!llvm.ptr) -> ()
  %v = llvm.load %t : !llvm.ptr -> i32
  llvm.return %v : i32
}

llvm.func @save(!llvm.ptr {memfx.pointer = #memfx.access<>}) -> i1
    attributes {memfx.effects = #memfx.effects<returns_twice>}

llvm.func internal @returns_twice_inside(%p: !llvm.ptr, %x: i32) {
  %again = llvm.call @save(%p) : (!llvm.ptr) -> i1
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_for_callee_with_hidden_edges(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.call @returns_twice_inside(%p, %y) : (!llvm.ptr, i32) -> ()
  llvm.return
}

//===--- Bodies that do not speak for the call ----------------------------===//

llvm.func linkonce_odr @set_odr(%p: !llvm.ptr, %x: i32) {
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func weak @set_weak(%p: !llvm.ptr, %x: i32) {
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_if_linker_may_replace_callee(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.call @set_odr(%p, %y) : (!llvm.ptr, i32) -> ()
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.call @set_weak(%p, %y) : (!llvm.ptr, i32) -> ()
  llvm.return
}

llvm.func @keep_in_function_that_is_off_limits(%p: !llvm.ptr, %x: i32, %y: i32)
    attributes {passthrough = ["presplitcoroutine"]} {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func internal @set_own_copy(%p: !llvm.ptr {llvm.byval = i32}, %x: i32) {
  llvm.store volatile %x, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_what_is_passed_by_value(%n: i32, %x: i32, %y: i32) {
  %t = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.call @set_own_copy(%t, %y) : (!llvm.ptr {llvm.byval = i32}, i32) -> ()
  llvm.return
}

func.func @keep_before_indirect_call(%a: !two, %x: i32, %y: i32) {
  %f = constant @set_first : (!two, i32) -> ()
  affine.store %x, %a[0] {expect.live} : !two
  call_indirect %f(%a, %y) : (!two, i32) -> ()
  return
}

//===--- Two statements about one call ------------------------------------===//

llvm.func internal @stash_and_read(%p: !llvm.ptr, %slot: !llvm.ptr) -> i32 {
  llvm.store %p, %slot : !llvm.ptr, !llvm.ptr
  %same = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  %v = llvm.load %same : !llvm.ptr -> i32
  llvm.return %v : i32
}

// To the body the read is one of shared memory, to the call one of the argument.
llvm.func @keep_read_that_each_files_differently(%slot: !llvm.ptr, %n: i32, %x: i32) -> i32 {
  %t = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  %v = llvm.call @stash_and_read(%t, %slot) {memfx.effects = #memfx.effects<>} : (!llvm.ptr, !llvm.ptr) -> i32
  llvm.return %v : i32
}

llvm.func @set_both(!llvm.ptr {memfx.pointer = #memfx.access<writes(8 bytes)>})
    attributes {memfx.effects = #memfx.effects<>}

// The callee's empty `may_write` holds only beside its own `writes`.
llvm.func @keep_call_that_writes_more_than_it_promises(%p: !llvm.ptr, %x: i32) {
  llvm.call @set_both(%p) {expect.live} : (!llvm.ptr {memfx.pointer = #memfx.access<may_write(8 bytes), writes(4 bytes)>}) -> ()
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @unknown(!llvm.ptr)

llvm.func @remove_by_promise_of_call(%p: !llvm.ptr, %x: i32) {
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.call @unknown(%p) {memfx.effects = #memfx.effects<>} : (!llvm.ptr {memfx.pointer = #memfx.access<writes(4 bytes)>}) -> ()
  llvm.return
}

llvm.func @take_copy(!llvm.ptr {llvm.byval = i32})

llvm.func @keep_copied_bytes_that_callee_ignores(%n: i32, %x: i32) {
  %t = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.call @take_copy(%t) : (!llvm.ptr {llvm.writeonly}) -> ()
  llvm.return
}

// Without the call, the buffer would leak.
func.func private @release(%m: memref<i32>) {
  memref.dealloc %m : memref<i32>
  return
}

func.func @keep_call_that_frees(%x: i32) -> i32 {
  %t = memref.alloc() : memref<i32>
  memref.store %x, %t[] : memref<i32>
  %v = memref.load %t[] : memref<i32>
  call @release(%t) {expect.live} : (memref<i32>) -> ()
  return %v : i32
}

func.func private @set_declared(memref<i32> {memfx.memref = #memfx.access<writes(view)>}) attributes {memfx.effects = #memfx.effects<>}
func.func private @undescribed()
func.func @remove_past_declared_callee(%a: memref<i32>, %x: i32) {
  memref.store %x, %a[] {expect.dead} : memref<i32>
  call @set_declared(%a) {expect.dead} : (memref<i32>) -> ()
  call @set_declared(%a) {expect.live} : (memref<i32>) -> ()
  return
}

func.func @remove_past_declared_call(%a: memref<i32>, %x: i32, %y: i32) {
  memref.store %x, %a[] {expect.dead} : memref<i32>
  call @undescribed() {memfx.effects = #memfx.effects<observable>} : () -> ()
  memref.store %y, %a[] : memref<i32>
  return
}
