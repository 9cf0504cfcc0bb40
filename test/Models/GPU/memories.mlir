// RUN: %check-dse %s

!group = memref<8xi32, #gpu.address_space<workgroup>>
!global = memref<8xi32, #gpu.address_space<global>>
!own = memref<8xi32, #gpu.address_space<private>>

func.func @remove_past_read_of_other_space(%a: !group, %b: !global, %i: index, %x: i32) {
  memref.store %x, %a[%i] {expect.dead} : !group
  %v = memref.load %b[%i] : !global
  memref.store %v, %a[%i] : !group
  return
}

func.func @keep_past_read_of_same_space(%a: !group, %b: !group, %c: !global, %i: index, %x: i32) {
  memref.store %x, %a[%i] {expect.live} : !group
  %v = memref.load %b[%i] : !group
  memref.store %v, %a[%i] : !group
  return
}

func.func @keep_past_generic_read(%a: !group, %b: memref<8xi32>, %i: index, %x: i32) {
  memref.store %x, %a[%i] {expect.live} : !group
  %v = memref.load %b[%i] : memref<8xi32>
  memref.store %v, %a[%i] : !group
  return
}

func.func @keep_only_what_may_be_of_workgroup(%i: index, %x: i32) {
  %a = memref.alloca() : memref<8xi32, 5>
  %b = memref.alloca() : memref<8xi32, 3>
  %c = memref.alloca() : memref<8xi32, "scratch">
  memref.store %x, %a[%i] {expect.dead} : memref<8xi32, 5>
  memref.store %x, %b[%i] {expect.live} : memref<8xi32, 3>
  memref.store %x, %c[%i] {expect.live} : memref<8xi32, "scratch">
  gpu.barrier
  return
}

gpu.module @kernels {
  func.func private @library(!group)

  gpu.func @keep_for_neighbour(%out: !global, %i: index, %j: index, %x: i32)
      workgroup(%s: !group, %unread: !group) private(%p: !own) kernel {
    memref.store %x, %s[%i] {expect.live} : !group
    memref.store %x, %unread[%i] {expect.dead} : !group
    memref.store %x, %p[%i] {expect.dead} : !own
    gpu.barrier
    %v = memref.load %s[%j] : !group
    memref.store %v, %out[%i] : !global
    gpu.barrier
    memref.store %v, %s[%i] {expect.dead} : !group
    gpu.return
  }

  gpu.func @keep_for_thread_on_other_branch(%out: !global, %c: i1, %i: index, %x: i32) workgroup(%s: !group) kernel {
    scf.if %c {
      memref.store %x, %s[%i] {expect.live} : !group
      nvvm.barrier0
    } else {
      nvvm.barrier0
      %v = memref.load %s[%i] : !group
      memref.store %v, %out[%i] : !global
    }
    gpu.return
  }

  gpu.func @keep_if_given_away(%i: index, %x: i32) workgroup(%s: !group) kernel {
    memref.store %x, %s[%i] {expect.live} : !group
    func.call @library(%s) : (!group) -> ()
    gpu.return
  }

  gpu.func @keep_if_read_through_select(%out: !global, %c: i1, %i: index, %j: index, %x: i32)
      workgroup(%s: !group, %t: !group) kernel {
    memref.store %x, %s[%i] {expect.live} : !group
    gpu.barrier
    %either = arith.select %c, %s, %t : !group
    %v = memref.load %either[%j] : !group
    memref.store %v, %out[%i] : !global
    gpu.return
  }

  gpu.func @keep_for_next_call(%i: index, %x: i32) -> i32 workgroup(%s: !group) {
    %v = memref.load %s[%i] : !group
    memref.store %x, %s[%i] {expect.live} : !group
    gpu.return %v : i32
  }
}

func.func @attributions_of_launch(%out: !global, %n: index, %x: i32) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n)
             workgroup(%s: !group, %unread: !group) private(%p: !own, %q: !own) {
    memref.store %x, %s[%tx] {expect.live} : !group
    memref.store %x, %unread[%tx] {expect.dead} : !group
    gpu.barrier
    %v = memref.load %s[%ty] : !group
    memref.store %v, %p[%tx] {expect.live} : !own
    %w = memref.load %p[%ty] : !own
    memref.store %w, %out[%tx] {expect.live} : !global
    gpu.terminator
  }
  return
}

func.func @attributions_of_async_launch(%out: !global, %n: index, %x: i32) {
  %t = gpu.launch async blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
                        threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n)
                        workgroup(%s: !group, %unread: !group) private(%p: !own) {
    memref.store %x, %s[%tx] {expect.live} : !group
    memref.store %x, %unread[%tx] {expect.dead} : !group
    memref.store %x, %p[%tx] {expect.dead} : !own
    gpu.barrier
    %v = memref.load %s[%ty] : !group
    memref.store %v, %out[%tx] {expect.live} : !global
    gpu.terminator
  }
  return
}
