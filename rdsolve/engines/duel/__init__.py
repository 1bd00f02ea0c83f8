"""The engine for forced wins, against opponents who act.

It is a depth-first AND/OR search at ever later deadlines. Each verdict carries a relevance zone,
the facts that its proof looked at, so that one placement outside the zone answers for them all.
Alternatives share the effort in growing allowances. Once no opponent acts any more, what a short
search leaves unsettled is handed to the solo engine.

| files                                 | their job                                             |
|---------------------------------------|-------------------------------------------------------|
| `pieces`, `script`, `goal`, `codes`   | the position, the cards and the goal, as integers     |
| `kernel`, `programs`                  | the search: a turn's stages, and its cards            |
| `choices`, `planks`, `removals`, `walks`, `written` | one card's choices                      |
| `shortlist`, `detours`                | the choices that each side tries first                |
| `zone`, `transpositions`              | relevance zones, and the verdicts kept with them      |
| `record_trees`                        | how a kept verdict is found                           |
| `bounds`                              | verdicts that need no search, by the next three rows  |
| `path_bound`, `card_bound`, `distances` | a target that is too far for the cards              |
| `visits`, `itineraries`, `stops`, `other_pawns` | where the path bound has been, and may jump |
| `gaps`                                | the empty spans that any path has ahead               |
| `static_win`                          | a win from the last plank                             |
| `ending_search`, `endings`            | a turn with no opponent, and the solo engine's verdicts |
| `oracle`, `likely_moves`              | play on the reference, with the kernel's verdicts     |
| `engine`, `listing`, `strategy`       | an answer, its lines and its strategy                 |
| `explanations`, `variations`, `defences` | why a program wins, and why one fails              |
| `plans`, `follower`                   | one variation's line, and the proof that none is lacking |
| `least_work`                          | the line of best play that is shown                   |
| `resistance`                          | the longest that a hero holds out, if not long enough |
| `rollouts/`                           | quick, inexact games on the same integers, for advice |
"""

from rdsolve.engines.duel.engine import DuelEngine
from rdsolve.engines.duel.likely_moves import Move, moves
from rdsolve.engines.duel.oracle import Oracle
from rdsolve.engines.duel.rollouts import Rollouts, Screening, rollout_action
from rdsolve.engines.duel.strategy import line_as_strategy

__all__ = [
    "DuelEngine",
    "Move",
    "Oracle",
    "Rollouts",
    "Screening",
    "line_as_strategy",
    "moves",
    "rollout_action",
]
