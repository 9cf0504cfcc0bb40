// RUN: %check-dse %s

module attributes {other.root = @named} {
  memref.global "private" @named : memref<i32> = uninitialized
  memref.global "private" @unnamed : memref<i32> = uninitialized

  func.func @keep_if_module_attribute_names_it(%x: i32) {
    %named = memref.get_global @named : memref<i32>
    %unnamed = memref.get_global @unnamed : memref<i32>
    memref.store %x, %named[] {expect.live} : memref<i32>
    memref.store %x, %unnamed[] {expect.dead} : memref<i32>
    return
  }
}
