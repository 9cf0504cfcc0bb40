// Each copy and each signature here must stay.

// RUN: dse-opt %s --split-input-file --memssa-buffer-reuse -o %t
// RUN: dse-opt %s --split-input-file --memssa-opt | diff - %t

// The signature is public, or C may call it, or its address is taken, or an
// attribute may describe it.
!m = memref<64xf32>
func.func @public(%v: f32) -> !m {
  %y = memref.alloc() : !m
  linalg.fill ins(%v : f32) outs(%y : !m)
  return %y : !m
}
func.func private @wrapped(%v: f32) -> !m attributes {llvm.emit_c_interface} {
  %y = memref.alloc() : !m
  linalg.fill ins(%v : f32) outs(%y : !m)
  return %y : !m
}
func.func private @taken(%v: f32) -> !m {
  %y = memref.alloc() : !m
  linalg.fill ins(%v : f32) outs(%y : !m)
  return %y : !m
}
func.func private @described(%v: f32) -> !m attributes {llvm.readnone} {
  %y = memref.alloc() : !m
  linalg.fill ins(%v : f32) outs(%y : !m)
  return %y : !m
}
func.func @fixed(%v: f32, %p: !m, %q: !m, %r: !m, %s: !m) -> ((f32) -> !m) {
  %a = call @public(%v) : (f32) -> !m
  memref.copy %a, %p : !m to !m
  %b = call @wrapped(%v) : (f32) -> !m
  memref.copy %b, %q : !m to !m
  %c = call @taken(%v) : (f32) -> !m
  memref.copy %c, %r : !m to !m
  %d = call @described(%v) : (f32) -> !m
  memref.copy %d, %s : !m to !m
  %f = constant @taken : (f32) -> !m
  return %f : (f32) -> !m
}

// -----

// The callee reads what may be the destination, so nothing is gained.
!m = memref<64xf32>
!s = memref<64xf32, strided<[1], offset: ?>>
func.func private @fresh(%x: !m) -> !m {
  %y = memref.alloc() : !m
  linalg.exp ins(%x : !m) outs(%y : !m)
  return %y : !m
}
func.func @may_alias(%x: !m, %out: !s) {
  %t = call @fresh(%x) : (!m) -> !m
  memref.copy %t, %out : !m to !s
  return
}

// -----

// The other result would come to alias an argument.
!m = memref<64xf32>
func.func private @twice(%v: f32) -> (!m, !m) {
  %y = memref.alloc() : !m
  linalg.fill ins(%v : f32) outs(%y : !m)
  return %y, %y : !m, !m
}
func.func @returned_twice(%v: f32, %out: !m {llvm.noalias}) {
  %t:2 = call @twice(%v) : (f32) -> (!m, !m)
  memref.copy %t#0, %out : !m to !m
  return
}

// -----

// One return gives the argument, and frees the buffer.
!m = memref<64xf32>
func.func private @either(%c: i1, %v: f32, %x: !m) -> !m {
  %y = memref.alloc() : !m
  cf.cond_br %c, ^new, ^old
^new:
  linalg.fill ins(%v : f32) outs(%y : !m)
  return %y : !m
^old:
  memref.dealloc %y : !m
  return %x : !m
}
func.func @returns_differ(%c: i1, %v: f32, %x: !m, %out: !m {llvm.noalias}) {
  %t = call @either(%c, %v, %x) : (i1, f32, !m) -> !m
  memref.copy %t, %out : !m to !m
  return
}

// -----

// The caller would divide by zero before the callee can stop.
!m = memref<?xf32>
func.func private @divided(%v: f32, %ok: i1, %m: index, %n: index) -> !m {
  cf.assert %ok, "no parts"
  %size = arith.remsi %m, %n : index
  %y = memref.alloc(%size) : !m
  linalg.fill ins(%v : f32) outs(%y : !m)
  return %y : !m
}
func.func @size_may_trap(%v: f32, %ok: i1, %m: index, %n: index, %out: !m) {
  scf.for %i = %m to %n step %n {
    %t = func.call @divided(%v, %ok, %m, %n) : (f32, i1, index, index) -> !m
    memref.copy %t, %out : !m to !m
  }
  return
}

// -----

