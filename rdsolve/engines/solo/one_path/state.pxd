cimport cython
from rdsolve.engines.common.memo cimport Memo, i64
from rdsolve.engines.solo.one_path.facts cimport PathFacts
from rdsolve.engines.solo.state cimport SoloState

cdef i64 BACK_JUMP, BACK_STEP, FLOATING, IN, LOOSE, MAX_LEGS, PLENTY, SOME_PLANK, START
cdef i64 TETHERED, FIELDS

@cython.final
cdef class PathState:
    cdef SoloState state
    cdef PathFacts facts
    cdef i64 words, key_width, top, ample
    cdef i64[::1] lying, stack, colours_of
    cdef i64 time, used, idles, pending, at, mode, credits, dumped, reserve, colours, pool
    cdef i64 missing, blockers, walking, every_size

    cdef void project(self, bint falls, bint scarce) noexcept
    @cython.locals(steps=i64, retraces=bint)
    cdef i64 first_mode(self, bint falls) noexcept
    cdef i64 leg(self, i64 k) noexcept
    cdef void set_leg(self, i64 k, i64 size) noexcept
    @cython.locals(matters=i64)
    cdef void lay(self, i64 k, i64 size) noexcept
    @cython.locals(legs=i64)
    cdef bint is_tight(self, i64 k) noexcept
    @cython.locals(legs=i64)
    cdef i64 room(self, i64 k) noexcept
    cdef i64 in_pool(self, i64 size) noexcept
    cdef void add_to_pool(self, i64 size) noexcept
    cdef void take_from_pool(self, i64 size) noexcept
    cdef void spend_dump(self) noexcept
    cdef void only_walk(self) noexcept
    cdef bint can_hold(self, i64 size, i64 colours) noexcept
    cdef void hold(self, i64 size, i64 colour) noexcept
    cdef void release(self, i64 size) noexcept
    cdef void pass_stop(self) noexcept
    cdef void write_key(self, Memo memo, i64 time) noexcept
    cdef void save(self) noexcept
    cdef void restore(self) noexcept
    cdef void forget(self) noexcept
    cdef i64 bits_in(self, i64 mask) noexcept
