cimport cython
from rdsolve.engines.common.memo cimport Memo, i64
from rdsolve.engines.solo.one_path.supply cimport Supply
from rdsolve.engines.solo.state cimport SoloState
from rdsolve.engines.solo.span_costs cimport SpanCosts

cdef i64 HELD, LAID, MAX_LEGS, NEVER, NEW, SPARE_STONES, MAX_BLOCKERS, MAX_DEPTH
cdef i64 FEWEST_COPIES

@cython.final
cdef class PathFacts:
    cdef SoloState state
    cdef SpanCosts costs
    cdef readonly Memo names
    cdef i64 legs, blockers, short, stones, takeable, back_step, back_jump, whole_name, remote, spare
    cdef i64 standing, offset, copies
    cdef bint refined, from_home
    cdef readonly Supply supply
    cdef i64[::1] span, support, need, crossers, resting, room, side, village, toll, beside_pawn
    cdef i64[::1] cramped, side_on, landing, beyond, link, anchor, near, foreign, thresholds
    cdef i64[::1] steps, jumps, hops, to_build, apart, thirds
    cdef i64[::1] held, shortest, chord, stop_on, depth, kept, name, blocker, number, leg_on, to_pawn

    cdef void measure_pawns(self) noexcept
    @cython.locals(name=i64, surplus=i64, ample=bint)
    cdef bint set(self, i64[::1] path, i64[::1] edges, i64 legs, i64 underfoot, bint scarce) except -1
    @cython.locals(start=i64, facts=i64)
    cdef i64 surroundings(self, i64 k) noexcept
    cdef bint can_be_refined(self) noexcept
    cdef void set_start(self, i64 underfoot) noexcept
    @cython.locals(name=i64, on_path=bint, bare=i64, enough=bint, at_start=bint)
    cdef bint set_stones(self) except -1
    cdef void add_stone(self, i64 island) noexcept
    cdef void number_stone(self, i64 stone, i64 island) noexcept
    cdef i64 set_anchors(self, i64 k, bint landing) noexcept
    cdef void add_anchor(self, i64 row, i64 span, i64 support) noexcept
    @cython.locals(reached=i64, size=i64)
    cdef i64 name_anchors(self, i64 name, i64 row)
    cdef i64 in_reach(self, i64 row, i64 size) noexcept
    @cython.locals(alone=bint)
    cdef i64 set_foreign(self, i64 k) noexcept
    cdef bint may_take_dump(self, i64 span, i64 k) noexcept
    cdef bint comes_before(self, i64 support, i64 stop) noexcept
    @cython.locals(listed=bint, doubled=i64, long_legs=i64)
    cdef void set_stop(self, i64 k, bint scarce) noexcept
    @cython.locals(later=bint, open_ended=bint, leads_on=bint)
    cdef void set_sides(self, i64 k, bint scarce) noexcept
    cdef void set_landing(self, i64 k, i64 support) noexcept
    cdef void set_leg(self, i64 k) noexcept
    @cython.locals(third=i64)
    cdef void set_totals(self, i64 k) noexcept
    cdef bint needs_third_plank(self, i64 k) noexcept
    @cython.locals(planks=i64)
    cdef i64 enlist_all(self, i64 support) noexcept
    cdef i64 enlist(self, i64 plank) noexcept
    @cython.locals(earlier=i64)
    cdef bint is_double(self, i64 plank) noexcept
    cdef i64 name_blocker(self, i64 before, i64 i)
    cdef i64 intern(self, i64 before, i64 facts, i64 one, i64 other)
