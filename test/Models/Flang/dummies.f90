! What Fortran promises of dummy arguments, and what it does not. A store of 111
! is dead, and one of 222 must stay.
! RUN: %optimize-fortran | FileCheck %s --implicit-check-not=c111_i32

! CHECK-LABEL: func @_QPremove_plain
subroutine remove_plain(a, b, x)
  integer :: a, b, x
  a = 111
  x = b
  a = 0
end

! CHECK-LABEL: func @_QPremove_assumed_shape
subroutine remove_assumed_shape(a, b, x)
  integer, optional :: a(:)
  integer, pointer :: b(:)
  integer :: x
  a(1) = 111
  x = b(1)
  a(1) = 0
end

! CHECK-LABEL: func @_QPremove_allocatable
subroutine remove_allocatable(a, b, x)
  integer, allocatable :: a(:, :), b(:)
  integer :: x
  a(x, 2) = 111
  b(1) = b(2)
  a(x, 2) = 0
end

! CHECK-LABEL: func @_QPremove_value
subroutine remove_value(a)
  integer, value :: a
  a = 111
end

! CHECK-LABEL: func @_QPkeep_result
! CHECK: fir.store %c222_i32
subroutine keep_result(a)
  integer, intent(out) :: a
  a = 222
end

! CHECK-LABEL: func @_QPkeep_target
! CHECK: fir.store %c222_i32
subroutine keep_target(a, b, x)
  integer, target :: a, b(:)
  integer :: x
  a = 222
  x = b(1)
  a = 0
end

! CHECK-LABEL: func @_QPkeep_allocatable_target
! CHECK: fir.store %c222_i32
subroutine keep_allocatable_target(a, b, x)
  integer, allocatable, target :: a(:)
  integer, pointer :: b
  integer :: x
  a(1) = 222
  x = b
  a(1) = 0
end

! CHECK-LABEL: func @_QPkeep_pointer
! CHECK: fir.store %c222_i32
subroutine keep_pointer(a, b, x)
  integer, pointer :: a, b
  integer :: x
  a = 222
  x = b
  a = 0
end

! CHECK-LABEL: func @_QPkeep_association
! CHECK-COUNT-2: fir.store {{.*}} : !fir.ref<!fir.box<
subroutine keep_association(a, b, t, x)
  integer, pointer :: a, b
  integer, target :: t
  integer :: x
  a => t
  x = b
  a => null()
end

! CHECK-LABEL: func @_QPkeep_pointer_component
! CHECK: fir.store %c222_i32
subroutine keep_pointer_component(a, b, x)
  type holder
    sequence
    integer, pointer :: p
  end type
  type(holder) :: a, b
  integer :: x
  a%p = 222
  x = b%p
  a%p = 0
end

! CHECK-LABEL: func @_QPkeep_volatile
! CHECK-COUNT-2: fir.store %c222_i32
subroutine keep_volatile(a)
  integer, volatile :: a
  integer, volatile :: local
  a = 222
  a = 0
  local = 222
end

! CHECK-LABEL: func @_QPkeep_asynchronous
! CHECK: fir.store %c222_i32
subroutine keep_asynchronous(a, b, x)
  integer, asynchronous :: a, b
  integer :: x
  a = 222
  x = b
  a = 0
end

! CHECK-LABEL: func @keep_called_from_c
! CHECK: fir.store %c222_i32
subroutine keep_called_from_c(a, b, x) bind(c)
  integer :: a, b, x
  a = 222
  x = b
  a = 0
end

! CHECK-LABEL: func @_QPkeep_cray_pointer
! CHECK: fir.store %c222_i32
subroutine keep_cray_pointer(a, x)
  integer :: a, x, view
  pointer (p, view)
  p = loc(a)
  a = 222
  x = view
  a = 0
end

! An absent argument cannot be read before the loop.
! CHECK-LABEL: func @_QPkeep_optional
! CHECK: fir.do_loop
! CHECK: fir.if
! CHECK: fir.load
subroutine keep_optional(a, x)
  integer, optional :: a
  integer :: x(8), i
  do i = 1, 8
    if (present(a)) x(i) = a
  end do
end
