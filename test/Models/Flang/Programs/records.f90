! Derived types: components, results, bindings, finalisation and a linked list.
! RUN: %compare-fortran --fewer 1.5

module particles
  implicit none
  type vector
    real(8) :: x = 0, y = 0
  end type
  type body
    logical(1) :: active
    type(vector) :: position, speed
    character(3) :: name
    complex :: phase
  end type
  type cloud
    integer :: count
    real(8) :: bins(0:3)
    type(body), allocatable :: bodies(:)
    real(8) :: energy
  contains
    procedure :: step
  end type
  type node
    integer :: value
    type(node), pointer :: next => null()
  end type
  type witness
    integer :: seen
  contains
    final :: report
  end type
contains
  subroutine step(self, dt)
    class(cloud), intent(inout) :: self
    real(8), intent(in) :: dt
    integer :: i
    self%energy = 0
    do i = 1, self%count
      associate (b => self%bodies(i))
        if (b%active) b%speed%y = b%speed%y - dt
        b%position%x = b%position%x + dt * b%speed%x
        b%position%y = b%position%y + dt * b%speed%y
        b%phase%im = b%phase%re + b%phase%im
        self%bins(mod(i, 4)) = self%bins(mod(i, 4)) + b%position%y
      end associate
      self%energy = self%energy + self%bodies(i)%speed%y**2
    end do
  end subroutine

  pure type(vector) function faster(a, b)
    type(vector), intent(in) :: a, b
    faster = a
    if (b%y > a%y) faster = b
  end function

  subroutine compare_all(a, b, total)
    type(vector), intent(in) :: a, b
    real(8), intent(inout) :: total
    type(vector) :: best
    integer :: i
    do i = 1, 4
      best = faster(a, b)
      best%x = best%x + i
      total = total + best%x
    end do
  end subroutine

  subroutine reverse(head)
    type(node), pointer :: head, previous, next
    previous => null()
    do while (associated(head))
      next => head%next
      head%next => previous
      if (associated(previous)) head%value = head%value + previous%value
      previous => head
      head => next
    end do
    head => previous
  end subroutine

  subroutine report(w)
    type(witness), intent(inout) :: w
    print *, w%seen
  end subroutine

  subroutine leave()
    type(witness) :: w
    w%seen = 5
  end subroutine
end module

program records
  use particles
  implicit none
  class(cloud), allocatable :: c
  type(node), pointer :: head => null(), new
  integer :: i
  allocate(c)
  c%count = 20
  c%bins = 0
  c%bodies = [(body(mod(i, 3) > 0, vector(i, 0), vector(1, i), 'abc', (1, 2)), &
               i = 1, 20)]
  do i = 1, 8
    call c%step(0.25d0)
    allocate(new)
    new = node(i, head)
    head => new
  end do
  call compare_all(c%bodies(1)%speed, c%bodies(2)%speed, c%energy)
  print *, c%energy, c%bins, c%bodies(7)
  call reverse(head)
  print *, head%value, head%next%value
  call leave()
end program
