// RUN: %check-dse %s

// Bytes that a fill or a wider constant has already put there.

llvm.func @remove_store_into_fill(%p: !llvm.ptr) -> i32 {
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  %c16 = llvm.mlir.constant(16 : i64) : i64
  %c0x01010101_i32 = llvm.mlir.constant(0x01010101 : i32) : i32
  "llvm.intr.memset"(%p, %c1_i8, %c16) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  %q = llvm.getelementptr inbounds %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %r = llvm.load %q : !llvm.ptr -> i32
  llvm.store %c0x01010101_i32, %q {expect.dead} : i32, !llvm.ptr
  llvm.return %r : i32
}

llvm.func @keep_other_bytes(%p: !llvm.ptr) -> i32 {
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  %c16 = llvm.mlir.constant(16 : i64) : i64
  %c1_i32 = llvm.mlir.constant(1 : i32) : i32
  "llvm.intr.memset"(%p, %c1_i8, %c16) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  %q = llvm.getelementptr inbounds %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %r = llvm.load %q : !llvm.ptr -> i32
  llvm.store %c1_i32, %q {expect.live} : i32, !llvm.ptr
  llvm.return %r : i32
}

llvm.func @keep_other_uniform_byte(%p: !llvm.ptr) -> i32 {
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  %c16 = llvm.mlir.constant(16 : i64) : i64
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  "llvm.intr.memset"(%p, %c1_i8, %c16) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  %q = llvm.getelementptr inbounds %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %r = llvm.load %q : !llvm.ptr -> i32
  llvm.store %c0_i32, %q {expect.live} : i32, !llvm.ptr
  llvm.return %r : i32
}

llvm.func @keep_store_past_end_of_fill(%p: !llvm.ptr) -> i32 {
  %c0_i8 = llvm.mlir.constant(0 : i8) : i8
  %c6 = llvm.mlir.constant(6 : i64) : i64
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  "llvm.intr.memset"(%p, %c0_i8, %c6) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  %q = llvm.getelementptr inbounds %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %r = llvm.load %q : !llvm.ptr -> i32
  llvm.store %c0_i32, %q {expect.live} : i32, !llvm.ptr
  llvm.return %r : i32
}

llvm.func @keep_store_after_fill_of_unknown_length(%p: !llvm.ptr, %n: i64) -> i32 {
  %c0_i8 = llvm.mlir.constant(0 : i8) : i8
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  "llvm.intr.memset"(%p, %c0_i8, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.store %c0_i32, %p {expect.live} : i32, !llvm.ptr
  llvm.return %r : i32
}

llvm.func @keep_store_after_fill_of_other_pointer(%p: !llvm.ptr, %q: !llvm.ptr) -> i32 {
  %c0_i8 = llvm.mlir.constant(0 : i8) : i8
  %c16 = llvm.mlir.constant(16 : i64) : i64
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %c1_i32 = llvm.mlir.constant(1 : i32) : i32
  "llvm.intr.memset"(%q, %c0_i8, %c16) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.store %c0_i32, %p {expect.live} : i32, !llvm.ptr
  %far = llvm.getelementptr inbounds %p[32] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %c1_i32, %far : i32, !llvm.ptr
  llvm.return %r : i32
}

llvm.func @remove_past_zeros_through_other_pointer(%p: !llvm.ptr, %q: !llvm.ptr, %n: i64) -> i32 {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %c0_i8 = llvm.mlir.constant(0 : i8) : i8
  llvm.store %c0_i32, %p : i32, !llvm.ptr
  "llvm.intr.memset"(%q, %c0_i8, %n) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.store %c0_i32, %p {expect.dead} : i32, !llvm.ptr
  llvm.return %r : i32
}

llvm.func @remove_fill_within_fill(%p: !llvm.ptr) -> i64 {
  %c0_i8 = llvm.mlir.constant(0 : i8) : i8
  %c16 = llvm.mlir.constant(16 : i64) : i64
  %c8 = llvm.mlir.constant(8 : i64) : i64
  "llvm.intr.memset"(%p, %c0_i8, %c16) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  %r = llvm.load %p : !llvm.ptr -> i64
  "llvm.intr.memset"(%p, %c0_i8, %c8) <{isVolatile = false}> {expect.dead} : (!llvm.ptr, i8, i64) -> ()
  llvm.return %r : i64
}

llvm.func @keep_negative_zero(%p: !llvm.ptr) -> i32 {
  %c0_i8 = llvm.mlir.constant(0 : i8) : i8
  %c16 = llvm.mlir.constant(16 : i64) : i64
  %minus = llvm.mlir.constant(-0.0 : f32) : f32
  "llvm.intr.memset"(%p, %c0_i8, %c16) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.store %minus, %p {expect.live} : f32, !llvm.ptr
  llvm.return %r : i32
}

// The spare bits of an i20 are unspecified.
llvm.func @keep_after_store_with_spare_bits(%p: !llvm.ptr) -> i20 {
  %c0_i20 = llvm.mlir.constant(0 : i20) : i20
  %c0_i24 = llvm.mlir.constant(0 : i24) : i24
  llvm.store %c0_i20, %p : i20, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i20
  llvm.store %c0_i24, %p {expect.live} : i24, !llvm.ptr
  llvm.return %r : i20
}

func.func @remove_element_of_fill(%m: memref<8xf32>, %v: f32) -> f32 {
  %c3 = arith.constant 3 : index
  linalg.fill {expect.live} ins(%v : f32) outs(%m : memref<8xf32>)
  %r = memref.load %m[%c3] : memref<8xf32>
  memref.store %v, %m[%c3] {expect.dead} : memref<8xf32>
  return %r : f32
}

func.func @keep_element_outside_fill(%m: memref<8xf32>, %v: f32) -> f32 {
  %c3 = arith.constant 3 : index
  %even = memref.subview %m[0] [4] [2] : memref<8xf32> to memref<4xf32, strided<[2]>>
  linalg.fill ins(%v : f32) outs(%even : memref<4xf32, strided<[2]>>)
  %r = memref.load %m[%c3] : memref<8xf32>
  memref.store %v, %m[%c3] {expect.live} : memref<8xf32>
  return %r : f32
}

func.func @keep_element_astride_fill(%bytes: memref<16xi8>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %all = memref.view %bytes[%c0][] : memref<16xi8> to memref<4xi32>
  %one = memref.view %bytes[%c2][] : memref<16xi8> to memref<1xi32>
  linalg.fill ins(%v : i32) outs(%all : memref<4xi32>)
  %r = memref.load %one[%c0] : memref<1xi32>
  memref.store %v, %one[%c0] {expect.live} : memref<1xi32>
  return %r : i32
}

func.func @remove_any_element_of_zeroed_view(%m: memref<8xi32>, %i: index) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  linalg.fill {expect.live} ins(%c0_i32 : i32) outs(%m : memref<8xi32>)
  %r = memref.load %m[%i] : memref<8xi32>
  memref.store %c0_i32, %m[%i] {expect.dead} : memref<8xi32>
  return %r : i32
}

