! With this many variables, their tags are compared through their paths.
! RUN: %optimize-fortran | FileCheck %s --implicit-check-not=c111_i32

module many
  type pair
    integer :: left(4), right(4)
  end type
  integer, allocatable, dimension(:) :: a, b, c, d, e, f, g, h, k, l, m, n, o
  integer, allocatable, dimension(:) :: p, q, r, s, t, u, v, w, x, y, z
  type(pair), allocatable :: pairs(:)
contains

! CHECK-LABEL: func @_QMmanyPkeep_only_the_field_that_is_read
! CHECK: c222_i32
subroutine keep_only_the_field_that_is_read(i, j, seen)
  integer :: seen
  a(i) = 111; b(i) = 111; c(i) = 111; d(i) = 111; e(i) = 111; f(i) = 111
  g(i) = 111; h(i) = 111; k(i) = 111; l(i) = 111; m(i) = 111; n(i) = 111
  o(i) = 111; p(i) = 111; q(i) = 111; r(i) = 111; s(i) = 111; t(i) = 111
  u(i) = 111; v(i) = 111; w(i) = 111; x(i) = 111; y(i) = 111; z(i) = 111
  pairs(1)%left(i) = 111
  pairs(1)%right(i) = 222
  seen = pairs(j)%right(j)
  a(i) = 0; b(i) = 0; c(i) = 0; d(i) = 0; e(i) = 0; f(i) = 0
  g(i) = 0; h(i) = 0; k(i) = 0; l(i) = 0; m(i) = 0; n(i) = 0
  o(i) = 0; p(i) = 0; q(i) = 0; r(i) = 0; s(i) = 0; t(i) = 0
  u(i) = 0; v(i) = 0; w(i) = 0; x(i) = 0; y(i) = 0; z(i) = 0
  pairs(1)%left(i) = 0
  pairs(1)%right(i) = 0
end
end
