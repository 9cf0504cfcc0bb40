// RUN: %check-dse %s

// The writes to a local go with its last read, even around a loop.

func.func private @opaque()
func.func private @publish(memref<i32>)

func.func private @set_both(%a: memref<i32>, %b: memref<i32>, %x: i32) {
  memref.store %x, %a[] : memref<i32>
  memref.store %x, %b[] : memref<i32>
  return
}

func.func private @exchange(%m: memref<i32>, %x: i32, %y: i32) -> i32 {
  memref.store %x, %m[] : memref<i32>
  return %y : i32
}

func.func @remove_chain(%more: i1, %x: i32) {
  %a = memref.alloca() : memref<i32>
  %b = memref.alloca() : memref<i32>
  %c = memref.alloca() : memref<i32>
  cf.br ^loop
^loop:
  %from_b = memref.load %b[] : memref<i32>
  memref.store %from_b, %c[] {expect.dead} : memref<i32>
  %from_a = memref.load %a[] : memref<i32>
  memref.store %from_a, %b[] {expect.dead} : memref<i32>
  memref.store %x, %a[] {expect.dead} : memref<i32>
  cf.cond_br %more, ^loop, ^done
^done:
  return
}

func.func @keep_link_with_another_read(%more: i1, %x: i32) -> i32 {
  %a = memref.alloca() : memref<i32>
  %b = memref.alloca() : memref<i32>
  %c = memref.alloca() : memref<i32>
  cf.br ^loop
^loop:
  %from_b = memref.load %b[] : memref<i32>
  memref.store %from_b, %c[] {expect.dead} : memref<i32>
  %from_a = memref.load %a[] : memref<i32>
  memref.store %from_a, %b[] {expect.dead} : memref<i32>
  memref.store %x, %a[] {expect.live} : memref<i32>
  cf.cond_br %more, ^loop, ^done
^done:
  %last = memref.load %a[] : memref<i32>
  return %last : i32
}

func.func @keep_captured_link(%more: i1, %x: i32) {
  %a = memref.alloca() : memref<i32>
  %b = memref.alloca() : memref<i32>
  call @publish(%a) : (memref<i32>) -> ()
  cf.br ^loop
^loop:
  %from_a = memref.load %a[] : memref<i32>
  memref.store %from_a, %b[] {expect.dead} : memref<i32>
  memref.store %x, %a[] {expect.live} : memref<i32>
  cf.cond_br %more, ^loop, ^done
^done:
  call @opaque() : () -> ()
  return
}

func.func @keep_link_read_through_select(%other: memref<i32>, %more: i1, %x: i32) -> i32 {
  %a = memref.alloca() : memref<i32>
  %b = memref.alloca() : memref<i32>
  %either = arith.select %more, %other, %a : memref<i32>
  cf.br ^loop
^loop:
  %from_a = memref.load %a[] : memref<i32>
  memref.store %from_a, %b[] {expect.dead} : memref<i32>
  memref.store %x, %a[] {expect.live} : memref<i32>
  cf.cond_br %more, ^loop, ^done
^done:
  %last = memref.load %either[] : memref<i32>
  return %last : i32
}

func.func @keep_link_in_argument(%a: memref<i32> {memfx.noalias}, %more: i1, %x: i32) {
  %b = memref.alloca() : memref<i32>
  cf.br ^loop
^loop:
  %from_a = memref.load %a[] : memref<i32>
  memref.store %from_a, %b[] {expect.dead} : memref<i32>
  memref.store %x, %a[] {expect.live} : memref<i32>
  cf.cond_br %more, ^loop, ^done
^done:
  return
}

func.func @keep_writes_that_do_more(%out: memref<i32>, %more: i1, %x: i32) -> i32 {
  %a = memref.alloca() : memref<i32>
  %b = memref.alloca() : memref<i32>
  cf.br ^loop
^loop:
  %from_a = memref.load %a[] : memref<i32>
  memref.store %from_a, %b[] {expect.dead} : memref<i32>
  memref.store %x, %a[] {expect.live, memfx.keep} : memref<i32>
  call @set_both(%a, %out, %x) {expect.live} : (memref<i32>, memref<i32>, i32) -> ()
  %result = call @exchange(%a, %x, %x) {expect.live} : (memref<i32>, i32, i32) -> i32
  cf.cond_br %more, ^loop, ^done
^done:
  return %result : i32
}
