"""The solver for free stones, which may stand at any of very many points.

A line is split into its shape and its coordinates. The shapes are searched in a *relaxed* game,
which holds every real line, so the relaxed game's least length is a lower bound:

- any card may be played for no effect, and move2 may take one step;
- stones and planks that the pawn's route doesn't need take up no room, and such stones no supply;
- the hero's new pieces are not in each other's way, except a plank's own two stones;
- a written entry fixes its card, but not the card's choices;
- a jump may start in a village, any plank may be lost, and no remove forfeits a turn, whatever
  the readings say.

| file             | its job                                                                  |
|------------------|--------------------------------------------------------------------------|
| `initial`        | numbers what is on the board, and says what each piece is in the way of  |
| `walks`          | the pawn's routes, over planks and stones that need not exist yet        |
| `distance_bound` | the least that the rest of a route needs                                 |
| `card_bound`     | how soon the cards can meet such needs, by counting alone                |
| `demands`        | what a route needs, in stones, planks (`stock`) and removals             |
| `schedule`       | which card, plank and removal goes in which slot                         |
| `layout`         | points for a route's new stones, or proof that there are none (`boxes`)  |
| `shapes`         | a schedule and a layout that agree, or proof that no two do              |
| `lines`          | a real line on those points, from the exact solver for centred stones    |
| `search`         | tries routes in order of their bounds, until a real line meets the bound |
| `polish`         | moves a line's stones to where they have most room (`slack`)             |
| `engine`         | settles which part of a question this search can answer, and answers     |
| `centred`        | hands a question in which no stone can be put down to another engine     |
| `off_centre`     | the spans that take a smaller plank off centre                           |
"""

from rdsolve.engines.free.centred import Recentred, as_centred
from rdsolve.engines.free.engine import FreeEngine
from rdsolve.engines.free.off_centre import smaller_planks

__all__ = ["FreeEngine", "Recentred", "as_centred", "smaller_planks"]
