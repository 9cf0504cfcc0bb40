// RUN: dse-opt %s --memssa-prepare-lowering --mlir-print-debuginfo -o %t
// RUN: dse-opt %t | FileCheck %s --implicit-check-not=llvm.bareptr --implicit-check-not=distinct_objects
// RUN: dse-opt %t --memssa-prepare-lowering --mlir-print-debuginfo | diff - %t

!row = memref<?xf32, strided<[1], offset: ?>>

// CHECK-LABEL: func.func @scale(
// CHECK: call @scale.noalias(
// CHECK: func.func private @scale.noalias(
// CHECK-SAME: %arg{{.}}: memref<f32> {llvm.noalias}, %arg{{.}}: index, %arg{{.}}: index,
// CHECK-SAME: %arg{{.}}: memref<f32> {llvm.noalias}, %arg{{.}}: index) -> f32
// CHECK-SAME: attributes {llvm.bareptr, llvm.linkage = #llvm.linkage<internal>}
func.func @scale(%a: !row {llvm.noalias}, %b: memref<8xf32> {memfx.noalias}, %i: index) -> f32
    attributes {llvm.emit_c_interface} {
  %v = memref.load %a[%i] : !row
  memref.store %v, %b[%i] : memref<8xf32>
  return %v : f32
}

// Other memrefs keep their whole descriptors.
// CHECK-LABEL: func.func @through_memory(
// CHECK: call @through_memory.noalias(
// CHECK: func.func private @through_memory.noalias(
// CHECK-SAME: memref<f32> {llvm.noalias}, %arg{{.}}: memref<memref<?xf32, {{.*}}>>, %arg{{.}}: index, %arg{{.}}: memref<memref<?xf32, {{.*}}>>)
// CHECK-SAME: llvm.bareptr
func.func @through_memory(%a: memref<8xf32> {llvm.noalias}, %b: !row {llvm.noalias}, %i: index) -> !row {
  %v = memref.load %a[%i] : memref<8xf32>
  memref.store %v, %b[%i] : !row
  return %b : !row
}

// CHECK-LABEL: @keep_freed
func.func @keep_freed(%a: memref<f32> {llvm.noalias}, %v: f32) {
  memref.store %v, %a[] : memref<f32>
  memref.dealloc %a : memref<f32>
  return
}

func.func private @free_if(%a: memref<f32>, %c: i1) {
  scf.if %c {
    memref.dealloc %a : memref<f32>
  }
  return
}

// CHECK-LABEL: @keep_perhaps_freed_by_callee
func.func @keep_perhaps_freed_by_callee(%a: memref<f32> {llvm.noalias}, %b: memref<f32>, %v: f32, %c: i1) {
  memref.store %v, %a[] : memref<f32>
  %either = arith.select %c, %a, %b : memref<f32>
  call @free_if(%either, %c) : (memref<f32>, i1) -> ()
  return
}

func.func private @unknown(memref<f32>)

// CHECK-LABEL: @keep_captured
func.func @keep_captured(%a: memref<f32> {llvm.noalias}, %v: f32) {
  memref.store %v, %a[] : memref<f32>
  call @unknown(%a) : (memref<f32>) -> ()
  return
}

// CHECK-LABEL: @keep_read_only
func.func @keep_read_only(%a: memref<f32> {llvm.noalias}) -> f32 {
  %v = memref.load %a[] : memref<f32>
  return %v : f32
}

// CHECK-LABEL: @keep_target_features
func.func @keep_target_features(%a: memref<f32> {llvm.noalias}, %v: f32)
    attributes {target_features = #llvm.target_features<["+avx2"]>} {
  memref.store %v, %a[] : memref<f32>
  return
}

// CHECK-LABEL: @keep_unranked
func.func @keep_unranked(%a: memref<f32> {llvm.noalias}, %b: memref<*xf32>, %v: f32) -> memref<*xf32> {
  memref.store %v, %a[] : memref<f32>
  return %b : memref<*xf32>
}

#file = #llvm.di_file<"a" in "">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = true, emissionKind = Full>
#subprogram = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, name = "f", file = #file, subprogramFlags = Definition>

// CHECK-LABEL: @keep_debug_scope
func.func @keep_debug_scope(%a: memref<f32> {llvm.noalias}, %v: f32) {
  memref.store %v, %a[] : memref<f32>
  return
} loc(fused<#subprogram>["a":1:1])
