! Storage that several names, procedures or statements share. A store of 111 is
! dead, and one of 222 must stay.
! RUN: %optimize-fortran | FileCheck %s --implicit-check-not=c111_i32

module m
  type pair
    integer :: list(4), count
  end type
  integer, allocatable :: first(:), second(:)
  integer :: scalar
contains

! CHECK-LABEL: func @_QMmPremove_module_allocatable
subroutine remove_module_allocatable(i)
  first(i) = 111
  second(i) = second(i) + scalar
  first(i) = 0
end

! CHECK-LABEL: func @_QMmPkeep_moved_allocation
! CHECK: fir.store %c222_i32
subroutine keep_moved_allocation(x)
  integer :: x
  integer, allocatable :: a(:), b(:)
  allocate(a(1))
  a(1) = 222
  call move_alloc(a, b)
  x = b(1)
end

! CHECK-LABEL: func @_QMmPremove_other_component
subroutine remove_other_component(p, i, j)
  type(pair) :: p(*)
  p(i)%count = 111
  p(j)%list(i) = p(j)%list(j)
  p(i)%count = 0
end

! CHECK-LABEL: func @_QMmPkeep_same_component
! CHECK: fir.store %c222_i32
subroutine keep_same_component(p, i, j, k)
  type(pair) :: p(*)
  p(i)%list(1) = 222
  k = p(j)%list(k)
  p(i)%list(1) = 0
end

! CHECK-LABEL: func @_QMmPkeep_whole_record
! CHECK: fir.store %c222_i32
subroutine keep_whole_record(p, q, i, j)
  type(pair) :: p(*), q
  p(i)%count = 222
  q = p(j)
  p(i)%count = 0
end

! CHECK-LABEL: func @_QMmPremove_other_member
subroutine remove_other_member(i, k)
  common /c/ list(4), n
  n = 111
  k = list(i)
  n = 0
end

! CHECK-LABEL: func @_QMmPkeep_equivalence
! CHECK: fir.store %c222_i32
subroutine keep_equivalence(i, k)
  common /d/ list(4)
  equivalence (list(3), n)
  n = 222
  k = list(i)
  n = 0
end

! CHECK-LABEL: func @_QMmPkeep_common
! CHECK: fir.store %c222_i32
subroutine keep_common()
  common /c/ list(4), n
  n = 222
end

! CHECK-LABEL: func @_QMmPremove_unread_save
subroutine remove_unread_save()
  integer, save :: n
  n = 111
end

! CHECK-LABEL: func @_QMmPkeep_save
! CHECK: fir.store %c222_i32
subroutine keep_save(k)
  integer, save :: n = 0
  k = n
  n = 222
end

! CHECK-LABEL: func @_QMmPkeep_host_variable
! CHECK: fir.store %c222_i32
subroutine keep_host_variable(k)
  n = 222
  call inner()
  n = 0
contains
  ! CHECK-LABEL: func private @_QMmFkeep_host_variablePinner
  ! CHECK: fir.store %c222_i32
  subroutine inner()
    k = n
    n = 222
  end
end

! The callee's dummies are distinct, but that ends when it returns.
! RUN: flang -fc1 -O2 -emit-fir %s -module-dir %t.dir -o - \
! RUN:   | %fir-opt --inline-all --pass-pipeline='builtin.module(inline,memssa-opt)' \
! RUN:   | FileCheck %s --check-prefix=INLINED
! INLINED-LABEL: func @_QMmPkeep_inlined
! INLINED-NOT: fir.call
! INLINED: fir.store %c222_i32
subroutine keep_inlined(p, q, k)
  integer, pointer :: p, q
  call set(p, k)
  call get(k, q)
  p = 0
end

! CHECK-LABEL: func @_QMmPset
subroutine set(a, b)
  integer :: a, b
  a = 222
end

subroutine get(a, b)
  integer :: a, b
  a = b
end

! CHECK-LABEL: func @_QMmPremove_before_free
subroutine remove_before_free(n)
  integer, allocatable :: a(:)
  allocate(a(n))
  a(1) = 111
  deallocate(a)
end
end module
