// RUN: %check-dse %s

// A failed assertion leaves the function.
func.func @remove_only_private_before_assert(%a: memref<i32>, %ok: i1, %x: i32, %y: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  memref.store %x, %a[] {expect.live} : memref<i32>
  memref.store %x, %t[] {expect.dead} : memref<i32>
  cf.assert %ok, "failed" {expect.live}
  memref.store %y, %a[] : memref<i32>
  memref.store %y, %t[] : memref<i32>
  %r = memref.load %t[] : memref<i32>
  return %r : i32
}

func.func @remove_value_implied_by_branch(%a: memref<i32>, %x: i32) {
  %old = memref.load %a[] : memref<i32>
  %differs = arith.cmpi ne, %old, %x : i32
  cf.cond_br %differs, ^other, ^same
^other:
  memref.store %x, %a[] {expect.live} : memref<i32>
  return
^same:
  memref.store %x, %a[] {expect.dead} : memref<i32>
  return
}

func.func @remove_past_unreachable_path(%a: memref<i32>, %never: i1, %x: i32, %y: i32) {
  memref.store %x, %a[] {expect.dead} : memref<i32>
  cf.cond_br %never, ^dead, ^rest
^dead:
  ub.unreachable {expect.live}
^rest:
  memref.store %y, %a[] {expect.live} : memref<i32>
  return
}
