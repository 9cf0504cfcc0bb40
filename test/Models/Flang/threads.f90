! Other threads and images may read a store of 222.
! RUN: flang -fc1 -O2 -fopenmp -fcoarray -emit-fir %s -o - \
! RUN:   | %fir-opt --pass-pipeline='builtin.module(memssa-opt)' | FileCheck %s

! Each thread of the caller's team passes the same array.
! CHECK-LABEL: func @_QPkeep_orphaned_barrier
! CHECK: fir.store %c222_i32
subroutine keep_orphaned_barrier(a, me)
  integer :: a(*)
  a(me) = 222
  !$omp barrier
  a(me) = 0
end

! CHECK-LABEL: func @_QPkeep_barrier_in_callee
! CHECK: fir.store %c222_i32
subroutine keep_barrier_in_callee(a, me)
  integer :: a(*)
  a(me) = 222
  call meet()
  a(me) = 0
end

! CHECK-LABEL: func @_QPkeep_firstprivate
! CHECK: fir.store %c222_i32
subroutine keep_firstprivate(a)
  integer :: a(8)
  n = 222
  !$omp parallel do firstprivate(n)
  do i = 1, 8
    a(i) = n
  end do
end

! CHECK-LABEL: func @_QPkeep_mapped
! CHECK: fir.store %c222_i32
subroutine keep_mapped(k)
  n = 222
  !$omp target map(to: n) map(from: k)
  k = n
  !$omp end target
end

! CHECK-LABEL: func @_QPkeep_local_init
! CHECK: fir.store %c222_i32
subroutine keep_local_init(a)
  integer :: a(8)
  n = 222
  do concurrent (i = 1:8) local_init(n)
    a(i) = n
  end do
end

! CHECK-LABEL: func @_QPkeep_coarray
! CHECK: fir.store %c222_i32
subroutine keep_coarray(k)
  integer, save :: n[*]
  n = 222
  sync all
  k = n
  n = 0
end
