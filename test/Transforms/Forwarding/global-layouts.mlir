// RUN: dse-opt %s --split-input-file --memssa-forward | FileCheck %s

// Without a known stride, an offset is no index into the initial value.
// CHECK-LABEL: @keep_nominal_size
// CHECK: affine.load
// CHECK-LABEL: @keep_strided_global
// CHECK: affine.load
module attributes {dlti.dl_spec = #dlti.dl_spec<i64 = dense<64> : vector<2xi64>, "dlti.endianness" = "little">} {
memref.global constant @g : memref<16xi8> = dense<[1,2,3,4,5,6,7,8,0,0,0,0,0,0,0,0]>
func.func @keep_nominal_size() -> i8 {
  %g = memref.get_global @g : memref<16xi8>
  %r = affine.load %g[1] : memref<16xi8>
  return %r : i8
}
}
// -----
memref.global constant @g : memref<2x2xi32, strided<[1,2]>> = dense<[[1,2],[3,4]]>
func.func @keep_strided_global() -> i32 {
  %g = memref.get_global @g : memref<2x2xi32, strided<[1,2]>>
  %r = affine.load %g[0,1] : memref<2x2xi32, strided<[1,2]>>
  return %r : i32
}
