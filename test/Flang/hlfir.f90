! HLFIR's ops are not modelled, and declare less than they do.
! RUN: flang -fc1 -emit-hlfir %s -o - \
! RUN:   | %fir-opt --pass-pipeline='builtin.module(memssa-opt)' | FileCheck %s

! The assignment declares no read, but reads the descriptor.
! CHECK-LABEL: func @_QPkeep_descriptor
! CHECK: fir.store {{.*}} : !fir.ref<!fir.box<
! CHECK: hlfir.assign {{.*}} realloc
subroutine keep_descriptor()
  integer, allocatable, save :: a
  allocate(a)
  a = 1
  deallocate(a)
end

! CHECK-LABEL: func @_QPremove_loads
! CHECK: fir.load
! CHECK-NOT: fir.load
! CHECK: hlfir.assign
subroutine remove_loads(a, b)
  a = b * b + b
end