// Each callee relies on more than the type of its parameter.
!m = memref<4x16xf32>
!s = memref<4x16xf32, strided<[32, 1], offset: ?>>
func.func private @aligned(%v: f32, %i: index, %y: !m) {
  memref.store %v, %y[%i, %i] {alignment = 64} : !m
  return
}
func.func private @promised(%v: f32, %y: !m {llvm.align = 64}) {
  linalg.fill ins(%v : f32) outs(%y : !m)
  return
}
func.func private @flat(%v: f32, %y: !m) {
  %f = memref.collapse_shape %y [[0, 1]] : !m into memref<64xf32>
  linalg.fill ins(%v : f32) outs(%f : memref<64xf32>)
  return
}
func.func private @lanes(%v: vector<32xf32>, %i: index, %y: !m) {
  vector.store %v, %y[%i, %i] : !m, vector<32xf32>
  return
}
func.func private @address(%v: f32, %y: !m) -> index {
  linalg.fill ins(%v : f32) outs(%y : !m)
  %p = memref.extract_aligned_pointer_as_index %y : !m -> index
  return %p : index
}
func.func private @stored(%v: f32, %y: !m, %slot: memref<!m>) {
  linalg.fill ins(%v : f32) outs(%y : !m)
  memref.store %y, %slot[] : memref<!m>
  return
}
func.func @relies(%v: f32, %l: vector<32xf32>, %i: index, %slot: memref<!m> {llvm.noalias},
                  %p: !s, %q: !s, %r: !s, %s: !s, %t: !s, %u: !s) -> index {
  %a = memref.alloc() {alignment = 64} : !m
  call @aligned(%v, %i, %a) : (f32, index, !m) -> ()
  memref.copy %a, %p : !m to !s
  %b = memref.alloc() {alignment = 64} : !m
  call @promised(%v, %b) : (f32, !m) -> ()
  memref.copy %b, %q : !m to !s
  %c = memref.alloc() : !m
  call @flat(%v, %c) : (f32, !m) -> ()
  memref.copy %c, %r : !m to !s
  %d = memref.alloc() : !m
  call @lanes(%l, %i, %d) : (vector<32xf32>, index, !m) -> ()
  memref.copy %d, %s : !m to !s
  %e = memref.alloc() : !m
  %n = call @address(%v, %e) : (f32, !m) -> index
  memref.copy %e, %t : !m to !s
  %f = memref.alloc() : !m
  call @stored(%v, %f, %slot) : (f32, !m, memref<!m>) -> ()
  memref.copy %f, %u : !m to !s
  return %n : index
}

// -----

// The types fit as they are, but the destination may be less aligned, or be
// out of the device's sight.
!m = memref<64xf32>
func.func private @vectors(%v: vector<16xf32>, %y: !m) {
  %c0 = arith.constant 0 : index
  vector.store %v, %y[%c0] : !m, vector<16xf32>
  return
}
func.func private @on_device(%v: f32, %n: index, %y: !m) {
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) {
    memref.store %v, %y[%g] : !m
    gpu.terminator
  }
  return
}
func.func @same_type(%l: vector<16xf32>, %v: f32, %n: index, %p: !m, %q: !m) {
  %a = memref.alloc() {alignment = 64} : !m
  call @vectors(%l, %a) : (vector<16xf32>, !m) -> ()
  memref.copy %a, %p : !m to !m
  %b = memref.alloc() {alignment = 64} : !m
  call @on_device(%v, %n, %b) : (f32, index, !m) -> ()
  memref.copy %b, %q : !m to !m
  return
}

// -----

// A recursive function is not known to use its parameter by type alone.
!m = memref<64xf32>
!s = memref<64xf32, strided<[1], offset: ?>>
func.func private @again(%v: f32, %i: index, %y: !m) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %v, %y[%i] : !m
  %more = arith.cmpi ne, %i, %c0 : index
  scf.if %more {
    %j = arith.subi %i, %c1 : index
    func.call @again(%v, %j, %y) : (f32, index, !m) -> ()
  }
  return
}
func.func @recursion(%v: f32, %i: index, %out: !s {llvm.noalias}) {
  %t = memref.alloc() : !m
  call @again(%v, %i, %t) : (f32, index, !m) -> ()
  memref.copy %t, %out : !m to !s
  return
}
