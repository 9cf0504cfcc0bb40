! Module and local allocatables, and assumed-shape dummies.
! RUN: %compare-fortran --fewer 1.4

module field
  implicit none
  real(8), allocatable :: u(:, :), flux(:, :), history(:)
  real(8) :: energy, rate = 0.125d0
  integer :: n, steps = 0
contains
  subroutine advance()
    integer :: i, j
    energy = 0
    do j = 2, n - 1
      do i = 2, n - 1
        flux(i, j) = u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1)
        flux(i, j) = flux(i, j) - 4 * u(i, j)
        energy = energy + flux(i, j)**2
      end do
    end do
    u(2:n - 1, 2:n - 1) = u(2:n - 1, 2:n - 1) + rate * flux(2:n - 1, 2:n - 1)
    steps = steps + 1
  end subroutine

  subroutine record()
    real(8), allocatable :: longer(:)
    allocate(longer(steps))
    longer(steps) = energy
    if (allocated(history)) longer(:steps - 1) = history
    call move_alloc(longer, history)
    history(1) = history(1) + history(steps)
  end subroutine

  subroutine row_sums(a, sums)
    real(8), intent(in) :: a(:, :)
    real(8), intent(out) :: sums(0:)
    integer :: i, j
    do i = 1, size(a, 1)
      sums(i - 1) = 0
      do j = 1, size(a, 2)
        sums(i - 1) = sums(i - 1) + a(i, j)
      end do
    end do
  end subroutine

  function squares(count) result(list)
    integer, intent(in) :: count
    integer, allocatable :: list(:), scratch(:)
    integer :: i
    allocate(scratch(count))
    do i = 1, count
      scratch(i) = i
      if (mod(i, 4) == 0) list = scratch(:i)
      scratch(i) = scratch(i) * scratch(i)
    end do
    list = list + sum(scratch)
  end function
end module

program allocatables
  use field
  implicit none
  real(8) :: sums(16)
  integer :: i
  n = 16
  allocate(u(n, n), flux(n, n))
  u = reshape([(mod(i * i, 11), i = 1, n * n)], [n, n])
  do i = 1, 5
    call advance()
    call record()
  end do
  sums = -1
  call row_sums(u(n:1:-2, :), sums(1::2))
  print *, history, sums, squares(9)
end program
