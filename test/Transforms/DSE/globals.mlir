// RUN: %check-dse %s --allow-unregistered-dialect

// A global is hidden if it is internal and its address is only accessed.

func.func private @opaque()
func.func private @publish(memref<i32>)

memref.global "private" @unread : memref<i32> = uninitialized
memref.global @public : memref<i32> = uninitialized
memref.global "private" @external : memref<i32>

func.func @remove_if_nothing_reads(%x: i32) {
  %unread = memref.get_global @unread : memref<i32>
  %public = memref.get_global @public : memref<i32>
  %external = memref.get_global @external : memref<i32>
  memref.store %x, %unread[] {expect.dead} : memref<i32>
  memref.store %x, %public[] {expect.live} : memref<i32>
  memref.store %x, %external[] {expect.live} : memref<i32>
  call @opaque() : () -> ()
  return
}

memref.global "private" @source : memref<i32> = uninitialized
memref.global "private" @sink : memref<i32> = uninitialized

func.func @remove_once_last_read_is_gone(%x: i32) {
  %source = memref.get_global @source : memref<i32>
  memref.store %x, %source[] {expect.dead} : memref<i32>
  return
}

func.func @remove_copy_into_unread() {
  %source = memref.get_global @source : memref<i32>
  %sink = memref.get_global @sink : memref<i32>
  memref.copy %source, %sink {expect.dead} : memref<i32> to memref<i32>
  return
}

memref.global "private" @hidden : memref<2xi32> = uninitialized

func.func @get_through_view() -> i32 {
  %g = memref.get_global @hidden : memref<2xi32>
  %view = memref.cast %g : memref<2xi32> to memref<?xi32>
  %v = affine.load %view[0] : memref<?xi32>
  return %v : i32
}

func.func @remove_past_read_of_argument(%a: memref<i32>, %x: i32, %y: i32) -> i32 {
  %g = memref.get_global @hidden : memref<2xi32>
  affine.store %x, %g[0] {expect.dead} : memref<2xi32>
  %v = memref.load %a[] : memref<i32>
  affine.store %y, %g[0] {expect.live} : memref<2xi32>
  return %v : i32
}

