! Every way in which Fortran lets two names mean the same memory.
! RUN: %compare-fortran

module shared
  use iso_c_binding
  implicit none
  integer, target :: global(4) = 0
  integer, pointer :: cursor(:)
  integer, allocatable, target :: pool(:)
contains
  subroutine targets(a, b)
    integer, target :: a, b(:)
    integer :: i
    do i = 1, 4
      a = a + b(1) + global(1)
      b(1) = b(1) + 1
    end do
  end subroutine

  subroutine pointers(p, q)
    integer, pointer :: p(:), q(:)
    integer :: i
    do i = 1, 3
      p(1) = i
      q(1) = q(1) + pool(1)
      pool(4) = pool(4) + p(1)
      p => pool(i:)
    end do
  end subroutine

  ! The actual argument is no TARGET, but is one during the call.
  subroutine borrow(x)
    integer, target :: x(4)
    cursor => x
    x(1) = 1
    call bump()
    x(2) = x(1)
    x(1) = 0
  end subroutine

  subroutine bump()
    cursor(1) = cursor(1) + 10
  end subroutine

  subroutine move_cursor()
    cursor => cursor(2:)
  end subroutine

  ! The box from before the call must outlive the load of the one after it.
  subroutine walk()
    integer :: i
    cursor => global
    cursor(1) = 1
    do i = 1, 3
      associate (old => cursor)
        call move_cursor()
        cursor(1) = 5 * i
        old(1) = old(1) + cursor(1)
      end associate
    end do
  end subroutine

  subroutine maybe(n, total, step, list)
    integer, value :: n
    integer, optional :: total, step, list(:)
    do while (n > 0)
      if (present(total)) total = total + n
      if (present(step)) n = n - step
      if (present(list)) list(1) = list(1) + list(2)
      n = n - 1
    end do
  end subroutine

  subroutine host(x)
    integer :: x, y, pair(2), second
    equivalence (pair(2), second)
    y = 1
    x = 2
    call inner()
    y = y + x
    call apply(inner)
    x = x + y
  contains
    subroutine inner()
      pair(2) = x
      second = second + y
      x = pair(2)
      y = y + 1
    end subroutine
  end subroutine

  subroutine apply(action)
    external :: action
    call action()
  end subroutine

  subroutine through_c()
    integer, target :: x
    integer, pointer :: p
    x = 1
    call c_f_pointer(c_loc(x), p)
    p = p + 1
    print *, x
    x = 7
  end subroutine

  subroutine files()
    character(24) :: text
    integer :: a, b
    namelist /group/ a, b
    text = '&group a=3 /'
    a = 1
    b = 2
    read (text, group)
    text(1:2) = '45'
    write (text(3:), '(i2)') a + b
    read (text, '(i2,i2)') a, b
    print *, a, b
  end subroutine
end module

program aliases
  use shared
  implicit none
  integer :: plain(4), x
  global = 1
  call targets(global(1), global)
  pool = [1, 2, 3, 4]
  cursor => pool
  call pointers(cursor, cursor)
  plain = 0
  call borrow(plain)
  print *, global, pool, plain
  call walk()
  x = 0
  call maybe(4)
  call maybe(4, x, list=global)
  print *, x, global
  call host(x)
  print *, x
  call through_c()
  call files()
end program
