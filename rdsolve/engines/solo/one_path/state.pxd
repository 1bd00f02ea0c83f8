cimport cython
from rdsolve.engines.common.memo cimport Memo, i64
from rdsolve.engines.solo.one_path.facts cimport PathFacts
from rdsolve.engines.solo.state cimport SoloState

cdef i64 ANY_SIZE, FLOATING, IN, LOOSE, MAX_LEGS, ON, PLENTY, SIZED, SOME_PLANK, TETHERED, WALKING
cdef i64 FIELDS, FOREIGN, DUMP, COUNTED, NO_CARD

@cython.final
cdef class PathState:
    cdef SoloState state
    cdef PathFacts facts
    cdef i64 words, key_width, top, ample
    cdef i64[::1] lying, stack, colours_of, ones
    cdef i64 time, used, idles, pending, at, mode, credits, dumped, dumps, settled, reserve, colours
    cdef i64 pool, missing, blockers, detail, short, spare, trail, every_size, laid

    cdef void project(self, bint falls, bint scarce) noexcept
    @cython.locals(retraces=bint)
    cdef i64 first_mode(self, bint falls) noexcept
    cdef bint is_home(self) noexcept
    cdef i64 leg(self, i64 k) noexcept
    cdef void set_leg(self, i64 k, i64 size) noexcept
    cdef i64 last_leg(self) noexcept
    @cython.locals(matters=bint)
    cdef void lay(self, i64 k, i64 size) noexcept
    cdef bint may_be_in_the_way(self, i64 k) noexcept
    @cython.locals(legs=i64)
    cdef bint is_tight(self, i64 k) noexcept
    @cython.locals(known=i64)
    cdef i64 room(self, i64 k) noexcept
    @cython.locals(unseen=i64)
    cdef bint has_room_for_dump(self) noexcept
    cdef i64 sides(self, i64 k) noexcept
    cdef i64 in_pool(self, i64 size) noexcept
    cdef bint abounds(self, i64 size) noexcept
    cdef void add_to_pool(self, i64 size) noexcept
    cdef void take_from_pool(self, i64 size) noexcept
    cdef void dump(self, i64 size) noexcept
    cdef void count_dump_gone(self) noexcept
    cdef void settle(self, i64 size) noexcept
    cdef bint is_anchored(self, i64 size, i64 without) noexcept
    cdef bint is_easy(self) noexcept
    cdef void drop_detail(self) noexcept
    cdef void allow_any_size(self) noexcept
    cdef void only_count(self) noexcept
    cdef i64 longest_lacking(self) noexcept
    cdef void only_walk(self) noexcept
    cdef bint can_hold(self, i64 size, i64 colours) noexcept
    cdef void hold(self, i64 size, i64 colour) noexcept
    cdef void release(self, i64 size) noexcept
    cdef i64 owed(self) noexcept
    cdef i64 supply(self) noexcept
    cdef bint is_bare(self, i64 stone) noexcept
    cdef void take_stone(self, i64 stone) noexcept
    cdef void forget_stones(self) noexcept
    cdef void pass_stop(self) noexcept
    cdef void pool_passed(self, i64 last_leg, i64 blockers) noexcept
    cdef void write_key(self, Memo memo, i64 turn) noexcept
    @cython.locals(k=i64)
    cdef void read_key(self, Memo memo, i64 entry) noexcept
    cdef void unpack(self, i64 packed) noexcept
    cdef i64 stones_and_dumps(self) noexcept
    cdef void save(self) noexcept
    cdef void restore(self) noexcept
    cdef void forget(self) noexcept
    cdef i64 bits_in(self, i64 mask) noexcept
