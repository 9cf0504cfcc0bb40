// RUN: dse-opt %s --memssa-opt --remarks-filter-missed=memssa 2> %t \
// RUN:   | FileCheck %s --implicit-check-not=scf.for
// RUN: FileCheck %s --check-prefix=REMARK < %t

// REMARK: StripConflict{{.*}}arguments_may_alias
// CHECK-LABEL: func @arguments_may_alias(
func.func @arguments_may_alias(%a: memref<1024x512xf32>, %r: memref<1024x512xf32>) -> memref<1024x512xf32> {
  %t = memref.alloc() : memref<1024x512xf32>
  linalg.mul ins(%a, %a : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%t : memref<1024x512xf32>)
  linalg.add ins(%t, %t : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%r : memref<1024x512xf32>)
  return %r : memref<1024x512xf32>
}

// REMARK: StripConflict{{.*}}overwrites_next_strip
// CHECK-LABEL: func @overwrites_next_strip(
func.func @overwrites_next_strip(%a: memref<1025x512xf32>) -> memref<1025x512xf32> {
  %t = memref.alloc() : memref<1024x512xf32>
  %a0 = memref.subview %a[0, 0] [1024, 512] [1, 1]
      : memref<1025x512xf32> to memref<1024x512xf32, strided<[512, 1]>>
  %a1 = memref.subview %a[1, 0] [1024, 512] [1, 1]
      : memref<1025x512xf32> to memref<1024x512xf32, strided<[512, 1], offset: 512>>
  linalg.mul ins(%a0, %a0 : memref<1024x512xf32, strided<[512, 1]>>, memref<1024x512xf32, strided<[512, 1]>>)
      outs(%t : memref<1024x512xf32>)
  linalg.add ins(%t, %t : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%a1 : memref<1024x512xf32, strided<[512, 1], offset: 512>>)
  return %a : memref<1025x512xf32>
}

// REMARK: StripConflict{{.*}}overwrites_repeated_row
// CHECK-LABEL: func @overwrites_repeated_row(
func.func @overwrites_repeated_row(%a: memref<1025x512xf32>) -> memref<1025x512xf32> {
  %t = memref.alloc() : memref<1025x512xf32>
  %a1 = memref.subview %a[1, 0] [1024, 512] [1, 1]
      : memref<1025x512xf32> to memref<1024x512xf32, strided<[512, 1], offset: 512>>
  linalg.mul ins(%a, %a : memref<1025x512xf32>, memref<1025x512xf32>)
      outs(%t : memref<1025x512xf32>)
  %t0 = memref.subview %t[0, 0] [1024, 512] [1, 1]
      : memref<1025x512xf32> to memref<1024x512xf32, strided<[512, 1]>>
  %t1 = memref.subview %t[1, 0] [1024, 512] [1, 1]
      : memref<1025x512xf32> to memref<1024x512xf32, strided<[512, 1], offset: 512>>
  linalg.sub ins(%t1, %t0 : memref<1024x512xf32, strided<[512, 1], offset: 512>>, memref<1024x512xf32, strided<[512, 1]>>)
      outs(%a1 : memref<1024x512xf32, strided<[512, 1], offset: 512>>)
  return %a : memref<1025x512xf32>
}

// REMARK: StripConflict{{.*}}store_between
// CHECK-LABEL: func @store_between(
func.func @store_between(%a: memref<1024x512xf32>) -> memref<1024x512xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %t = memref.alloc() : memref<1024x512xf32>
  %r = memref.alloc() : memref<1024x512xf32>
  linalg.mul ins(%a, %a : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%t : memref<1024x512xf32>)
  memref.store %zero, %a[%c1, %c1] : memref<1024x512xf32>
  linalg.add ins(%t, %a : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%r : memref<1024x512xf32>)
  return %r : memref<1024x512xf32>
}

func.func private @unknown()

// REMARK: StripConflict{{.*}}call_between
// CHECK-LABEL: func @call_between(
func.func @call_between(%a: memref<1024x512xf32>) -> memref<1024x512xf32> {
  %t = memref.alloc() : memref<1024x512xf32>
  %r = memref.alloc() : memref<1024x512xf32>
  linalg.mul ins(%a, %a : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%t : memref<1024x512xf32>)
  call @unknown() : () -> ()
  linalg.add ins(%t, %t : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%r : memref<1024x512xf32>)
  return %r : memref<1024x512xf32>
}