func.func private @call_back() attributes {memfx.effects = #memfx.effects<reads_other, observable>}

func.func @keep_for_callback(%x: i32, %y: i32) {
  %g = memref.get_global @hidden : memref<2xi32>
  affine.store %x, %g[0] {expect.live} : memref<2xi32>
  call @call_back() : () -> ()
  affine.store %y, %g[0] : memref<2xi32>
  return
}

func.func @keep_what_callee_reads_by_name(%x: i32, %y: i32) -> i32 {
  %g = memref.get_global @hidden : memref<2xi32>
  affine.store %x, %g[0] {expect.live} : memref<2xi32>
  affine.store %x, %g[1] {expect.dead} : memref<2xi32>
  %v = call @get_through_view() : () -> i32
  affine.store %y, %g[0] : memref<2xi32>
  affine.store %y, %g[1] : memref<2xi32>
  return %v : i32
}

func.func private @set_public(%x: i32) {
  %g = memref.get_global @public : memref<i32>
  memref.store %x, %g[] : memref<i32>
  return
}

func.func @remove_what_callee_writes_by_name(%x: i32, %y: i32) {
  %g = memref.get_global @public : memref<i32>
  memref.store %x, %g[] {expect.dead} : memref<i32>
  call @set_public(%y) {expect.live} : (i32) -> ()
  return
}

func.func private @fetch() -> memref<i32>

func.func @keep_public_global_and_its_aliases(%a: memref<i32>, %x: i32, %y: i32) -> (i32, i32, i32) {
  %u = call @fetch() : () -> memref<i32>
  %g = memref.get_global @public : memref<i32>
  memref.store %x, %g[] {expect.live} : memref<i32>
  %first = memref.load %a[] : memref<i32>
  memref.store %y, %g[] {expect.live} : memref<i32>
  %second = memref.load %u[] : memref<i32>
  memref.store %x, %g[] : memref<i32>
  memref.store %x, %a[] {expect.live} : memref<i32>
  memref.store %x, %u[] {expect.live} : memref<i32>
  %third = memref.load %g[] : memref<i32>
  memref.store %y, %a[] : memref<i32>
  memref.store %y, %u[] : memref<i32>
  return %first, %second, %third : i32, i32, i32
}

func.func @remove_past_read_of_other_global(%x: i32, %y: i32) -> i32 {
  %g = memref.get_global @public : memref<i32>
  %h = memref.get_global @external : memref<i32>
  memref.store %x, %g[] {expect.dead} : memref<i32>
  %v = memref.load %h[] : memref<i32>
  memref.store %y, %g[] : memref<i32>
  return %v : i32
}

//===--- Ways in which an address gets out --------------------------------===//

memref.global "private" @passed : memref<i32> = uninitialized
memref.global "private" @returned : memref<i32> = uninitialized
memref.global "private" @stored : memref<i32> = uninitialized
memref.global "private" @selected : memref<i32> = uninitialized
memref.global "private" @mentioned : memref<i32> = uninitialized
memref.global "private" @in_property : memref<i32> = uninitialized
memref.global "private" @reallocated : memref<2xi32> = uninitialized

func.func @give_away(%box: memref<memref<i32>>) -> (memref<i32>, memref<4xi32>) {
  %passed = memref.get_global @passed : memref<i32>
  call @publish(%passed) : (memref<i32>) -> ()
  %stored = memref.get_global @stored : memref<i32>
  memref.store %stored, %box[] : memref<memref<i32>>
  "other.op"() {list = [{symbol = @mentioned}]} : () -> ()
  "other.op"() <{symbol = @in_property}> : () -> ()
  %old = memref.get_global @reallocated : memref<2xi32>
  %new = memref.realloc %old : memref<2xi32> to memref<4xi32>
  %returned = memref.get_global @returned : memref<i32>
  return %returned, %new : memref<i32>, memref<4xi32>
}

func.func @keep_if_address_gets_out(%a: memref<i32>, %x: i32, %y: i32) -> i32 {
  %passed = memref.get_global @passed : memref<i32>
  %returned = memref.get_global @returned : memref<i32>
  %stored = memref.get_global @stored : memref<i32>
  %mentioned = memref.get_global @mentioned : memref<i32>
  %in_property = memref.get_global @in_property : memref<i32>
  %reallocated = memref.get_global @reallocated : memref<2xi32>
  memref.store %x, %passed[] {expect.live} : memref<i32>
  memref.store %x, %returned[] {expect.live} : memref<i32>
  memref.store %x, %stored[] {expect.live} : memref<i32>
  memref.store %x, %mentioned[] {expect.live} : memref<i32>
  memref.store %x, %in_property[] {expect.live} : memref<i32>
  affine.store %x, %reallocated[0] {expect.live} : memref<2xi32>
  %v = memref.load %a[] : memref<i32>
  memref.store %y, %passed[] {expect.live} : memref<i32>
  memref.store %y, %returned[] {expect.live} : memref<i32>
  memref.store %y, %stored[] {expect.live} : memref<i32>
  memref.store %y, %mentioned[] {expect.live} : memref<i32>
  memref.store %y, %in_property[] {expect.live} : memref<i32>
  affine.store %y, %reallocated[0] {expect.live} : memref<2xi32>
  return %v : i32
}

func.func @keep_for_read_through_select(%a: memref<i32>, %c: i1, %x: i32, %y: i32) -> i32 {
  %g = memref.get_global @selected : memref<i32>
  memref.store %x, %g[] {expect.live} : memref<i32>
  %m = arith.select %c, %g, %a : memref<i32>
  %v = memref.load %m[] : memref<i32>
  memref.store %y, %g[] : memref<i32>
  return %v : i32
}

llvm.mlir.global internal @in_initializer(0 : i32) : i32
llvm.mlir.global internal @aliased(0 : i32) : i32
llvm.mlir.global internal @in_section(0 : i32) {section = "table"} : i32
llvm.mlir.global internal @read_off_limits(0 : i32) : i32
llvm.mlir.global internal @named_by_module(0 : i32) : i32
llvm.mlir.global internal @plain(0 : i32) : i32

llvm.mlir.global external @pointer() : !llvm.ptr {
  %p = llvm.mlir.addressof @in_initializer : !llvm.ptr
  llvm.return %p : !llvm.ptr
}

llvm.mlir.alias external @alias : i32 {
  %p = llvm.mlir.addressof @aliased : !llvm.ptr
  llvm.return %p : !llvm.ptr
}

"other.declaration"() {symbol = @named_by_module} : () -> ()

llvm.func @coroutine() -> i32 attributes {passthrough = ["presplitcoroutine"]} {
  %p = llvm.mlir.addressof @read_off_limits : !llvm.ptr
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}

llvm.func @keep_if_used_outside_open_functions(%x: i32) {
  %a = llvm.mlir.addressof @in_initializer : !llvm.ptr
  llvm.store %x, %a {expect.live} : i32, !llvm.ptr
  %b = llvm.mlir.addressof @aliased : !llvm.ptr
  llvm.store %x, %b {expect.live} : i32, !llvm.ptr
  %c = llvm.mlir.addressof @in_section : !llvm.ptr
  llvm.store %x, %c {expect.live} : i32, !llvm.ptr
  %d = llvm.mlir.addressof @read_off_limits : !llvm.ptr
  llvm.store %x, %d {expect.live} : i32, !llvm.ptr
  %e = llvm.mlir.addressof @named_by_module : !llvm.ptr
  llvm.store %x, %e {expect.live} : i32, !llvm.ptr
  %f = llvm.mlir.addressof @plain : !llvm.ptr
  llvm.store %x, %f {expect.dead} : i32, !llvm.ptr
  llvm.return
}

llvm.func @keep_for_read_through_alias(%x: i32, %y: i32) -> i32 {
  %p = llvm.mlir.addressof @aliased : !llvm.ptr
  %q = llvm.mlir.addressof @alias : !llvm.ptr
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  %v = llvm.load %q : !llvm.ptr -> i32
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return %v : i32
}

llvm.mlir.global internal @named_in_effects(0 : i32) : i32
llvm.func @read_by_name() attributes {
  memfx.effects = #memfx.effects<observable, @named_in_effects<reads(4 bytes)>>}

llvm.func @keep_if_declaration_reads(%x: i32, %y: i32) {
  %p = llvm.mlir.addressof @named_in_effects : !llvm.ptr
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  llvm.call @read_by_name() : () -> ()
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return
}

// Code around a nested table can name its symbols.
module @nested {
  memref.global "private" @inner : memref<i32> = uninitialized
  func.func @keep_in_nested_module(%x: i32) {
    %g = memref.get_global @inner : memref<i32>
    memref.store %x, %g[] {expect.live} : memref<i32>
    return
  }
}

memref.global "private" @held : memref<i32> = uninitialized
memref.global "private" @holder : memref<memref<i32>> = uninitialized

func.func @remove_once_address_no_longer_gets_out(%x: i32) {
  %held = memref.get_global @held : memref<i32>
  %holder = memref.get_global @holder : memref<memref<i32>>
  memref.store %held, %holder[] {expect.dead} : memref<memref<i32>>
  memref.store %x, %held[] {expect.dead} : memref<i32>
  return
}
