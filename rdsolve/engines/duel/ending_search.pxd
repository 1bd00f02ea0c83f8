cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.endings cimport Endings
from rdsolve.engines.duel.programs cimport Programs

cdef i64 NO_DEADLINE, NOTHING, REPLAYED, SOLO_NODE, ALLOWANCE, SET_UP, IN_VAIN, TRY_EVERY

cdef class EndingSearch(Programs):
    cdef Endings endings
    cdef public i64 ending_allowance
    cdef i64 endings_in_vain
    cdef bint replaying

    cdef i64 ending(self, i64 time)
    @cython.locals(settled=bint)
    cdef i64 within(self, i64 time, i64 nodes)
    @cython.locals(matter=bint)
    cdef i64 lost_ending(self, i64 time)
    cdef void replay(self, i64 time, line) except *
