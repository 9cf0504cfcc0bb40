// RUN: dse-opt %s --memssa-opt -o %t
// RUN: FileCheck %s --implicit-check-not=memref.copy --implicit-check-not=memref.alloc < %t
// RUN: dse-opt %t --memssa-opt | diff - %t

!m = memref<4x16xf32>
!top = memref<4x16xf32, strided<[16, 1]>>
!bottom = memref<4x16xf32, strided<[16, 1], offset: 64>>
!right = memref<4x16xf32, strided<[32, 1], offset: 16>>
!wider = memref<4x16xf32, strided<[48, 1]>>
!d = memref<?x?xf32>
!ds = memref<?x?xf32, strided<[?, 1], offset: ?>>

// Only the offsets differ. A later reader takes the slice too.
// CHECK-LABEL: func private @half(
// CHECK-SAME:    memref<4x16xf32, strided<[16, 1], offset: ?>> {llvm.noalias}) {
func.func private @half(%x: !m) -> !m {
  %y = memref.alloc() {alignment = 64} : !m
  linalg.exp ins(%x : !m) outs(%y : !m)
  return %y : !m
}
// CHECK-LABEL: func @concat(
// CHECK-SAME:    -> memref<8x16xf32>
// CHECK:         memref.alloc() {{.*}}: memref<8x16xf32>
func.func @concat(%x: !m) -> memref<8x16xf32> {
  %a = call @half(%x) : (!m) -> !m
  %b = call @half(%a) : (!m) -> !m
  %r = memref.alloc() : memref<8x16xf32>
  %s = memref.subview %r[4, 0] [4, 16] [1, 1] : memref<8x16xf32> to !bottom
  memref.copy %a, %s : !m to !bottom
  %u = memref.subview %r[0, 0] [4, 16] [1, 1] : memref<8x16xf32> to !top
  memref.copy %b, %u : !m to !top
  return %r : memref<8x16xf32>
}

// The only destination has static strides, through a chain of calls.
// CHECK-LABEL: func private @inner(
// CHECK-SAME:    strided<[32, 1], offset: 16>> {llvm.noalias}) {
func.func private @inner(%x: !m) -> !m {
  %y = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%y : !m)
  return %y : !m
}
// CHECK-LABEL: func private @outer(
// CHECK-SAME:    strided<[32, 1], offset: 16>> {llvm.noalias}) {
func.func private @outer(%x: !m) -> !m {
  %y = call @inner(%x) : (!m) -> !m
  return %y : !m
}
// CHECK-LABEL: func @columns(
// CHECK-NOT:     dealloc
func.func @columns(%x: !m, %out: memref<4x32xf32> {llvm.noalias}) {
  %t = call @outer(%x) : (!m) -> !m
  %s = memref.subview %out[0, 16] [4, 16] [1, 1] : memref<4x32xf32> to !right
  memref.copy %t, %s : !m to !right
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %t : !m -> memref<f32>, index, index, index, index, index
  memref.dealloc %base : memref<f32>
  return
}

// CHECK-LABEL: func private @rows(
// CHECK-SAME:    strided<[?, 1], offset: ?>>) {
// CHECK:         memref.subview {{.*}} to memref<16xf32, strided<[1], offset: ?>>
func.func private @rows(%v: f32, %y: !m) {
  %row = memref.subview %y[1, 0] [1, 16] [1, 1] : !m to memref<16xf32, strided<[1], offset: 16>>
  linalg.fill ins(%v : f32) outs(%row : memref<16xf32, strided<[1], offset: 16>>)
  return
}
// CHECK-LABEL: func @strides_differ(
func.func @strides_differ(%v: f32, %p: !right, %q: !wider) {
  %t = memref.alloc() : !m
  call @rows(%v, %t) : (f32, !m) -> ()
  memref.copy %t, %p : !m to !right
  %u = memref.alloc() : !m
  call @rows(%v, %u) : (f32, !m) -> ()
  memref.copy %u, %q : !m to !wider
  return
}

// CHECK-LABEL: func private @sized(
// CHECK-SAME:    memref<?x?xf32, strided<[64, 1], offset: ?>> {llvm.noalias}) {
func.func private @sized(%x: !d) -> !d {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %x, %c0 : !d
  %m = memref.dim %x, %c1 : !d
  %y = memref.alloc(%n, %m) : !d
  linalg.exp ins(%x : !d) outs(%y : !d)
  return %y : !d
}
// CHECK-LABEL: func @dynamic(
func.func @dynamic(%x: !d, %i: index, %out: memref<?x64xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = call @sized(%x) : (!d) -> !d
  %n = memref.dim %t, %c0 : !d
  %m = memref.dim %t, %c1 : !d
  %s = memref.subview %out[%i, 0] [%n, %m] [1, 1] : memref<?x64xf32> to memref<?x?xf32, strided<[64, 1], offset: ?>>
  memref.copy %t, %s : !d to memref<?x?xf32, strided<[64, 1], offset: ?>>
  memref.dealloc %t : !d
  return
}

// The cast of the temporary would be false of the destination.
// CHECK-LABEL: func private @any_size(
// CHECK-SAME:    memref<?x?xf32, strided<[32, 1], offset: 16>>) {
func.func private @any_size(%x: !d, %y: !d) {
  linalg.exp ins(%x : !d) outs(%y : !d)
  return
}
// CHECK-LABEL: func @cast_argument(
func.func @cast_argument(%x: !d, %out: !right {llvm.noalias}) {
  %t = memref.alloc() : !m
  %c = memref.cast %t : !m to !d
  call @any_size(%x, %c) : (!d, !d) -> ()
  memref.copy %t, %out : !m to !right
  return
}

// Only the results that are copied go, from each return.
// CHECK-LABEL: func private @several(
// CHECK-SAME:    -> (memref<4x16xf32>, f32)
func.func private @several(%c: i1, %v: f32, %w: f32, %b: !m) -> (!m, !m, f32, !m) {
  %a = memref.alloc() : !m
  %flat = memref.alloc() : memref<64xf32>
  %d = memref.expand_shape %flat [[0, 1]] output_shape [4, 16] : memref<64xf32> into !m
  linalg.fill ins(%v : f32) outs(%b : !m)
  linalg.fill ins(%w : f32) outs(%flat : memref<64xf32>)
  cf.cond_br %c, ^left, ^right
^left:
  linalg.fill ins(%v : f32) outs(%a : !m)
  return %a, %b, %v, %d : !m, !m, f32, !m
^right:
  linalg.fill ins(%w : f32) outs(%a : !m)
  return %a, %b, %w, %d : !m, !m, f32, !m
}
// CHECK-LABEL: func @several_results(
func.func @several_results(%c: i1, %v: f32, %w: f32, %b: !m, %p: !m {llvm.noalias}, %q: !m {llvm.noalias}) -> (!m, f32) {
  %r:4 = call @several(%c, %v, %w, %b) : (i1, f32, f32, !m) -> (!m, !m, f32, !m)
  memref.copy %r#0, %p : !m to !m
  memref.copy %r#3, %q : !m to !m
  return %r#1, %r#2 : !m, f32
}
