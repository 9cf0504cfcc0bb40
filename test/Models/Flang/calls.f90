! What a procedure or the runtime may do with an address. A store of 111 is dead,
! and one of 222 must stay.
! RUN: %optimize-fortran | FileCheck %s --implicit-check-not=c111_i32

! CHECK-LABEL: func @_QPremove_across_output
subroutine remove_across_output()
  n = 111
  print *, 'hello'
end

! CHECK-LABEL: func @_QPremove_across_math
subroutine remove_across_math(n, x)
  n = 111
  x = nint(x)
  n = 0
end

! CHECK-LABEL: func @_QPremove_unread_argument
subroutine remove_unread_argument(k)
  n = 111
  call overwrite(n)
  k = n
end

subroutine overwrite(n)
  n = 0
end

! The callee may look at its INTENT(OUT) argument, or leave it as it is.
! CHECK-LABEL: func @_QPkeep_intent_out
! CHECK: fir.store %c222_i32
subroutine keep_intent_out()
  interface
    subroutine produce(n)
      integer, intent(out) :: n
    end
  end interface
  n = 222
  call produce(n)
end

! CHECK-LABEL: func @_QPkeep_intent_in
! CHECK: fir.call @_QPconsume
! CHECK-NEXT: fir.load
subroutine keep_intent_in(k)
  interface
    subroutine consume(n)
      integer, intent(in) :: n
    end
  end interface
  n = 1
  call consume(n)
  k = n
end

! CHECK-LABEL: func @_QPkeep_kept_address
! CHECK: fir.store %c222_i32
subroutine keep_kept_address()
  call start(n)
  n = 222
  call finish()
end

! CHECK-LABEL: func @_QPkeep_failed_read
! CHECK: fir.store %c222_i32
subroutine keep_failed_read(k)
  n = 222
  read (*, *, iostat=k) n
  k = n
end

! CHECK-LABEL: func @_QPkeep_namelist
! CHECK: fir.store %c222_i32
subroutine keep_namelist()
  integer, save :: n
  namelist /group/ n
  n = 222
  write (*, group)
  n = 0
end

! CHECK-LABEL: func @_QPkeep_pending_read
! CHECK: fir.call @_FortranAioBeginWait
! CHECK: fir.load
subroutine keep_pending_read(k)
  integer, asynchronous :: n
  read (10, asynchronous='yes') n
  k = n
  wait (10)
  k = k + n
end

! CHECK-LABEL: func @_QPkeep_before_stop
! CHECK: fir.store %c222_i32
subroutine keep_before_stop(n, k)
  n = 222
  if (k > 0) stop
  n = 0
end

! CHECK-LABEL: func @_QPkeep_indirect
! CHECK: fir.store %c222_i32
subroutine keep_indirect(action)
  external action
  n = 222
  call action(n)
end
