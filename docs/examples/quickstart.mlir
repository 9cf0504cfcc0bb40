// A record has a total at byte 0, a count at byte 4 and a flag at byte 8.

func.func private @reset(%record: !memfx.ptr) {
  %zero = arith.constant 0 : i8
  memfx.fill %zero, %record, 8
  return
}

func.func private @mean(%record: !memfx.ptr) -> i32 {
  %count_ptr = memfx.offset %record, 4
  %total = memfx.load %record : i32
  %count = memfx.load %count_ptr : i32
  %mean = arith.divsi %total, %count : i32
  return %mean : i32
}

func.func @average(%n: i32, %is_doubled: i1) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %record = memfx.alloca 12
  %count_ptr = memfx.offset %record, 4
  %flag_ptr = memfx.offset %record, 8

  memfx.store %one, %record : i32 // Dead: the callee overwrites it.
  memfx.call @reset(%record) : (!memfx.ptr) -> ()

  scf.for %i = %zero to %n step %one : i32 {
    %old = memfx.load %record : i32
    %new = arith.addi %old, %i : i32
    memfx.store %new, %record : i32
    memfx.store %i, %count_ptr : i32 // Dead: both branches overwrite it.
  }

  scf.if %is_doubled {
    %half = arith.shrsi %n, %one : i32
    memfx.store %half, %count_ptr : i32
  } else {
    memfx.store %n, %count_ptr : i32
  }

  memfx.store %one, %flag_ptr : i32 // Dead: the callee never reads it.
  %mean = memfx.call @mean(%record) : (!memfx.ptr) -> i32
  return %mean : i32
}

func.func @main() {
  %n = arith.constant 10 : i32
  %true = arith.constant true
  %mean = func.call @average(%n, %true) : (i32, i1) -> i32
  vector.print %mean : i32
  return
}
