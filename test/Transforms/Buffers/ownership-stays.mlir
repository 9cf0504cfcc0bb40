// RUN: dse-opt %s --memssa-buffer-reuse | FileCheck %s

// The two buffers stay apart if their addresses decide more than which of them
// is freed.

!vec = memref<64xf32>

// CHECK-LABEL: @stored(
// CHECK:       scf.if {{.*}} -> (memref
func.func @stored(%in: !vec, %out: !vec, %c: i1, %log: memref<i1>) {
  %a = memref.alloc() : !vec
  linalg.exp ins(%in : !vec) outs(%a : !vec)
  %r = scf.if %c -> !vec {
    %b = memref.alloc() : !vec
    linalg.mul ins(%a, %a : !vec, !vec) outs(%b : !vec)
    scf.yield %b : !vec
  } else {
    scf.yield %a : !vec
  }
  memref.copy %r, %out : !vec to !vec
  %p = memref.extract_aligned_pointer_as_index %a : !vec -> index
  %q = memref.extract_aligned_pointer_as_index %r : !vec -> index
  %differ = arith.cmpi ne, %p, %q : index
  scf.if %differ {
    memref.dealloc %r : !vec
  }
  memref.store %differ, %log[] : memref<i1>
  memref.dealloc %a : !vec
  return
}

// CHECK-LABEL: @frees_another(
// CHECK:       scf.if {{.*}} -> (memref
func.func @frees_another(%in: !vec, %out: !vec, %c: i1, %log: memref<i1>) {
  %a = memref.alloc() : !vec
  linalg.exp ins(%in : !vec) outs(%a : !vec)
  %r = scf.if %c -> !vec {
    %b = memref.alloc() : !vec
    linalg.mul ins(%a, %a : !vec, !vec) outs(%b : !vec)
    scf.yield %b : !vec
  } else {
    scf.yield %a : !vec
  }
  memref.copy %r, %out : !vec to !vec
  %p = memref.extract_aligned_pointer_as_index %a : !vec -> index
  %q = memref.extract_aligned_pointer_as_index %r : !vec -> index
  %differ = arith.cmpi ne, %p, %q : index
  scf.if %differ {
    memref.dealloc %r : !vec
    memref.dealloc %in : !vec
  }
  memref.dealloc %a : !vec
  return
}

// CHECK-LABEL: @guards_a_store(
// CHECK:       scf.if {{.*}} -> (memref
func.func @guards_a_store(%in: !vec, %out: !vec, %c: i1, %log: memref<i1>) {
  %a = memref.alloc() : !vec
  linalg.exp ins(%in : !vec) outs(%a : !vec)
  %r = scf.if %c -> !vec {
    %b = memref.alloc() : !vec
    linalg.mul ins(%a, %a : !vec, !vec) outs(%b : !vec)
    scf.yield %b : !vec
  } else {
    scf.yield %a : !vec
  }
  memref.copy %r, %out : !vec to !vec
  %p = memref.extract_aligned_pointer_as_index %a : !vec -> index
  %q = memref.extract_aligned_pointer_as_index %r : !vec -> index
  %differ = arith.cmpi ne, %p, %q : index
  scf.if %differ {
    memref.dealloc %r : !vec
    memref.store %c, %log[] : memref<i1>
  }
  memref.dealloc %a : !vec
  return
}
