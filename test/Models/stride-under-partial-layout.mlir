// `DataLayout` aligns an integer wider than every entry like the widest entry,
// where LLVM still has its defaults. Given only `i8`, an `i24` takes 4 bytes and
// not 3, so element 1 covers byte 6. @main returns 3 on a little-endian target.

// RUN: dse-opt %s --memssa-opt | FileCheck %s

// CHECK: memref.store
// CHECK: memfx.load

module attributes {dlti.dl_spec = #dlti.dl_spec<i8 = dense<8> : vector<2xi64>>} {
func.func @main() -> i32 {
  %p = memfx.alloca zeroed 16
  %m = memfx.to_memref %p : memref<4xi24>
  %c1 = arith.constant 1 : index
  %v = arith.constant 0x030201 : i24
  %q = memfx.offset %p, 6
  %n = arith.constant 9 : i8
  memfx.store %n, %q : i8
  memref.store %v, %m[%c1] : memref<4xi24>
  %b = memfx.load %q : i8
  %r = arith.extui %b : i8 to i32
  return %r : i32
}}
