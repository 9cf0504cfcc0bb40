! FIR's arithmetic shows no dependence on the rounding mode.
! RUN: %optimize-fortran | FileCheck %s

module rounding
  use ieee_arithmetic
  implicit none
contains
  real function quotient(x, y)
    real :: x, y
    quotient = x / y
  end function

  ! With the same operands, Flang would merge the divisions.
  ! CHECK-LABEL: func @_QMroundingPkeep_loads
  ! CHECK: arith.divf
  ! CHECK: fir.call @llvm.set.rounding
  ! CHECK: %[[X:.*]] = fir.load {{.*}} : !fir.ref<f32>
  ! CHECK: arith.divf %[[X]]
  subroutine keep_loads(u, v)
    real :: u, v, x, y, up, down
    x = u
    y = v
    call ieee_set_rounding_mode(ieee_up)
    up = x / y
    call ieee_set_rounding_mode(ieee_down)
    down = x / y
    print *, up > down
  end subroutine

  ! CHECK-LABEL: func @_QMroundingPkeep_call_in_loop
  ! CHECK: fir.do_loop
  ! CHECK: fir.call @llvm.set.rounding
  ! CHECK: fir.call @_QMroundingPquotient
  subroutine keep_call_in_loop(u, v)
    real :: u, v, x, y, results(2)
    type(ieee_round_type) :: modes(2)
    integer :: i
    modes = [ieee_up, ieee_down]
    x = u
    y = v
    do i = 1, 2
      call ieee_set_rounding_mode(modes(i))
      results(i) = quotient(x, y)
    end do
    print *, results(1) > results(2)
  end subroutine
end module
