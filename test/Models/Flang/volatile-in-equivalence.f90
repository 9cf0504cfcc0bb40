! A VOLATILE variable in an EQUIVALENCE has a plain !fir.ptr type, and only its
! fir.declare says that it is volatile. Its load must stay in the loop.

! RUN: %optimize-fortran | FileCheck %s

! CHECK: %[[FLAG:.*]] = fir.declare {{.*}}Eflag
! CHECK: fir.do_loop
! CHECK: fir.load %[[FLAG]]
! CHECK: fir.result

integer function poll(n) result(seen)
  integer, volatile :: flag
  real :: other
  common /shared/ flag
  equivalence (flag, other)
  seen = 0
  do i = 1, n
    seen = max(seen, flag)
  end do
end function
