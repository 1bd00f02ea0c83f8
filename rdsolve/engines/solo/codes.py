"""The numbers that the solo kernel's modules share.

A move is one part of a card, packed in one integer: its card, its kind, and two numbers x and y.
Places are numbered with the villages first, then the planks.
"""

from rdsolve.engines.common.cards import DRAGON, JUMP, MOVE1, MOVE2, PLANK1, PLANK2, STONE1, STONE2

NO_CARD = 31
STONE_CARDS = 1 << STONE1 | 1 << STONE2
PLANK_CARDS = 1 << PLANK1 | 1 << PLANK2
PAWN_CARDS = 1 << MOVE1 | 1 << MOVE2 | 1 << JUMP

# Kinds of move.
IDLE = 0  # a dragon, `none` or `stays`
CANCEL = 1  # in a sketch, it may have NO_CARD
STONE = 2  # on support x
LAY = 3  # plank x on span y
LOSE = 4  # plank x
TAKE = 5  # plank x
UNSTONE = 6  # from support x
STEP = 7  # to place x
HOP = 8  # to place x, over place y
FALL = 9
CREDIT = 10  # sketch only: a stone, somewhere
UNCREDIT = 11  # sketch only: take back such a stone
FLOAT = 12  # sketch only: plank x, somewhere that the pawn never steps
PROMISE = 13  # sketch only: plank x on span y, where the pawn will step
FORFEIT = 14  # a `remove none` that cancels the rest of the turn
IMPOSSIBLE = 15  # a written choice that no position allows

KIND_SHIFT, X_SHIFT, Y_SHIFT, SCORE_SHIFT = 5, 9, 20, 36
# Compiled, `1 << k` has only 32 bits, so wider masks come from this table.
BITS = tuple(1 << k for k in range(60))
OPEN = -1  # in place of a written choice

# Where a plank is, if not on a span.
GONE, IN_RESERVE, FLOATING = -3, -2, -1

# What a span is to a route: see `SpanCosts`.
NEW, LAID, HELD, SHARED, BARRED = range(5)

BY_A, BY_B = 2, 4  # the end by which a span is entered: see `Reach`
FAR = 2  # distances from a path are told apart up to this many spans
NEVER = 1000  # later than any horizon, and further than any route

# Where the pawn is in a one-path search, and how much detail that keeps: see `PathState`.
ON, AHEAD, SIDE, DUMP, IN, LOOSE, TETHERED, TETHERED_TWICE, AWAY = range(9)
SIZED, ANY_SIZE, COUNTED, WALKING = range(4)
LAZY, EAGER = 4, 8  # added to the detail, for a path state's `level`, if the pawn is located
MAX_LEGS, MAX_BLOCKERS = 44, 40
FEW_PLANKS = 4  # With no more in the game, it matters much which of them goes where.
PLENTY = 3  # a count in the pool that never runs out
SPARE_STONES = 2  # A supply with this many beyond a path's own is taken never to run out.
MOST_SPURS, LAZY_SPURS = 9, 2  # how many dumped planks' spans are remembered: see `LocatedMoves`
MOST_FOLLOWED = 24  # A located path state has room for the ages of no more credits.
MOST_FREED = 4  # Freeing more stones takes no fewer planks, so it is safe to look at only these.
FRESH_STOPS = (1 << 26) - 1  # a bit for each stop whose stone's age is remembered
# On a leg, in place of a size: one of `OwnPlanks`, the other colour's plank that lay there at the
# start, or just any.
OWN, FOREIGN, SOME_PLANK = 13, 14, 15
MOST_OWN = 6  # A key has room for no more `OwnPlanks`. Any others keep their sizes.
# Where one of `OwnPlanks` is. Leg k is ON_LEG + k. One that is UNSEEN is no longer followed.
RESERVED, DUMPED, SETTLED, PASSED, UNSEEN, ON_LEG = range(6)
# Beside a path state's used cards: in this turn the reserve has been empty, or the pawn at home.
EMPTIED, LEFT_HOME = 1 << DRAGON, 2 << DRAGON
