cimport cython

from rdsolve.engines.duel.pieces cimport Pieces
from rdsolve.engines.common.memo cimport Memo, i64

cdef i64 NOTHING, STEP, PLANK, STONE, REMOVAL, PAWN, UNREACHABLE, NO_LOT, REMEMBERED

@cython.final
cdef class RouteEstimate:
    cdef Pieces pieces
    cdef Memo memo
    cdef i64 version, salt, board_words, width, work
    cdef i64[::1] cost, route, plank, length, total, lacking, planned
    cdef i64[::1] remembered, price, spoken_for, weight, distance, toll, full_toll, landing, sweep, swept
    cdef bint has_covers

    cdef i64 plan(self, i64 player) noexcept
    cdef inline i64 lot(self, i64 number) noexcept
    cdef inline i64 is_full(self, i64 support) noexcept
    cdef inline i64 obstacles(self, i64 span) noexcept
    @cython.locals(enough=i64, sizes=i64)
    cdef void find_costs(self, i64 player) noexcept
    @cython.locals(toll=i64, tolls=i64, cost=i64)
    cdef void weigh_spans(self, i64 player) noexcept
    cdef inline void weigh(self, i64 span, i64 cost) noexcept
    @cython.locals(queue=i64[::1], rank=i64[::1], head=i64, tail=i64, top=i64)
    cdef void order_spans(self, i64 player) noexcept
    @cython.locals(gain=i64, k=i64, first=i64, stop=i64)
    cdef void spread(self, i64 player) noexcept
    cdef inline i64 relax(self, i64 span, i64 near, i64 far) noexcept
    @cython.locals(bits=i64, word=i64, span=i64, rise=i64, cost=i64)
    cdef void fill_row(self, i64 row) noexcept
    @cython.locals(least=i64, taken=i64, leads_on=i64)
    cdef i64 onward(self, i64 player, i64 support) noexcept
    cdef bint stood_on(self, i64 span, i64 player) noexcept
    cdef inline i64 better_end(self, i64 player, i64 place) noexcept
    cdef inline i64 cost_from(self, i64 player, i64 place) noexcept
    cdef void trace(self, i64 player) noexcept
    cdef inline i64 rank_of(self, i64 player, i64 span) noexcept
    cdef bint passes(self, i64 player, i64 island) noexcept
    cdef bint is_exit(self, i64 player, i64 span) noexcept
    cdef inline bint ends_at(self, i64 span, i64 support) noexcept
    cdef bint hinders(self, i64 player, i64 span, i64 added) noexcept
    cdef void plan_all(self) noexcept
    @cython.locals(least=i64, rank=i64)
    cdef i64 leader(self, i64 player) noexcept
