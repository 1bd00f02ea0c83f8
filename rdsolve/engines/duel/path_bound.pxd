cimport cython

from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.duel.card_bound cimport CardBound
from rdsolve.engines.duel.gaps cimport Gaps
from rdsolve.engines.duel.itineraries cimport Itineraries
from rdsolve.engines.duel.other_pawns cimport OtherPawns
from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.duel.script cimport Script
from rdsolve.engines.duel.shortlist cimport Shortlist
from rdsolve.engines.duel.visits cimport Visits
from rdsolve.engines.duel.zone cimport Zone

cdef i64 CLEARS, FALLS, FETCHES, GUARD, HELD, MOST, NO_JUMPS, NOTHING, PLANKS, STAY, STONES
cdef i64 SHUNNED, NO_GIFTS, GIFTS, STONE2, JUMP_NEEDS, SHORT_JUMPS, PATIENCE, RECENT, REUSES
cdef i64 LAST_PATH, LONGEST, SIZED, WEIGHING, ENDLESS, FEW_PLANKS, SHORT_SEARCH

@cython.final
cdef class Start:
    cdef i64[::1] distance, toll, exits

@cython.final
cdef class PathBound:
    cdef Pieces pieces
    cdef CardBound card_bound
    cdef Zone zone
    cdef Script script
    cdef Shortlist shortlist
    cdef Visits visits
    cdef Gaps gaps
    cdef OtherPawns others
    cdef Itineraries itineraries
    cdef Start start
    cdef dict starts
    cdef bint hasty, unhelped, counts_gaps, has_gaps
    cdef i64 now, islands, runner, village, span, first, second, origin, patience, cards, effort
    cdef i64 kind, spread, longest
    cdef public i64 short_search
    cdef i64[::1] given, first_bit, toll, to_target, recent, last_zones, reuses, exit, last_paths

    @cython.locals(shuns=bint, needs=i64, kind=i64)
    cdef bint has_path(self, i64 time)
    cdef bint look_from(self, i64 time, i64 defence)
    @cython.locals(found=bint)
    cdef bint possible(self, i64 time)
    @cython.locals(facts=i64)
    cdef void keep_zone(self) noexcept
    @cython.locals(needs=i64)
    cdef void weigh(self, i64 time, Shortlist shortlist) except *
    cdef void plan(self, i64 limit, i64 now, bint hasty) except *
    @cython.locals(reserve=i64, gifts=i64, size=i64)
    cdef bint some_path(self, i64 time, i64 needs, i64 kind)
    @cython.locals(origin=i64, end=i64)
    cdef bint leads_from(self, i64 place, i64 needs, i64 reserve)
    cdef i64 next_gift(self, i64 player, i64 size) noexcept
    cdef i64 with_plank(self, i64 planks, i64 size) noexcept
    cdef inline i64 allowed(self, i64 needs) noexcept
    cdef inline bint fits(self, i64 support, i64 steps, i64 needs) noexcept
    @cython.locals(held=i64, gifts=i64)
    cdef bint fits_gaps(self, i64 support, i64 steps, i64 needs, i64 reserve) noexcept
    @cython.locals(arrives=bint, weighing=bint, hoped=i64, kept=i64, onward=i64, found=bint)
    cdef bint leads_on(self, i64 support, i64 steps, i64 needs, i64 reserve, i64 demand) noexcept
    cdef inline i64 more(self, i64 needs, i64 field) noexcept
    cdef inline bint can_ignore(self, i64 fact) noexcept
    cdef inline bint is_charged_bare(self, i64 support) noexcept
    cdef inline i64 with_next_gift(self, i64 support, i64 needs) noexcept
    @cython.locals(written=bint, sized=bint, gifts=i64, reaching=i64)
    cdef bint builds(self, i64 span, i64 other, i64 steps, i64 needs, i64 reserve, i64 demand) noexcept
    @cython.locals(least=i64, left=i64)
    cdef i64 least_lacking(self, i64 span, i64 reserve) noexcept
