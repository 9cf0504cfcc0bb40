// RUN: dse-opt %s --split-input-file --memssa-dse | FileCheck %s

// A constant byte merges into a wider constant only if the byte order is stated.

// CHECK-LABEL: @remove_little_endian
// CHECK: %[[BOTH:.*]] = arith.constant 1 : i32
// CHECK: memref.store %[[BOTH]]
// CHECK-NEXT: return
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {
  func.func @remove_little_endian(%bytes: memref<4xi8>) {
    %c0 = arith.constant 0 : index
    %wide = arith.constant 0 : i32
    %byte = arith.constant 1 : i8
    %word = memref.view %bytes[%c0][] : memref<4xi8> to memref<1xi32>
    memref.store %wide, %word[%c0] : memref<1xi32>
    memref.store %byte, %bytes[%c0] : memref<4xi8>
    return
  }
}

// -----

// CHECK-LABEL: @remove_big_endian
// CHECK: %[[BOTH:.*]] = arith.constant 16777216 : i32
// CHECK: memref.store %[[BOTH]]
// CHECK-NEXT: return
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
  func.func @remove_big_endian(%bytes: memref<4xi8>) {
    %c0 = arith.constant 0 : index
    %wide = arith.constant 0 : i32
    %byte = arith.constant 1 : i8
    %word = memref.view %bytes[%c0][] : memref<4xi8> to memref<1xi32>
    memref.store %wide, %word[%c0] : memref<1xi32>
    memref.store %byte, %bytes[%c0] : memref<4xi8>
    return
  }
}

// -----

// CHECK-LABEL: @keep_without_byte_order
// CHECK: memref.store {{.*}} : memref<1xi32>
// CHECK: memref.store {{.*}} : memref<4xi8>
module {
  func.func @keep_without_byte_order(%bytes: memref<4xi8>) {
    %c0 = arith.constant 0 : index
    %wide = arith.constant 0 : i32
    %byte = arith.constant 1 : i8
    %word = memref.view %bytes[%c0][] : memref<4xi8> to memref<1xi32>
    memref.store %wide, %word[%c0] : memref<1xi32>
    memref.store %byte, %bytes[%c0] : memref<4xi8>
    return
  }
}
