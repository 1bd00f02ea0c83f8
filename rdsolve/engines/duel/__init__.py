"""The engine for forced wins, against opponents who act.

It is a depth-first AND/OR search at ever later deadlines. Each verdict carries a relevance zone,
the facts that its proof looked at, so that one placement outside the zone answers for them all.

| files                                 | their job                                             |
|---------------------------------------|-------------------------------------------------------|
| `pieces`, `script`, `codes`           | the position and the cards, as integers               |
| `kernel`, `choices`, `written`        | the search: a turn's cards, and one card's choices    |
| `zone`, `transpositions`              | relevance zones, and the verdicts kept with them      |
| `path_bound`, `card_bound`, `distances` | losses that need no search                          |
| `static_win`                          | wins that need none                                   |
| `oracle`                              | play on the reference, with the kernel's verdicts     |
| `engine`, `defences`, `listing`, `strategy` | an answer, its refutations, lines and strategy  |
| `resistance`                          | the longest that a hero holds out, if not long enough |
| `rollouts/`                           | quick, inexact games on the same integers, for advice |
"""

from rdsolve.engines.duel.engine import DuelEngine
from rdsolve.engines.duel.likely_moves import Move, moves
from rdsolve.engines.duel.oracle import Oracle
from rdsolve.engines.duel.rollouts import Rollouts, rollout_action
from rdsolve.engines.duel.strategy import line_as_strategy

__all__ = [
    "DuelEngine",
    "Move",
    "Oracle",
    "Rollouts",
    "line_as_strategy",
    "moves",
    "rollout_action",
]