// REMARK: StripConflict{{.*}}payload_reads_other_row
// CHECK-LABEL: func @payload_reads_other_row(
func.func @payload_reads_other_row(%a: memref<1024x512xf32>) -> memref<1024x512xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %t = memref.alloc() : memref<1024x512xf32>
  linalg.generic {iterator_types = ["parallel", "parallel"], indexing_maps = [
      affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>]}
      ins(%a : memref<1024x512xf32>) outs(%t : memref<1024x512xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    %v = memref.load %a[%c0, %c0] : memref<1024x512xf32>
    %y = arith.addf %x0, %v : f32
    linalg.yield %y : f32
  }
  linalg.mul ins(%t, %t : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%a : memref<1024x512xf32>)
  return %a : memref<1024x512xf32>
}

// REMARK: StripConflict{{.*}}needs_all_sums
// CHECK-LABEL: func @needs_all_sums(
func.func @needs_all_sums(%a: memref<1024x512xf32>) -> memref<1024x512xf32> {
  %zero = arith.constant 0.0 : f32
  %t = memref.alloc() : memref<1024x512xf32>
  %s = memref.alloc() : memref<512xf32>
  %r = memref.alloc() : memref<1024x512xf32>
  linalg.mul ins(%a, %a : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%t : memref<1024x512xf32>)
  linalg.fill ins(%zero : f32) outs(%s : memref<512xf32>)
  linalg.reduce { arith.addf } ins(%t : memref<1024x512xf32>)
      outs(%s : memref<512xf32>) dimensions = [0]
  linalg.generic {iterator_types = ["parallel", "parallel"], indexing_maps = [
      affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>]}
      ins(%t, %s : memref<1024x512xf32>, memref<512xf32>) outs(%r : memref<1024x512xf32>) {
  ^bb0(%x0: f32, %x1: f32, %x2: f32):
    %y = arith.divf %x0, %x1 : f32
    linalg.yield %y : f32
  }
  return %r : memref<1024x512xf32>
}

// REMARK: NoCommonStrips{{.*}}outputs_of_other_heights
// CHECK-LABEL: func @outputs_of_other_heights(
func.func @outputs_of_other_heights(%a: memref<1025x512xf32>) -> memref<1025x1024xf32> {
  %t = memref.alloc() : memref<1025x512xf32>
  %r = memref.alloc() : memref<1025x1024xf32>
  %left = memref.subview %r[0, 0] [1025, 512] [1, 1]
      : memref<1025x1024xf32> to memref<1025x512xf32, strided<[1024, 1]>>
  %right = memref.subview %r[0, 512] [1024, 512] [1, 1]
      : memref<1025x1024xf32> to memref<1024x512xf32, strided<[1024, 1], offset: 512>>
  linalg.mul ins(%a, %a : memref<1025x512xf32>, memref<1025x512xf32>)
      outs(%t : memref<1025x512xf32>)
  linalg.add ins(%t, %t : memref<1025x512xf32>, memref<1025x512xf32>)
      outs(%left : memref<1025x512xf32, strided<[1024, 1]>>)
  %t0 = memref.subview %t[0, 0] [1024, 512] [1, 1]
      : memref<1025x512xf32> to memref<1024x512xf32, strided<[512, 1]>>
  %t1 = memref.subview %t[1, 0] [1024, 512] [1, 1]
      : memref<1025x512xf32> to memref<1024x512xf32, strided<[512, 1], offset: 512>>
  linalg.sub ins(%t1, %t0 : memref<1024x512xf32, strided<[512, 1], offset: 512>>, memref<1024x512xf32, strided<[512, 1]>>)
      outs(%right : memref<1024x512xf32, strided<[1024, 1], offset: 512>>)
  return %r : memref<1025x1024xf32>
}

// CHECK-LABEL: func @read_later(
func.func @read_later(%a: memref<1024x512xf32>) -> memref<1024x512xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %t = memref.alloc() : memref<1024x512xf32>
  %r = memref.alloc() : memref<1024x512xf32>
  linalg.mul ins(%a, %a : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%t : memref<1024x512xf32>)
  linalg.add ins(%t, %a : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%r : memref<1024x512xf32>)
  %v = memref.load %t[%c4, %c4] : memref<1024x512xf32>
  memref.store %v, %r[%c0, %c0] : memref<1024x512xf32>
  return %r : memref<1024x512xf32>
}

