// The model says which element toy.get and toy.set access, and what it holds.

func.func @remove_across_other_element(%a: memref<?xf32>, %i: index, %x: f32) {
  %c1 = arith.constant 1 : index
  %next = arith.addi %i, %c1 : index
  toy.set %x, %a[%i] {expect.dead} : memref<?xf32>
  %y = toy.get %a[%next] : memref<?xf32>
  toy.set %y, %a[%i] {expect.live} : memref<?xf32>
  return
}

func.func @remove_write_back(%a: memref<?xf32>, %i: index) {
  %x = toy.get %a[%i] : memref<?xf32>
  toy.set %x, %a[%i] {expect.dead} : memref<?xf32>
  return
}

func.func @keep_if_indices_may_be_equal(%a: memref<?xf32>, %i: index, %j: index,
                                        %x: f32) {
  toy.set %x, %a[%i] {expect.live} : memref<?xf32>
  %y = toy.get %a[%j] : memref<?xf32>
  toy.set %y, %a[%i] {expect.live} : memref<?xf32>
  return
}

#swapped = affine_map<(i) -> ((i + 2) mod 4)>
func.func @keep_in_unknown_layout(%a: memref<4xf32, #swapped>, %i: index,
                                  %j: index, %x: f32, %y: f32) {
  toy.set %x, %a[%i] {expect.live} : memref<4xf32, #swapped>
  toy.set %y, %a[%j] {expect.live} : memref<4xf32, #swapped>
  return
}
