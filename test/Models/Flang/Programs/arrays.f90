! Array syntax: sections, temporaries, WHERE, FORALL and DO CONCURRENT.
! RUN: %compare-fortran --fewer 1.05

subroutine sections(n, a, cube)
  implicit none
  integer, intent(in) :: n
  integer, intent(inout) :: a(-2:n), cube(0:n, n, 2:n)
  integer :: work(n), i
  work = 0
  work = a(1:n)
  a(-2:n:2) = 1
  a(n:0:-3) = a(n:0:-3) + 2
  a(1:n) = a(0:n - 1) + work
  do i = 2, n
    cube(1:n:2, 2, i) = i
    cube(0, :, i) = cube(3, 2, i) + a(1:n)
    cube(i, i, 2) = cube(0, 2, i) + cube(i, i, 2)
  end do
  a(-1) = 7
  a(-2:0) = a(-2:0) * 3
  a(0) = a(0) + a(-1)
end subroutine

subroutine masks(a, found)
  implicit none
  integer, intent(inout) :: a(16)
  logical, intent(out) :: found
  integer :: b(16), i, t, most
  b = 1
  where (a > 3) b = a
  forall (i = 2:16) a(i) = a(i - 1) + b(i)
  do concurrent (i = 1:16)
    t = a(i) + b(i)
    b(i) = t * t
    a(i) = b(i) - a(i)
  end do
  t = 3
  do concurrent (i = 1:16) local_init(t)
    t = t + i
    a(i) = a(i) + t
  end do
  t = 0
  most = 0
  do concurrent (i = 1:16) reduce(+:t) reduce(max:most)
    t = t + a(i)
    most = max(most, a(i))
  end do
  a(1) = t + most
  found = any(a == 3) .or. all(b > 0)
  a(2) = maxloc(a, 1) + count(b > 50) + dot_product(a, b / 100)
end subroutine

subroutine strings(text, n)
  implicit none
  character(*), intent(inout) :: text
  integer, intent(out) :: n
  character(8) :: word
  integer :: i
  word = 'xx'
  word = text
  n = 0
  do i = 1, len(text)
    if (text(i:i) == 'a') then
      n = n + 1
      text(i:i) = word(n:n)
    end if
  end do
end subroutine

program arrays
  implicit none
  integer :: a(16), cube(9 * 8 * 7), i
  character(12) :: text = 'banana bread'
  logical :: found
  a = [(mod(7 * i, 9), i = 1, 16)]
  cube = [(i, i = 1, size(cube))]
  call sections(8, a, cube)
  print *, a, sum(cube * [(mod(i, 13), i = 1, size(cube))])
  call masks(a, found)
  call strings(text, i)
  print *, a, found, text, i
end program
