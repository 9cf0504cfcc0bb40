// RUN: %check-dse %s

// Attributes of calls, declarations and arguments.

#none = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>
#reads = #llvm.memory_effects<other = read, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>
#reads_arguments = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>
#writes_arguments = #llvm.memory_effects<other = none, argMem = write, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>
#arguments = #llvm.memory_effects<other = none, argMem = readwrite, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>
#inaccessible = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = readwrite, errnoMem = none, targetMem0 = none, targetMem1 = none>
#errno = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = write, targetMem0 = none, targetMem1 = none>

llvm.func @opaque()
llvm.func @harmless() attributes {memory_effects = #none, no_unwind, will_return}
llvm.func @may_throw() attributes {memory_effects = #none, will_return}
llvm.func @reader() -> i32 attributes {memory_effects = #reads, no_unwind, will_return}
llvm.func @log() attributes {memory_effects = #inaccessible, no_unwind, will_return}
llvm.func @set_errno() attributes {memory_effects = #errno, no_unwind, will_return}
llvm.func @identity(!llvm.ptr) -> !llvm.ptr attributes {memory_effects = #none, no_unwind, will_return}
llvm.func @may_write(!llvm.ptr {llvm.nocapture}) attributes {memory_effects = #writes_arguments, no_unwind, will_return}
llvm.func @unlock(!llvm.ptr) attributes {memory_effects = #arguments, no_unwind, will_return}
llvm.func @increment(!llvm.ptr) attributes {memory_effects = #arguments, no_unwind, passthrough = ["nosync"], will_return}
llvm.func @gather(vector<2x!llvm.ptr>) -> i32 attributes {memory_effects = #reads_arguments, no_unwind, will_return}
llvm.func @barrier() attributes {convergent, no_unwind}
llvm.func @borrow(!llvm.ptr {llvm.nocapture})
llvm.func @output(!llvm.ptr {llvm.nocapture, llvm.writeonly})
llvm.func @ignore(!llvm.ptr {llvm.nocapture, llvm.readnone})
llvm.func @by_value(!llvm.ptr {llvm.byval = i32}) -> i32 attributes {memory_effects = #none, no_unwind, will_return}
llvm.func @create() -> (!llvm.ptr {llvm.noalias})
llvm.func @find() -> !llvm.ptr

llvm.func @remove_across_harmless_call(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.call @harmless() : () -> ()
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @remove_across_harmless_indirect_call(%p: !llvm.ptr, %callee: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.call %callee() {memory_effects = #none, no_unwind, will_return} : !llvm.ptr, () -> ()
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_across_bundle(%x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.call @harmless() ["deopt"(%t : !llvm.ptr)] {expect.live} : () -> ()
  llvm.return
}

llvm.func @across_unwinding(%p: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.store %x, %t {expect.dead} : i32, !llvm.ptr
  llvm.call @may_throw() : () -> ()
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.store %y, %t : i32, !llvm.ptr
  %read = llvm.load %t : !llvm.ptr -> i32
  llvm.return %read : i32
}

llvm.func @keep_across_reader(%p: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  %read = llvm.call @reader() : () -> i32
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return %read : i32
}

llvm.func @remove_across_inaccessible_memory(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.call @log() {expect.live} : () -> ()
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_reset_of_errno(%p: !llvm.ptr) {
  %old = llvm.load %p : !llvm.ptr -> i32
  llvm.call @set_errno() {expect.live} : () -> ()
  llvm.store %old, %p {expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_read_through_returned_argument(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  %same = llvm.call @identity(%t) : (!llvm.ptr) -> !llvm.ptr
  %read = llvm.load %same : !llvm.ptr -> i32
  llvm.return %read : i32
}

llvm.func @keep_under_call_that_need_not_write(%p: !llvm.ptr, %x: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.call @may_write(%p) {expect.live} : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @remove_call_that_writes_dead_memory() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.call @may_write(%t) {expect.dead} : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @keep_across_call_that_may_release(%p: !llvm.ptr, %x: i32, %y: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.call @unlock(%t) : (!llvm.ptr) -> ()
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @remove_across_call_that_does_not_synchronize(%p: !llvm.ptr, %x: i32, %y: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.call @increment(%t) : (!llvm.ptr) -> ()
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_read_through_vector_argument(%p: !llvm.ptr, %lanes: vector<2x!llvm.ptr>, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  %read = llvm.call @gather(%lanes) : (vector<2x!llvm.ptr>) -> i32
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return %read : i32
}

llvm.func @keep_noalias_across_barrier(%p: !llvm.ptr {llvm.noalias}, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.call @barrier() : () -> ()
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @remove_noalias_past_other_read(%q: !llvm.ptr, %p: !llvm.ptr {llvm.noalias}, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  %read = llvm.load %q : !llvm.ptr -> i32
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return %read : i32
}

llvm.func @borrowed_is_read_but_not_kept(%x: i32, %y: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.call @borrow(%t) : (!llvm.ptr) -> ()
  llvm.store %y, %t {expect.dead} : i32, !llvm.ptr
  llvm.call @opaque() : () -> ()
  llvm.return
}

llvm.func @remove_before_callee_that_does_not_read(%x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %u = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %t {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %u {expect.dead} : i32, !llvm.ptr
  llvm.call @output(%t) : (!llvm.ptr) -> ()
  llvm.call @ignore(%u) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @by_value_reads_its_type(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %t = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  %at4 = llvm.getelementptr inbounds %t[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %t {expect.live} : i32, !llvm.ptr
  llvm.store %x, %at4 {expect.dead} : i32, !llvm.ptr
  %read = llvm.call @by_value(%t) : (!llvm.ptr {llvm.byval = i32}) -> i32
  llvm.return %read : i32
}

llvm.func internal @remove_in_own_copy(%p: !llvm.ptr {llvm.byval = i32}, %x: i32) {
  llvm.store %x, %p {expect.dead} : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_under_write_to_copy(%p: !llvm.ptr, %x: i32, %y: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.call @remove_in_own_copy(%p, %y) : (!llvm.ptr {llvm.byval = i32}, i32) -> ()
  llvm.return
}

llvm.func @keep_in_returned_struct(%p: !llvm.ptr {llvm.noalias, llvm.sret = i32}, %x: i32) {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.return
}

llvm.func @only_noalias_results_are_fresh(%x: i32) {
  %fresh = llvm.call @create() {expect.live} : () -> !llvm.ptr
  %found = llvm.call @find() : () -> !llvm.ptr
  llvm.store %x, %fresh {expect.dead} : i32, !llvm.ptr
  llvm.store %x, %found {expect.live} : i32, !llvm.ptr
  llvm.return
}
