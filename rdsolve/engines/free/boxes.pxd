cimport cython

ctypedef long long i64

cdef bint near(i64 ax, i64 ay, i64 bx, i64 by, i64 x, i64 y, i64 limit) noexcept
cdef bint blocks(i64[::1] shapes, i64 k, i64 ax, i64 ay, i64 bx, i64 by) noexcept
cdef i64 gap(i64 low, i64 high, i64 other_low, i64 other_high) noexcept
@cython.locals(corner=i64)
cdef bint covered(i64[::1] boxes, i64 i, i64[::1] shapes, i64 k) noexcept
@cython.locals(corner=i64)
cdef bint shadowed(i64[::1] boxes, i64 i, i64[::1] others, i64 j, i64[::1] shapes, i64 k) noexcept
@cython.locals(n=i64)
cdef void keep(i64[::1] boxes, i64 i, i64 count) noexcept

@cython.locals(kept=i64, box=i64, i=i64, k=i64, alive=bint, dx=i64, dy=i64)
cpdef i64 keep_standing(
    i64[::1] boxes, i64 count, i64[::1] shapes, i64[::1] centres, i64 rim
)
@cython.locals(
    kept=i64, partner=i64, blocker=i64, shape_count=i64, box=i64, i=i64, j=i64, _=i64,
    alive=bint, dx=i64, dy=i64, tried=i64,
)
cpdef i64 keep_linked(
    i64[::1] boxes, i64 count, i64[::1] others, i64 other_count, i64[::1] shapes,
    i64 least, i64 most, i64[::1] work,
)
@cython.locals(made=i64, box=i64, i=i64, j=i64, x=i64, y=i64, corner=i64)
cpdef i64 halve(i64[::1] boxes, i64 count, i64[::1] into)
@cython.locals(wide=bint, box=i64, i=i64)
cpdef bint shrink(i64[::1] boxes, i64 count)