func.func @keep_any_element_of_half_zeroed_view(%m: memref<8xi32>, %i: index) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %low = memref.subview %m[0] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1]>>
  linalg.fill ins(%c0_i32 : i32) outs(%low : memref<4xi32, strided<[1]>>)
  %r = memref.load %m[%i] : memref<8xi32>
  memref.store %c0_i32, %m[%i] {expect.live} : memref<8xi32>
  return %r : i32
}

func.func @keep_after_fill_at_variable_offset(%m: memref<8xi32>, %i: index) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %part = memref.subview %m[%i] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1], offset: ?>>
  linalg.fill ins(%c0_i32 : i32) outs(%part : memref<4xi32, strided<[1], offset: ?>>)
  %r = memref.load %m[%c0] : memref<8xi32>
  memref.store %c0_i32, %m[%c0] {expect.live} : memref<8xi32>
  return %r : i32
}

func.func @remove_any_element_of_zeroed_buffer(%n: index, %i: index, %out: memref<i32>) -> memref<?xi32> {
  %c0_i32 = arith.constant 0 : i32
  %m = memref.alloc(%n) : memref<?xi32>
  linalg.fill {expect.live} ins(%c0_i32 : i32) outs(%m : memref<?xi32>)
  %r = memref.load %m[%i] : memref<?xi32>
  memref.store %r, %out[] : memref<i32>
  memref.store %c0_i32, %m[%i] {expect.dead} : memref<?xi32>
  return %m : memref<?xi32>
}

func.func @keep_any_element_of_partly_zeroed_buffer(%n: index, %k: index, %i: index) -> memref<?xi32> {
  %c0_i32 = arith.constant 0 : i32
  %m = memref.alloc(%n) : memref<?xi32>
  %part = memref.subview %m[0] [%k] [1] : memref<?xi32> to memref<?xi32, strided<[1]>>
  linalg.fill ins(%c0_i32 : i32) outs(%part : memref<?xi32, strided<[1]>>)
  memref.store %c0_i32, %m[%i] {expect.live} : memref<?xi32>
  return %m : memref<?xi32>
}

