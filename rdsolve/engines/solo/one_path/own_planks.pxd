cimport cython
from rdsolve.engines.common.memo cimport Memo, i64

cdef i64 DUMPED, RESERVED, MOST_OWN

@cython.final
cdef class OwnPlanks:
    cdef readonly Memo memo
    cdef Memo shapes, moves
    cdef readonly i64[::1] place, domain
    cdef i64[::1] ones, unions
    cdef readonly i64 count
    cdef i64 loaded

    cpdef i64 start(self, i64 sizes)
    cdef i64 longest_reserve(self, i64 own) noexcept
    cdef i64 dumped_sizes(self, i64 own) noexcept
    @cython.locals(planks=i64)
    cdef i64 planks_at(self, i64 own, i64 place) noexcept
    @cython.locals(planks=i64, worth=i64, last=i64, highest=i64, rank=i64)
    cpdef i64 choices(self, i64 own, i64 place, i64 sizes, bint longest_first) noexcept
    cdef i64 shape(self, i64 own) noexcept
    cdef i64 domains(self, i64 own) noexcept
    cdef i64 changed(self, i64 own, i64 planks, i64 place, i64 sizes)
    cdef i64 find(self, i64 own, i64 place) noexcept
    cdef bint has_stand_in(self, i64 i, i64 sizes) noexcept
    cpdef i64 moved(self, i64 own, i64 i, i64 place, i64 sizes)
    cpdef i64 lacking(self, i64 own, i64 size)
    @cython.locals(planks=i64, i=i64)
    cdef bint propagate(self) noexcept
    @cython.locals(places=i64, domains=i64, reserve=i64, held=i64, dumped=i64)
    cdef i64 number(self)
    @cython.locals(i=i64, last=i64)
    cdef void sort(self) noexcept
    cpdef void load(self, i64 own) noexcept
