func.func @overwrite(%a: memref<i32>, %x: i32, %y: i32) {
  memref.store %x, %a[] {expect.dead} : memref<i32>
  memref.store %y, %a[] {expect.live} : memref<i32>
  return
}
