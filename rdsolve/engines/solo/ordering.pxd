cimport cython
from rdsolve.engines.common.memo cimport i64
from rdsolve.engines.solo.state cimport SoloState
from rdsolve.engines.solo.path_bound cimport PathBound

cdef i64 CANCEL, CREDIT, DRAGON, FALL, HOP, IDLE, JUMP, LAY, MOVE1, PROMISE, STEP, STONE, STONE2
cdef i64 FLOAT, KIND_SHIFT, PLANK1, REMOVE, STONE1, TAKE, UNSTONE, X_SHIFT, Y_SHIFT, HINTED, USEFUL, HARMLESS, DOUBTFUL, HARMFUL

@cython.final
cdef class Ordering:
    cdef SoloState state
    cdef PathBound bound
    cdef public bint tidy

    @cython.locals(hinted=i64)
    cdef i64 score(self, i64 card, i64 kind, i64 x, i64 y) noexcept
    cdef bint is_last_piece(self, i64 card, i64 kind) noexcept
    @cython.locals(alike=bint)
    cdef bint follows_hint(self, i64 kind, i64 x, i64 y) noexcept
    cdef i64 place_on_path(self, i64 place) noexcept
    @cython.locals(useful=i64)
    cdef i64 merit(self, i64 card, i64 kind, i64 x, i64 y) noexcept
    @cython.locals(both=i64)
    cdef i64 stone_score(self, i64 card, bint useful, i64 place) noexcept
    cdef bint touches_path(self, i64 span) noexcept
    @cython.locals(blocks=i64)
    cdef i64 take_score(self, i64 plank) noexcept
    @cython.locals(room=i64)
    cdef i64 crowds(self, i64 support) noexcept