llvm.func @keep_low_byte_without_byte_order(%p: !llvm.ptr) -> i16 {
  %c0x0102_i16 = llvm.mlir.constant(0x0102 : i16) : i16
  %c2_i8 = llvm.mlir.constant(2 : i8) : i8
  llvm.store %c0x0102_i16, %p : i16, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i16
  llvm.store %c2_i8, %p {expect.live} : i8, !llvm.ptr
  llvm.return %r : i16
}

llvm.func @keep_high_byte_without_byte_order(%p: !llvm.ptr) -> i16 {
  %c0x0102_i16 = llvm.mlir.constant(0x0102 : i16) : i16
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  llvm.store %c0x0102_i16, %p : i16, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i16
  llvm.store %c1_i8, %p {expect.live} : i8, !llvm.ptr
  llvm.return %r : i16
}

module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {
llvm.func @remove_little_endian_byte(%p: !llvm.ptr) -> i16 {
  %c0x0102_i16 = llvm.mlir.constant(0x0102 : i16) : i16
  %c2_i8 = llvm.mlir.constant(2 : i8) : i8
  llvm.store %c0x0102_i16, %p {expect.live} : i16, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i16
  llvm.store %c2_i8, %p {expect.dead} : i8, !llvm.ptr
  llvm.return %r : i16
}

llvm.func @keep_little_endian_byte(%p: !llvm.ptr) -> i16 {
  %c0x0102_i16 = llvm.mlir.constant(0x0102 : i16) : i16
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  llvm.store %c0x0102_i16, %p : i16, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i16
  llvm.store %c1_i8, %p {expect.live} : i8, !llvm.ptr
  llvm.return %r : i16
}

}

module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
llvm.func @remove_big_endian_byte(%p: !llvm.ptr) -> i16 {
  %c0x0102_i16 = llvm.mlir.constant(0x0102 : i16) : i16
  %c1_i8 = llvm.mlir.constant(1 : i8) : i8
  llvm.store %c0x0102_i16, %p {expect.live} : i16, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i16
  llvm.store %c1_i8, %p {expect.dead} : i8, !llvm.ptr
  llvm.return %r : i16
}

llvm.func @keep_big_endian_byte(%p: !llvm.ptr) -> i16 {
  %c0x0102_i16 = llvm.mlir.constant(0x0102 : i16) : i16
  %c2_i8 = llvm.mlir.constant(2 : i8) : i8
  llvm.store %c0x0102_i16, %p : i16, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i16
  llvm.store %c2_i8, %p {expect.live} : i8, !llvm.ptr
  llvm.return %r : i16
}

}

// The length is defined after the loop, but the base changes in it.
llvm.func @keep_when_base_is_older_than_length(%p: !llvm.ptr {llvm.noalias}, %n: i64) {
  %zero = llvm.mlir.constant(0 : i8) : i8
  %one = llvm.mlir.constant(1 : i8) : i8
  %c7 = llvm.mlir.constant(7 : i64) : i64
  %c63 = llvm.mlir.constant(63 : i64) : i64
  %c128 = llvm.mlir.constant(128 : i64) : i64
  "llvm.intr.memset"(%p, %zero, %c128) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.br ^loop
^loop:
  %any = llvm.call @next() : () -> i64
  %i = llvm.and %any, %c63 : i64
  %q = llvm.getelementptr inbounds %p[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %far = llvm.getelementptr inbounds %q[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %one, %far : i8, !llvm.ptr
  %more = llvm.icmp "ne" %any, %n : i64
  llvm.cond_br %more, ^loop, ^exit
^exit:
  %length = llvm.and %n, %c7 : i64
  "llvm.intr.memset"(%q, %zero, %length) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  llvm.return
}

llvm.func @next() -> i64

llvm.func @remove_variable_byte_of_fill(%p: !llvm.ptr, %byte: i8) -> i8 {
  %c16 = llvm.mlir.constant(16 : i64) : i64
  "llvm.intr.memset"(%p, %byte, %c16) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  %q = llvm.getelementptr inbounds %p[5] : (!llvm.ptr) -> !llvm.ptr, i8
  %r = llvm.load %q : !llvm.ptr -> i8
  llvm.store %byte, %q {expect.dead} : i8, !llvm.ptr
  llvm.return %r : i8
}

llvm.func @keep_other_variable_byte(%p: !llvm.ptr, %byte: i8, %other: i8) -> i8 {
  %c16 = llvm.mlir.constant(16 : i64) : i64
  "llvm.intr.memset"(%p, %byte, %c16) <{isVolatile = false}> {expect.live} : (!llvm.ptr, i8, i64) -> ()
  %q = llvm.getelementptr inbounds %p[5] : (!llvm.ptr) -> !llvm.ptr, i8
  %r = llvm.load %q : !llvm.ptr -> i8
  llvm.store %other, %q {expect.live} : i8, !llvm.ptr
  llvm.return %r : i8
}
