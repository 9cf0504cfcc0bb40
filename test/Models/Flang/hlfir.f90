! HLFIR's addresses are followed, and its other ops are unknown.
! RUN: flang -fc1 -emit-hlfir %s -o - \
! RUN:   | %fir-opt --pass-pipeline='builtin.module(memssa-opt)' | FileCheck %s

! Only the assignment reads the first association.
! CHECK-LABEL: func @_QPkeep_descriptor
! CHECK: fir.embox
! CHECK-NEXT: fir.store
! CHECK: hlfir.assign
subroutine keep_descriptor(t, x)
  type holder
    integer, pointer :: p
  end type
  integer, target :: t
  type(holder) :: copy
  type(holder), save :: a
  a%p => t
  copy = a
  nullify(a%p)
  x = copy%p
end

! CHECK-LABEL: func @_QPremove_loads
! CHECK: fir.load
! CHECK-NOT: fir.load
! CHECK: hlfir.assign
subroutine remove_loads(a, b)
  a = b * b + b
end