// CHECK-LABEL: func @read_by_columns(
func.func @read_by_columns(%a: memref<1024x1024xf32>) -> memref<1024x1024xf32> {
  %t = memref.alloc() : memref<1024x1024xf32>
  %r = memref.alloc() : memref<1024x1024xf32>
  linalg.mul ins(%a, %a : memref<1024x1024xf32>, memref<1024x1024xf32>)
      outs(%t : memref<1024x1024xf32>)
  linalg.generic {iterator_types = ["parallel", "parallel"], indexing_maps = [
      affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>]}
      ins(%t : memref<1024x1024xf32>) outs(%r : memref<1024x1024xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    %y = arith.negf %x0 : f32
    linalg.yield %y : f32
  }
  return %r : memref<1024x1024xf32>
}

// CHECK-LABEL: func @read_backwards(
func.func @read_backwards(%a: memref<1024x512xf32>) -> memref<1024x512xf32> {
  %t = memref.alloc() : memref<1024x512xf32>
  %r = memref.alloc() : memref<1024x512xf32>
  linalg.mul ins(%a, %a : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%t : memref<1024x512xf32>)
  linalg.generic {iterator_types = ["parallel", "parallel"], indexing_maps = [
      affine_map<(i, j) -> (i, 511 - j)>, affine_map<(i, j) -> (i, j)>]}
      ins(%t : memref<1024x512xf32>) outs(%r : memref<1024x512xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    %y = arith.negf %x0 : f32
    linalg.yield %y : f32
  }
  return %r : memref<1024x512xf32>
}

// CHECK-LABEL: func @recurrence(
func.func @recurrence(%a: memref<1024x512xf32>) -> memref<1024x512xf32> {
  %t = memref.alloc() : memref<1024x512xf32>
  %r = memref.alloc() : memref<1024x512xf32>
  linalg.mul ins(%a, %a : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%t : memref<1024x512xf32>)
  %t0 = memref.subview %t[0, 0] [1023, 512] [1, 1]
      : memref<1024x512xf32> to memref<1023x512xf32, strided<[512, 1]>>
  %t1 = memref.subview %t[1, 0] [1023, 512] [1, 1]
      : memref<1024x512xf32> to memref<1023x512xf32, strided<[512, 1], offset: 512>>
  linalg.add ins(%t0, %t1 : memref<1023x512xf32, strided<[512, 1]>>, memref<1023x512xf32, strided<[512, 1], offset: 512>>)
      outs(%t1 : memref<1023x512xf32, strided<[512, 1], offset: 512>>)
  linalg.mul ins(%t, %a : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%r : memref<1024x512xf32>)
  return %r : memref<1024x512xf32>
}

// CHECK-LABEL: func @kept_between_trips(
func.func @kept_between_trips(%a: memref<1024x512xf32>) -> memref<1024x512xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %t = memref.alloc() : memref<1024x512xf32>
  %r = memref.alloc() : memref<1024x512xf32>
  affine.for %k = 0 to 4 {
    linalg.add ins(%t, %a : memref<1024x512xf32>, memref<1024x512xf32>)
        outs(%t : memref<1024x512xf32>)
    linalg.add ins(%t, %r : memref<1024x512xf32>, memref<1024x512xf32>)
        outs(%r : memref<1024x512xf32>)
  }
  return %r : memref<1024x512xf32>
}

// CHECK-LABEL: func @only_copied(
func.func @only_copied(%a: memref<1025x512xf32>) -> memref<1025x512xf32> {
  %t = memref.alloc() : memref<1024x512xf32>
  %r = memref.alloc() : memref<1025x512xf32>
  %a1 = memref.subview %a[1, 0] [1024, 512] [1, 1]
      : memref<1025x512xf32> to memref<1024x512xf32, strided<[512, 1], offset: 512>>
  %r1 = memref.subview %r[1, 0] [1024, 512] [1, 1]
      : memref<1025x512xf32> to memref<1024x512xf32, strided<[512, 1], offset: 512>>
  linalg.mul ins(%a1, %a1 : memref<1024x512xf32, strided<[512, 1], offset: 512>>, memref<1024x512xf32, strided<[512, 1], offset: 512>>)
      outs(%t : memref<1024x512xf32>)
  linalg.copy ins(%t : memref<1024x512xf32>)
      outs(%r1 : memref<1024x512xf32, strided<[512, 1], offset: 512>>)
  linalg.copy ins(%t : memref<1024x512xf32>)
      outs(%a1 : memref<1024x512xf32, strided<[512, 1], offset: 512>>)
  return %r : memref<1025x512xf32>
}

