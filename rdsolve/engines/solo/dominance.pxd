cimport cython
from rdsolve.engines.common.memo cimport Memo, i64

cdef i64 SLOT_SHIFT, DEADLINE_SHIFT, WON, NEXT_SHIFT, DOMAINS, OPTIONS, FIELDS

@cython.final
cdef class Dominance:
    cdef object budget
    cdef readonly Memo memo
    cdef readonly i64[::1] turn
    cdef i64[::1] records, slot, live_before
    cdef i64 last, domains, options

    @cython.locals(cancelled=i64[::1], ends_turn=i64[::1], ordered=i64[::1], allowed=i64[::1],
                   dragons=i64[::1], live=i64[::1], start=i64, alike=i64, time=i64, same=bint)
    cdef void number_slots(self, object task)
    cdef void clear(self) noexcept
    cdef i64 cards(self, i64 used, i64 time, i64 deadline) noexcept
    cdef i64 verdict(self, i64 entry, i64 cards) noexcept
    cdef i64 note(self, i64 entry, i64 cards, bint won)
    cdef bint says_less(self, i64 number, i64 cards, bint won) noexcept
    cdef bint has_all_of(self, i64 number) noexcept
    cdef bint has_no_more_than(self, i64 number) noexcept
    cdef void erase(self, i64 number) noexcept

cdef bint dominates(i64 one, i64 other) noexcept
