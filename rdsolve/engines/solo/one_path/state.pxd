cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.one_path.facts cimport PathFacts
from rdsolve.engines.solo.one_path.fields cimport PathFields
from rdsolve.engines.solo.state cimport SoloState

cdef i64 AHEAD, COUNTED, DUMPED, FOREIGN, IN, ON_LEG, OWN, PASSED, PLENTY, EAGER, LAZY, SETTLED, SIZED
cdef i64 SOME_PLANK, SPARE_STONES, FRESH_STOPS, LOOSE, TETHERED, TETHERED_TWICE, UNSEEN, WALKING

@cython.final
cdef class PathState(PathFields):
    cdef i64 ample, every_size
    cdef i64[::1] colours_of, ones

    cdef bint is_home(self) noexcept
    cdef i64 in_reach(self, i64 size) noexcept
    cdef i64 place(self) noexcept
    @cython.locals(planks=i64, i=i64)
    cdef i64 planks_on(self, i64 span) noexcept
    cdef bint may_take_stones(self) noexcept
    cdef bint falls(self) noexcept
    cdef bint is_tethered(self) noexcept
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
    @cython.locals(matters=bint)
    cdef void lay_own(self, i64 k, i64 i, i64 need)
    @cython.locals(i=i64)
    cdef bint shift_own(self, i64 start, i64 end) except -1
    cdef i64 longest_reserve(self) noexcept
    @cython.locals(sizes=i64, size=i64)
    cdef i64 longest_dump(self) noexcept
    cdef void place_dump(self, i64 size) noexcept
    cdef void count_dump_gone(self) noexcept
    cdef void settle(self, i64 size, i64 own)
    cdef bint always_reaches(self, i64 row, i64 size) noexcept
    cdef bint is_anchored(self, i64 size, i64 without) noexcept
    cdef bint may_land_on_dump(self) noexcept
    cdef i64 far_ends(self, i64 size) noexcept
    cdef void spend_credit(self, i64 bit) noexcept
    cdef void set_spur(self, i64 i, i64 span, i64 size, i64 colour) noexcept
    cdef void move_spur(self, i64 start, i64 end)
    cdef void add_spur(self, i64 span, i64 size, i64 colour)
    @cython.locals(later=i64)
    cdef void delete_spur(self, i64 i)
    @cython.locals(i=i64)
    cdef void forget_spurs(self, i64 most)
    cdef i64 absent(self) noexcept
    cdef void put_stones(self, i64 stops) noexcept
    cdef void put_old_stone(self, i64 bit) noexcept
    cdef bint is_easy(self) noexcept
    cdef i64 level(self) noexcept
    cdef i64 longest_lacking(self) noexcept
    @cython.locals(known=i64, colours=i64)
    cdef i64 known_colours(self) noexcept
    @cython.locals(others=bint, colours=i64, i=i64, k=i64, plank=i64)
    cdef i64 possible_colours(self, i64 size) noexcept
    cdef bint can_hold(self, i64 colours) noexcept
    cdef void hold(self, i64 size, i64 colour) noexcept
    cdef i64 colour(self, i64 size) noexcept
    cdef void release(self, i64 size) noexcept
    cdef i64 margin(self) noexcept
    @cython.locals(over=i64)
    cdef i64 supply(self) noexcept
    cdef bint is_bare(self, i64 stone) noexcept
    cdef void take_stone(self, i64 stone)
    cdef void forget_stones(self)
    cdef void pass_stop(self)
    cdef void pool_passed(self, i64 last_leg, i64 blockers)
    cdef i64 bits_in(self, i64 mask) noexcept
