! Flang converts the address of a VOLATILE character to a plain type before it
! loads one character. The variable is still volatile, so the load must stay in
! the loop.

! RUN: %optimize-fortran | FileCheck %s

! CHECK: fir.do_loop
! CHECK: fir.load {{.*}}!fir.char
! CHECK: fir.result

integer function poll(text, n) result(seen)
  character(*), volatile :: text
  seen = 0
  do i = 1, n
    seen = max(seen, ichar(text(1:1)))
  end do
end function