// REMARK: FitsInCache{{.*}}fits_in_cache
// CHECK-LABEL: func @fits_in_cache(
func.func @fits_in_cache(%a: memref<256x512xf32>) -> memref<256x512xf32> {
  %t = memref.alloc() : memref<256x512xf32>
  %r = memref.alloc() : memref<256x512xf32>
  linalg.mul ins(%a, %a : memref<256x512xf32>, memref<256x512xf32>)
      outs(%t : memref<256x512xf32>)
  linalg.add ins(%t, %a : memref<256x512xf32>, memref<256x512xf32>)
      outs(%r : memref<256x512xf32>)
  return %r : memref<256x512xf32>
}

// REMARK: LostReuse{{.*}}large_matmul_operand
// CHECK-LABEL: func @large_matmul_operand(
func.func @large_matmul_operand(%a: memref<1024x512xf32>, %w: memref<512x512xf32>) -> memref<1024x512xf32> {
  %zero = arith.constant 0.0 : f32
  %t = memref.alloc() : memref<1024x512xf32>
  %r = memref.alloc() : memref<1024x512xf32>
  linalg.mul ins(%a, %a : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%t : memref<1024x512xf32>)
  linalg.fill ins(%zero : f32) outs(%r : memref<1024x512xf32>)
  linalg.matmul ins(%t, %w : memref<1024x512xf32>, memref<512x512xf32>)
      outs(%r : memref<1024x512xf32>)
  return %r : memref<1024x512xf32>
}

// REMARK: HigherPeak{{.*}}larger_neighbours
// CHECK-LABEL: func @larger_neighbours(
func.func @larger_neighbours(%a: memref<1024x512x4xf32>) -> memref<1024x512x5xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %b = memref.alloc() : memref<1024x512x4xf32>
  %t = memref.alloc() : memref<1024x512xf32>
  linalg.mul ins(%a, %a : memref<1024x512x4xf32>, memref<1024x512x4xf32>)
      outs(%b : memref<1024x512x4xf32>)
  memref.store %zero, %b[%c0, %c0, %c0] : memref<1024x512x4xf32>
  linalg.fill ins(%zero : f32) outs(%t : memref<1024x512xf32>)
  linalg.reduce { arith.addf } ins(%b : memref<1024x512x4xf32>)
      outs(%t : memref<1024x512xf32>) dimensions = [2]
  memref.dealloc %b : memref<1024x512x4xf32>
  %r = memref.alloc() : memref<1024x512x5xf32>
  linalg.broadcast ins(%t : memref<1024x512xf32>)
      outs(%r : memref<1024x512x5xf32>) dimensions = [2]
  return %r : memref<1024x512x5xf32>
}

// REMARK: FewStrips{{.*}}distant_rows
// CHECK-LABEL: func @distant_rows(
func.func @distant_rows(%a: memref<1024x512xf32>) -> memref<512x512xf32> {
  %t = memref.alloc() : memref<1024x512xf32>
  %r = memref.alloc() : memref<512x512xf32>
  linalg.mul ins(%a, %a : memref<1024x512xf32>, memref<1024x512xf32>)
      outs(%t : memref<1024x512xf32>)
  %t0 = memref.subview %t[0, 0] [512, 512] [1, 1]
      : memref<1024x512xf32> to memref<512x512xf32, strided<[512, 1]>>
  %t1 = memref.subview %t[512, 0] [512, 512] [1, 1]
      : memref<1024x512xf32> to memref<512x512xf32, strided<[512, 1], offset: 262144>>
  linalg.add ins(%t0, %t1 : memref<512x512xf32, strided<[512, 1]>>, memref<512x512xf32, strided<[512, 1], offset: 262144>>)
      outs(%r : memref<512x512xf32>)
  return %r : memref<512x512xf32>
}
