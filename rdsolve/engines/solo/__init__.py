"""The engine for questions in which only the hero moves a piece.

It is iterative deepening with transposition tables, over a hierarchy of relaxations. Each is more
generous and far cheaper than the one before, and is searched only where the next finds a win.

| relaxation | leaves out                                      | files                            |
|------------|-------------------------------------------------|----------------------------------|
| exact      | nothing                                         | `state`, `moves`, `kernel`       |
| sketch     | where the stones and planks that go unused lie  | the same, and `detours`          |
| relaxed    | cards that only spend a slot; plentiful stones  | `relaxed`                        |
| one path   | all of the board but one path                   | `one_path/`                      |
| count      | the order of that path's work                   | `path_bound`, `span_costs`,      |
|            |                                                 | `card_bound`, `whole_moves`      |

`engine` gives the answers, `deadlines` drives the kernel, and `task` and `codes` put a question
into numbers. `search` is the base of two searches, `ordering` sorts their moves, and `verdicts` and
`dominance` are transposition tables. `collector` lists all shortest lines, `least_work` picks the
one to show, `immediate` finds the wins that need no search, and `impossibility` proves that no
horizon is long enough.
"""

from rdsolve.engines.solo.engine import SoloEngine

__all__ = ["SoloEngine"]
