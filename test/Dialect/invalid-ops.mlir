// RUN: dse-opt %s --split-input-file --verify-diagnostics

func.func @f(%p: !memfx.ptr, %x: i32) {
  // expected-error @below {{attribute 'bytes' failed to satisfy constraint}}
  %q = memfx.alloca -1
  return
}

// -----

func.func @f(%p: !memfx.ptr, %x: i32) {
  // expected-error @below {{attribute 'alignment' failed to satisfy constraint}}
  %q = memfx.alloc 8 align 3
  return
}

// -----

func.func @f(%p: !memfx.ptr, %x: i32) {
  // expected-error @below {{must be signless integer, LLVM float}}
  %y = memfx.load %p : index
  return
}

// -----

func.func @f(%p: !memfx.ptr, %x: i32) {
  // expected-error @below {{cannot have the ordering 'release'}}
  %y = memfx.load atomic release %p align 4 : i32
  return
}

// -----

func.func @f(%p: !memfx.ptr, %x: i32) {
  // expected-error @below {{cannot have the ordering 'acq_rel'}}
  memfx.store atomic acq_rel %x, %p align 4 : i32
  return
}

// -----

func.func @f(%p: !memfx.ptr, %x: i32) {
  // expected-error @below {{cannot have the ordering 'monotonic'}}
  memfx.fence monotonic
  return
}

// -----

func.func @f(%p: !memfx.ptr, %x: i32) {
  // expected-error @below {{is atomic, so it needs 'align 4' or more}}
  memfx.store atomic release %x, %p : i32
  return
}

// -----

func.func @f(%p: !memfx.ptr, %x: i32) {
  // expected-error @below {{needs a scalar whose size is a power of two bytes}}
  %y = memfx.load atomic acquire %p align 4 : i24
  return
}

// -----

func.func @f(%p: !memfx.ptr, %x: i32) {
  // expected-error @below {{has 0 sizes for 1 dynamic dimensions}}
  %m = memfx.to_memref %p : memref<?xf32>
  return
}

// -----

func.func @f(%p: !memfx.ptr, %x: i32) {
  // expected-error @below {{must be memref with the identity layout}}
  %m = memfx.to_memref %p : memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @f(%p: !memfx.ptr, %x: i32) {
  // expected-error @below {{@f is not a 'memfx.global'}}
  %q = memfx.address_of @f
  return
}

// -----

func.func @f(%p: !memfx.ptr, %x: i32) {
  // expected-error @below {{@g is not a 'func.func' or an 'llvm.func'}}
  memfx.call @g() : () -> ()
  return
}

// -----

func.func @f(%p: !memfx.ptr, %x: i32) {
  // expected-error @below {{does not match the type of @f}}
  memfx.call @f(%p) : (!memfx.ptr) -> ()
  return
}

// -----

llvm.func @g(i32, ...)
func.func @f(%p: !memfx.ptr, %x: i32) {
  // expected-error @below {{cannot call the variadic @g}}
  memfx.call @g(%x) : (i32) -> ()
  return
}

// -----

func.func @f(%p: !memfx.ptr, %x: i32) {
  // expected-error @below {{needs one entry of 'arg_attrs' for each argument}}
  "memfx.call"(%p, %x) <{callee = @f, arg_attrs = [{}]}> : (!memfx.ptr, i32) -> ()
  return
}

// -----

// expected-error @below {{has 8 bytes, but its initial value has 3 elements of 4}}
memfx.global @g 8 init(dense<0> : tensor<3xi32>)

// -----

// expected-error @below {{needs an initial value of dense signless integers or floats}}
memfx.global @g 8 init(dense<true> : tensor<8xi1>)

// -----

// expected-error @below {{is external, so it cannot have an initial value}}
memfx.global "private" external @g 1 init(dense<0> : tensor<i8>)

// -----

// expected-error @below {{symbol declaration cannot have public visibility}}
memfx.global external @g 1
