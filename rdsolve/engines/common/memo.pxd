cimport cython

ctypedef long long i64

cdef i64 FIRST_CAPACITY, ENTRY_BITS, HALF

@cython.final
cdef class Memo:
    cdef object budget
    cdef readonly i64 width, count
    cdef i64 capacity, mask, tag
    cdef readonly i64[::1] key, keys, values
    cdef i64[::1] buckets, factors

    cpdef i64 entry(self, i64 default)
    cpdef i64 find(self) noexcept
    @cython.locals(code=i64)
    cdef i64 bucket(self) noexcept
    cdef i64 product(self, i64 word, i64 i) noexcept
    @cython.locals(code=i64, capacity=i64)
    cdef void grow(self) except *
    cpdef void clear(self) noexcept

cdef i64 stirred(i64 code) noexcept
