! Explicit-shape dummies: sums in memory, a stencil, and a conditional store.
! RUN: %compare-fortran --fewer 2

subroutine multiply(n, a, b, c, trace)
  implicit none
  integer, intent(in) :: n
  real(8), intent(in) :: a(n, n), b(n, n)
  real(8), intent(out) :: c(n, n), trace
  integer :: i, j, k
  trace = 0
  do j = 1, n
    do i = 1, n
      c(i, j) = 0
      do k = 1, n
        c(i, j) = c(i, j) + a(i, k) * b(k, j)
      end do
    end do
    trace = trace + c(j, j)
  end do
end subroutine

subroutine smooth(n, u, v, peak, place)
  implicit none
  integer, intent(in) :: n
  real(8), intent(in) :: u(0:n + 1)
  real(8) :: v(n), peak
  integer :: place
  integer :: i
  do i = 1, n
    v(i) = u(i - 1) + 2 * u(i) + u(i + 1)
    if (v(i) > peak) then
      peak = v(i)
      place = i
    end if
  end do
end subroutine

subroutine solve(n, lower, x)
  implicit none
  integer, intent(in) :: n
  real(8), intent(in) :: lower(n)
  real(8), intent(inout) :: x(n)
  integer :: i
  do i = 2, n
    x(i) = x(i) - lower(i) * x(i - 1)
  end do
  do i = n - 1, 1, -1
    x(i) = x(i) - 0.5d0 * x(i + 1)
  end do
  print *, i
  do i = 1, n, 3
    x(i) = x(i) + x(1)
  end do
  print *, i
end subroutine

program accumulate
  implicit none
  integer, parameter :: n = 12
  real(8) :: a(n, n), b(n, n), c(n, n), trace, peak
  integer :: i, place
  a = reshape([(mod(i, 7) - 3, i = 1, n * n)], [n, n])
  b = reshape([(mod(i * i, 5), i = 1, n * n)], [n, n])
  call multiply(n, a, b, c, trace)
  print *, trace, sum(c)
  call multiply(0, a, b, c, trace)
  peak = 0
  place = -1
  call smooth(0, c, a, peak, place)
  print *, trace, peak, place
  call smooth(100, c, a, peak, place)
  print *, peak, place, sum(a)
  ! A constant is in read-only memory, and is never stored to.
  call smooth(100, c, a, 1d9, 7)
  call solve(n, b, c)
  call solve(1, b, c)
  print *, c(:, 1)
end program
