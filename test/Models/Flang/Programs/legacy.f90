! COMMON, EQUIVALENCE, SAVE, ENTRY, Cray pointers, and unstructured control.
! RUN: %compare-fortran --fewer 1.2

subroutine tally()
  common /state/ n, values(50), total, hits
  integer hits
  total = 0
  do 10 i = 1, n
    values(i) = values(i) * 0.5
    total = total + values(i)
    hits = hits + 1
10 continue
end

subroutine overlay()
  common /state/ words(53)
  integer words, pair(2)
  integer(8) both
  equivalence (pair, both), (words(53), last)
  both = 1
  pair(2) = 3
  print *, both
  do i = 50, 53
    last = last + 1
    if (i == 53) words(i) = words(i) * 2
  end do
  print *, last
end

integer function counter()
  integer restart
  integer, save :: calls = 0
  calls = calls + 1
  counter = calls
  return
entry restart()
  calls = 100
  restart = 0
end

subroutine cray(y)
  real y(4)
  real, target :: x(4)
  real view(4)
  pointer (p, view)
  p = loc(x(2))
  x = y
  x(3) = 1
  view(2) = view(2) + 5
  x(1) = x(3)
  x(3) = 0
  y = x
end

subroutine classify(codes, n, score)
  integer codes(n), score
  do i = 1, n
    select case (codes(i))
    case (1)
      score = score + 1
    case (2:4)
    case (9)
      exit
    case (7)
      cycle
    case default
      score = score * 2
    end select
    score = score + i
  end do
  k = 1
  goto (20, 30) n - 6
  k = 2
20 k = k + score
30 score = score + k
end

program legacy
  common /state/ n, values(50), total, hits
  integer hits, counter, restart, score
  real x(4)
  n = 50
  values = [(i, i = 1, 50)]
  hits = 0
  do i = 1, 4
    call tally()
  end do
  print *, total, hits
  call overlay()
  i = counter()
  j = restart()
  k = counter()
  x = 0
  call cray(x)
  print *, i, j, k, x
  score = 0
  do i = 6, 8
    call classify([1, 3, 5, 7, 2, 1, 9, 1], i, score)
    print *, score
  end do
end
