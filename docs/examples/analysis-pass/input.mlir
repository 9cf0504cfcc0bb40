func.func private @initialise(memref<2xi32>)

// Only element 0 is written, on any path.
func.func @never_written(%flag: i1, %x: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %buffer = memref.alloca() : memref<2xi32>
  scf.if %flag {
    memref.store %x, %buffer[%c0] : memref<2xi32>
  }
  %first = memref.load %buffer[%c0] : memref<2xi32>
  // expected-warning @below {{load of uninitialised memory}}
  %second = memref.load %buffer[%c1] : memref<2xi32>
  return %first, %second : i32, i32
}

func.func @written_by_callee(%i: index) -> i32 {
  %buffer = memref.alloca() : memref<2xi32>
  call @initialise(%buffer) : (memref<2xi32>) -> ()
  %value = memref.load %buffer[%i] : memref<2xi32>
  return %value : i32
}

func.func @written_by_earlier_iteration(%n: index, %x: i32, %out: memref<i32>) {
  %buffer = memref.alloca() : memref<i32>
  affine.for %i = 0 to %n {
    %value = memref.load %buffer[] : memref<i32>
    memref.store %value, %out[] : memref<i32>
    memref.store %x, %buffer[] : memref<i32>
  }
  return
}
