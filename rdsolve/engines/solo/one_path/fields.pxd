cimport cython
from rdsolve.engines.common.memo cimport Memo, i64
from rdsolve.engines.solo.one_path.facts cimport PathFacts
from rdsolve.engines.solo.one_path.layout cimport Layout
from rdsolve.engines.solo.one_path.own_planks cimport OwnPlanks
from rdsolve.engines.solo.one_path.pattern cimport Pattern
from rdsolve.engines.solo.state cimport SoloState

cdef i64 COUNTED, FRESH_STOPS, FIELDS, MAX_LEGS, MOST_FOLLOWED, MOST_SPURS, NO_CARD
cdef i64 SPUR_BITS, SPURS_IN_A_WORD

cdef class PathFields:
    cdef SoloState state
    cdef PathFacts facts
    cdef Layout layout
    cdef readonly Pattern pattern
    cdef OwnPlanks own_planks
    cdef i64 words, key_width, top
    cdef i64[::1] lying, stack
    cdef i64 time, used, idles, pending, at, mode, credits, dumped, dumps, settled, reserve, colours
    cdef i64 pool, missing, blockers, detail, short, spare, trail, laid, own, laden
    cdef i64 located, eager, spot, fresh, old_credits, spurs, more_spurs

    cdef i64 name(self) noexcept
    cdef bint sees_only_pattern(self) noexcept
    cdef bint sees_lengths(self) noexcept
    cdef i64 domains(self) noexcept
    @cython.locals(ages=i64)
    cdef i64 options(self) noexcept
    @cython.locals(shape=i64, reserve=i64)
    cdef void write_key(self, Memo memo, i64 turn) noexcept
    @cython.locals(k=i64)
    cdef void read_key(self, Memo memo, i64 entry) noexcept
    cdef void unpack(self, i64 packed) noexcept
    cdef i64 stones_and_dumps(self) noexcept
    cdef i64 location(self) noexcept
    cdef void unpack_location(self, i64 packed) noexcept
    cdef i64 ages_and_reserve(self) noexcept
    cdef void unpack_ages_and_reserve(self, i64 packed) noexcept
    cdef i64 spur_code(self, i64 i) noexcept
    @cython.locals(code=i64, change=i64)
    cdef void set_spur_code(self, i64 i, i64 span, i64 colour) noexcept
    cdef i64 spur_colour(self, i64 i) noexcept
    cdef i64 spur(self, i64 i) noexcept
    cdef i64 spur_leg(self, i64 i) noexcept
    cdef bint is_on_spur(self, i64 i) noexcept
    @cython.locals(codes=i64, spurs=i64, i=i64)
    cdef i64 spurs_at(self, i64 support) noexcept
    @cython.locals(count=i64, codes=i64)
    cdef i64 count_spurs(self) noexcept
    cdef void save(self) noexcept
    cdef void restore(self) noexcept
    cdef void forget(self) noexcept
