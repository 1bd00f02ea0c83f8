"""The search for puzzles in which only the hero moves a piece.

It looks at a position in four ways, each more generous and far cheaper than the one before. Each is
searched only where the next finds a win.

| view      | leaves out                                       | modules                          |
|-----------|--------------------------------------------------|----------------------------------|
| exact     | nothing                                          | `state`, `moves`, `kernel`       |
| sketch    | where the stones and planks that go unused lie   | the same                         |
| rehearsal | all of the board but one path                    | `scene`, `outline`, `rehearsal`  |
| count     | the order of that path's work                    | `terrain`, `survey`, `schedule`  |
"""

from rdsolve.search.solo.solver import Kind, Solo, is_compiled

__all__ = ["Kind", "Solo", "is_compiled"]
