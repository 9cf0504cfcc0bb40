// RUN: %check-dse %s

// Views, selects, arguments and globals: which element does a write reach?

memref.global @left : memref<8xi32> = dense<0>
memref.global @right : memref<8xi32> = dense<0>

func.func @keep_disjoint_subviews(%a: memref<8xi32>, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %lo = memref.subview %a[0][4][1] : memref<8xi32> to memref<4xi32, strided<[1]>>
  %hi = memref.subview %a[4][4][1] : memref<8xi32> to memref<4xi32, strided<[1], offset: 4>>
  // LocalAliasAnalysis calls the halves MustAlias, but these are elements 0 and 4.
  memref.store %x, %lo[%c0] {expect.live} : memref<4xi32, strided<[1]>>
  memref.store %y, %hi[%c0] : memref<4xi32, strided<[1], offset: 4>>
  return
}

func.func @remove_same_element_through_subview(%a: memref<8xi32>, %x: i32, %y: i32) {
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %hi = memref.subview %a[4][4][1] : memref<8xi32> to memref<4xi32, strided<[1], offset: 4>>
  // Element 1 of the upper half is element 5.
  memref.store %x, %a[%c5] {expect.dead} : memref<8xi32>
  memref.store %y, %hi[%c1] : memref<4xi32, strided<[1], offset: 4>>
  return
}

func.func @remove_only_on_stride(%a: memref<8xi32>, %x: i32, %y: i32) {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %even = memref.subview %a[0][4][2] : memref<8xi32> to memref<4xi32, strided<[2]>>
  // Inside the span of the view, but between two of its elements.
  memref.store %x, %a[%c3] {expect.live} : memref<8xi32>
  // On an element of the view.
  memref.store %x, %a[%c4] {expect.dead} : memref<8xi32>
  linalg.fill ins(%y : i32) outs(%even : memref<4xi32, strided<[2]>>)
  return
}

func.func @keep_read_through_transpose(%x: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %m = memref.alloca() : memref<4x4xi32>
  %t = memref.transpose %m (i, j) -> (j, i) : memref<4x4xi32> to memref<4x4xi32, strided<[1, 4]>>
  // memref.transpose has no effects and is not ViewLike, yet the load goes through it.
  memref.store %x, %m[%c1, %c2] {expect.live} : memref<4x4xi32>
  %r = memref.load %t[%c2, %c1] : memref<4x4xi32, strided<[1, 4]>>
  return %r : i32
}

func.func @keep_reinterpret_offset_is_absolute(%a: memref<8xi32>, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %hi = memref.subview %a[4][4][1] : memref<8xi32> to memref<4xi32, strided<[1], offset: 4>>
  %re = memref.reinterpret_cast %hi to offset: [0], sizes: [4], strides: [1]
      : memref<4xi32, strided<[1], offset: 4>> to memref<4xi32>
  // The cast replaces the source offset instead of adding to it, so the next store hits element 0.
  memref.store %x, %hi[%c0] {expect.live} : memref<4xi32, strided<[1], offset: 4>>
  memref.store %y, %re[%c0] : memref<4xi32>
  return
}

func.func @keep_shape_operand_is_read(%a: memref<8xi32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %shape = memref.alloca() : memref<2xindex>
  // memref.reshape is a view of its first operand but reads its second.
  memref.store %c2, %shape[%c0] {expect.live} : memref<2xindex>
  memref.store %c4, %shape[%c1] : memref<2xindex>
  %m = memref.reshape %a(%shape) : (memref<8xi32>, memref<2xindex>) -> memref<?x?xi32>
  %r = memref.dim %m, %c0 : memref<?x?xi32>
  return %r : index
}

func.func @keep_arguments_may_alias(%a: memref<8xi32>, %b: memref<8xi32>, %x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  // The caller may pass one buffer twice.
  memref.store %x, %a[%c0] {expect.live} : memref<8xi32>
  %r = memref.load %b[%c0] : memref<8xi32>
  memref.store %y, %a[%c0] : memref<8xi32>
  return %r : i32
}

func.func @keep_overwrite_through_select(%a: memref<8xi32>, %b: memref<8xi32>, %c: i1, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %s = arith.select %c, %a, %b : memref<8xi32>
  // Overwritten only when the select picks this buffer.
  memref.store %x, %a[%c0] {expect.live} : memref<8xi32>
  memref.store %y, %s[%c0] : memref<8xi32>
  return
}

func.func @remove_both_select_arms_overwritten(%a: memref<8xi32>, %b: memref<8xi32>, %c: i1, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %s = arith.select %c, %a, %b : memref<8xi32>
  // Whichever buffer was picked, it is overwritten.
  memref.store %x, %s[%c0] {expect.dead} : memref<8xi32>
  memref.store %y, %a[%c0] : memref<8xi32>
  memref.store %y, %b[%c0] : memref<8xi32>
  return
}

func.func @remove_only_in_unread_global(%x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %l1 = memref.get_global @left : memref<8xi32>
  %l2 = memref.get_global @left : memref<8xi32>
  %rt = memref.get_global @right : memref<8xi32>
  // Read through a second handle to the same symbol.
  memref.store %x, %l1[%c0] {expect.live} : memref<8xi32>
  // The load is from another global.
  memref.store %x, %rt[%c0] {expect.dead} : memref<8xi32>
  %r = memref.load %l2[%c0] : memref<8xi32>
  memref.store %y, %l1[%c0] : memref<8xi32>
  memref.store %y, %rt[%c0] : memref<8xi32>
  return %r : i32
}
