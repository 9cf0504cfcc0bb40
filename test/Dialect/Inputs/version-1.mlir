module {
  memfx.global "private" @counter 8
  memfx.global constant @primes 12 align 4 init(dense<[2, 3, 5]> : tensor<3xi32>)
  memfx.global "private" external @elsewhere 8
  func.func private @ranges(!memfx.ptr {memfx.pointer = #memfx.access<reads(8 bytes, 4 bytes at -4, from 16), may_write(anywhere), writes("n" bytes, 4 * "n" bytes at 8), captured>}, index {memfx.size = "n"}, memref<?xf32> {memfx.memref = #memfx.access<writes(view)>}, !llvm.ptr {memfx.pointer = #memfx.access<inspected, freed>}, !memfx.ptr {memfx.pointer = #memfx.access<>})
  func.func private @everything() attributes {memfx.effects = #memfx.effects<reads_other, writes_other, synchronizes, converges, may_unwind, may_not_return, may_loop, observable, returns_twice, never_returns>}
  func.func private @count() attributes {memfx.effects = #memfx.effects<may_unwind, @counter<reads(8 bytes), writes(8 bytes)>, @primes<reads(anywhere)>>}
  func.func private @make(index {memfx.size = "n"}, i32 {memfx.size = "m"}) -> (!memfx.ptr {memfx.result = #memfx.fresh<size("n" * "m"), zeroed, removable>})
  func.func private @pass(!memfx.ptr, index) -> !memfx.ptr
  func.func @objects(%arg0: index) {
    %0 = memfx.alloca 16
    %1 = memfx.alloca zeroed %arg0 * 4 align 4
    %2 = memfx.alloc %arg0
    %3 = memfx.alloc zeroed 256 align 64
    memfx.free %2
    return
  }
  func.func @pointers(%arg0: index, %arg1: memref<4xf32, strided<[2], offset: ?>>) {
    %0 = memfx.address_of @counter
    %1 = memfx.null
    %2 = memfx.offset %0, -8
    %3 = memfx.offset %0, %arg0
    %4 = memfx.offset %0, %arg0 * 4
    %5 = memfx.from_memref %arg1 : memref<4xf32, strided<[2], offset: ?>>
    %6 = memfx.to_memref %0 : memref<2xf32>
    %7 = memfx.to_memref %0[%arg0] : memref<?x4xf32>
    %8 = memfx.to_llvm %0
    %9 = memfx.from_llvm %8
    return
  }
  func.func @accesses(%arg0: !memfx.ptr, %arg1: !memfx.ptr, %arg2: index) {
    %0 = memfx.load %arg0 : i8
    %1 = memfx.load volatile %arg0 align 16 : vector<4xf32>
    %2 = memfx.load atomic acquire %arg0 align 8 : !memfx.ptr
    %3 = memfx.load atomic unordered %arg0 align 4 : f32
    memfx.store %0, %arg1 {memfx.keep} : i8
    memfx.store volatile atomic release %2, %arg1 align 8 : !memfx.ptr
    memfx.store atomic monotonic %0, %arg1 align 1 : i8
    memfx.fill %0, %arg0, 64
    memfx.fill volatile %0, %arg0, %arg2 * 2
    memfx.copy %arg0 to %arg1, %arg2
    memfx.copy volatile disjoint %arg0 to %arg1, 8
    memfx.fence acq_rel
    memfx.fence seq_cst
    return
  }
  func.func @calls(%arg0: !memfx.ptr, %arg1: index) {
    memfx.call @count() : () -> ()
    %0 = memfx.call @pass(%arg0, %arg1) {memfx.effects = #memfx.effects<>} : (!memfx.ptr {memfx.pointer = #memfx.access<reads("n" bytes)>}, index {memfx.size = "n"}) -> (!memfx.ptr {memfx.result = #memfx.fresh<>})
    %1 = call @pass(%arg0, %arg1) {arg_attrs = [{memfx.pointer = #memfx.access<captured>}, {}]} : (!memfx.ptr, index) -> !memfx.ptr
    %2 = "toy.clear"(%arg0, %arg1, %0) {memfx.effects = #memfx.effects<>, memfx.operands = [#memfx.access<writes("n" bytes)>, "n", unit], memfx.result = #memfx.fresh<size("n")>} : (!memfx.ptr, index, !memfx.ptr) -> !memfx.ptr
    return
  }
}
