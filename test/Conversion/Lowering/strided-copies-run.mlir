// The loops give what memrefCopy does, also once LLVM has optimised them.
// RUN: cat %s | %{lower-and-run} | FileCheck %s
// RUN: dse-opt %s --memssa-prepare-lowering -o %t
// RUN: not grep memref.copy %t
// RUN: cat %t | %{lower-and-run} -O3 | FileCheck %s

!any = memref<?xi32, strided<[?], offset: ?>>
memref.global "private" @a : memref<8xi32> = dense<[0, 1, 2, 3, 4, 5, 6, 7]>
memref.global "private" @b : memref<8xi32> = dense<0>

func.func @copy(%from: !any, %to: !any) {
  memref.copy %from, %to : !any to !any
  return
}

func.func @view(%m: memref<8xi32>, %offset: index, %size: index, %stride: index) -> !any {
  %v = memref.reinterpret_cast %m to offset: [%offset], sizes: [%size], strides: [%stride] : memref<8xi32> to !any
  return %v : !any
}

func.func @show(%m: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %v = vector.load %m[%c0] : memref<8xi32>, vector<8xi32>
  vector.print %v : vector<8xi32>
  return
}

func.func @main() {
  %back = arith.constant -1 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %a = memref.get_global @a : memref<8xi32>
  %b = memref.get_global @b : memref<8xi32>

  // CHECK: ( 7, 6, 5, 4, 3, 2, 1, 0 )
  %reversed = call @view(%a, %c7, %c8, %back) : (memref<8xi32>, index, index, index) -> !any
  %whole = call @view(%b, %c0, %c8, %c1) : (memref<8xi32>, index, index, index) -> !any
  call @copy(%reversed, %whole) : (!any, !any) -> ()
  call @show(%b) : (memref<8xi32>) -> ()

  // CHECK: ( 0, 0, 0, 0, 4, 4, 4, 4 )
  %left = memref.reinterpret_cast %a to offset: [0], sizes: [2, 3], strides: [4, 1]
      : memref<8xi32> to memref<2x3xi32, strided<[4, 1]>>
  %right = memref.reinterpret_cast %a to offset: [1], sizes: [2, 3], strides: [4, 1]
      : memref<8xi32> to memref<2x3xi32, strided<[4, 1], offset: 1>>
  memref.copy %left, %right : memref<2x3xi32, strided<[4, 1]>> to memref<2x3xi32, strided<[4, 1], offset: 1>>
  call @show(%a) : (memref<8xi32>) -> ()
  return
}
