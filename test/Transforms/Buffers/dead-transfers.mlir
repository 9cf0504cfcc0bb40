// RUN: %check-dse %s

!m = memref<8xi32>

func.func private @opaque()

func.func @remove_chain_of_fills(%a: !m, %s: !gpu.async.token, %x: i32) {
  %t = gpu.memset async [%s] %a, %x : !m, i32 {expect.dead}
  %u = gpu.memset async [%t] %a, %x : !m, i32 {expect.dead}
  %v = gpu.memset async [%u] %a, %x : !m, i32 {expect.live}
  gpu.wait [%v]
  return
}

func.func @remove_past_join(%a: memref<?xi32>, %b: !m, %s: !gpu.async.token, %r: !gpu.async.token, %x: i32) {
  %t = gpu.memset async [%s] %a, %x : memref<?xi32>, i32 {expect.dead}
  %u = gpu.memset async [%r] %b, %x : !m, i32 {expect.live}
  %j = gpu.wait async [%u, %t]
  %v = gpu.memset async [%j] %a, %x : memref<?xi32>, i32 {expect.live}
  gpu.wait [%v]
  return
}

func.func @remove_before_dealloc(%a: !m, %s: !gpu.async.token, %x: i32) {
  %t = gpu.memset async [%s] %a, %x : !m, i32 {expect.dead}
  %u = gpu.dealloc async [%t] %a {expect.live} : !m
  return
}

func.func @remove_download_that_host_overwrites(%d: !m, %h: !m, %s: !gpu.async.token, %x: i32) {
  %t = gpu.memcpy async [%s] %h, %d : !m, !m {expect.dead}
  gpu.wait [%t]
  linalg.fill {expect.live} ins(%x : i32) outs(%h : !m)
  return
}

func.func @keep_if_overwrite_does_not_wait(%a: !m, %s: !gpu.async.token, %r: !gpu.async.token, %x: i32, %y: i32) {
  %t = gpu.memset async [%s] %a, %x : !m, i32 {expect.live}
  %u = gpu.memset async [%r] %a, %y : !m, i32 {expect.live}
  gpu.wait [%t, %u]
  return
}

func.func @keep_across_fork(%a: !m, %b: !m, %s: !gpu.async.token, %x: i32, %y: i32) {
  %t = gpu.memset async [%s] %a, %x : !m, i32
  %u = gpu.memset async [%t] %b, %x : !m, i32 {expect.live}
  %v = gpu.memset async [%t] %b, %y : !m, i32 {expect.live}
  gpu.wait [%u, %v]
  return
}

func.func @keep_if_host_waits_for_other_work(%a: !m, %s: !gpu.async.token, %r: !gpu.async.token, %x: i32, %y: i32) {
  %t = gpu.memset async [%s] %a, %x : !m, i32 {expect.live}
  gpu.wait [%r]
  linalg.fill ins(%y : i32) outs(%a : !m)
  gpu.wait [%t]
  return
}

func.func @keep_if_source_may_be_target(%a: !m, %b: !m, %s: !gpu.async.token, %x: i32) {
  %t = gpu.memset async [%s] %a, %x : !m, i32 {expect.live}
  %u = gpu.memcpy async [%t] %a, %b : !m, !m
  gpu.wait [%u]
  return
}

func.func @keep_if_read_through_select(%out: !m, %c: i1, %s: !gpu.async.token, %x: i32) {
  %a = gpu.alloc () : !m
  %b = gpu.alloc () : !m
  %either = arith.select %c, %a, %b : !m
  %t = gpu.memset async [%s] %a, %x : !m, i32 {expect.live}
  %u = gpu.memcpy async [%t] %out, %either : !m, !m {expect.live}
  %v = gpu.dealloc async [%u] %a : !m
  return
}

func.func @keep_download_that_host_reads(%d: !m, %s: !gpu.async.token, %i: index) -> i32 {
  %h = memref.alloc() : !m
  %t = gpu.memcpy async [%s] %h, %d : !m, !m {expect.live}
  gpu.wait [%t]
  %v = memref.load %h[%i] : !m
  memref.dealloc %h : !m
  return %v : i32
}

func.func @keep_download_that_branch_reads(%d: !m, %s: !gpu.async.token, %i: index, %c: i1) {
  %h = memref.alloc() : !m
  %t = gpu.memcpy async [%s] %h, %d : !m, !m {expect.live}
  gpu.wait [%t]
  scf.if %c {
    %v = memref.load %h[%i] : !m
    vector.print %v : i32
  }
  memref.dealloc %h : !m
  return
}

func.func @keep_before_call(%a: !m, %s: !gpu.async.token, %x: i32) {
  %t = gpu.memset async [%s] %a, %x : !m, i32 {expect.live}
  gpu.wait [%t]
  call @opaque() : () -> ()
  gpu.dealloc %a : !m
  return
}

func.func @keep_before_launch(%a: !m, %s: !gpu.async.token, %x: i32, %n: index) {
  %t = gpu.memset async [%s] %a, %x : !m, i32 {expect.live}
  %u = gpu.launch async [%t] blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
                             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    %v = memref.load %a[%tx] : !m
    gpu.printf "%d", %v : i32
    gpu.terminator
  }
  %w = gpu.dealloc async [%u] %a : !m
  return
}

func.func @keep_if_partly_overwritten(%a: !m, %s: !gpu.async.token, %x: i32, %y: i32) {
  %half = memref.reinterpret_cast %a to offset: [0], sizes: [4], strides: [1] : !m to memref<4xi32>
  %t = gpu.memset async [%s] %a, %x : !m, i32 {expect.live}
  %u = gpu.memset async [%t] %half, %y : memref<4xi32>, i32
  gpu.wait [%u]
  return
}

// No one token can stand for both.
func.func @keep_with_two_dependencies(%a: !m, %s: !gpu.async.token, %r: !gpu.async.token, %x: i32) {
  %t = gpu.memset async [%s, %r] %a, %x : !m, i32 {expect.live}
  %u = gpu.dealloc async [%t] %a : !m
  return
}
