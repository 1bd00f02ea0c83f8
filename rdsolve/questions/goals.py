"""What the hero is after."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol

from rdsolve.model.house_rules import Rules
from rdsolve.model.pieces import Laid, Place, Plank, Span, is_point
from rdsolve.model.position import Position
from rdsolve.rules.messages import counted, listed
from rdsolve.rules.turns import Step


class Terms(NamedTuple):
    """The words for success, as in "can't win", "wins", "has won" and "forces a win"."""

    win: str
    wins: str
    won: str
    a_win: str


WIN_TERMS = Terms("win", "wins", "won", "a win")
GOAL_TERMS = Terms("meet the goal", "meets the goal", "met the goal", "the goal")


@dataclass(frozen=True)
class Goal:
    """All that it names must hold at one moment. If it names nothing, it is the hero's win.

    `pawns` pairs a colour with a place, or with a span for any plank across it. In `planks` too, a
    span takes any plank. With `help`, what the opponents leave open is chosen for the hero.
    """

    pawns: tuple[tuple[str, Place | Span], ...] = ()
    fell: tuple[str, ...] = ()
    stones: tuple[str, ...] = ()
    planks: tuple[Laid | Span, ...] = ()
    winner: str | None = None
    survive: int | None = None
    help: bool = False

    @property
    def is_win(self) -> bool:
        return not any((self.pawns, self.fell, self.stones, self.planks, self.winner, self.survive))

    @property
    def kinds(self) -> tuple[str, ...]:
        """What a component must have declared to answer under this goal."""
        return ("win",) * self.is_win + tuple(key for key, value in vars(self).items() if value)

    def is_met(
        self, position: Position, hero: str, fallen: Collection[str] = (), slots: int = 0
    ) -> bool:
        """`fallen` have fallen, and so many `slots` are played out, since the question was put."""
        if self.is_win or (self.survive and position.winner):
            return position.at_goal(hero)
        spans = {laid.span for laid in position.planks}
        return (
            slots >= (self.survive or 0)
            and all(_stands(position, colour, where) for colour, where in self.pawns)
            and all(colour in fallen for colour in self.fell)
            and all(stone in position.stones for stone in self.stones)
            and all(p in (spans if isinstance(p, Span) else position.planks) for p in self.planks)
            and (self.winner is None or position.at_goal(self.winner))
        )


class Posed(Protocol):
    """A puzzle, as far as a question needs it."""

    @property
    def position(self) -> Position: ...
    @property
    def hero(self) -> str: ...
    @property
    def goal(self) -> Goal: ...


def terms(goal: Goal) -> Terms:
    return WIN_TERMS if goal.is_win else GOAL_TERMS


def in_words(goal: Goal, hero: str) -> str:
    """A clause such as "black falls in the river, with the opponents' help"."""
    if goal.survive:
        return f"{hero} keeps every opponent from winning for {counted(goal.survive, 'slot')}"
    clauses = list(_clauses(goal)) or [f"{hero} wins"]
    at_once = ", all at one moment" * (len(clauses) - bool(goal.fell) > 1)
    return listed(clauses) + at_once + ", with the opponents' help" * goal.help


def statement(goal: Goal, hero: str) -> str:
    """The sentence that heads an output, or nothing if the goal is the hero's win."""
    return "" if goal == WIN else f"Goal: {in_words(goal, hero)}."


def _clauses(goal: Goal) -> Iterator[str]:
    if goal.fell:
        alone = len(goal.kinds) - goal.help == 1
        one, several = ("falls", "fall") if alone else ("has fallen", "have fallen")
        yield f"{listed(goal.fell)} {several if goal.fell[1:] else one} in the river"
    for colour, where in goal.pawns:
        if isinstance(where, Span):
            yield f"{colour} stands on a plank across {where}"
        else:
            yield f"{colour} stands {'on' if isinstance(where, Plank) else 'in village'} {where}"
    for name in goal.stones:
        yield f"a stone is {'at' if is_point(name) else 'on island'} {name}"
    for piece in goal.planks:
        plank, span = piece if isinstance(piece, Laid) else ("a plank", piece)
        yield f"{plank} lies across {span}"
    if goal.winner:
        yield f"{goal.winner} wins"


def goal_to_dict(goal: Goal) -> dict[str, Any]:
    """The table's data, which is empty for the hero's win."""
    data = vars(goal) | {
        "pawns": {colour: str(where) for colour, where in goal.pawns},
        "fell": list(goal.fell),
        "stones": [int(name) if name.isdigit() else name for name in goal.stones],
        "planks": list(map(str, goal.planks)),
    }
    return {key: value for key, value in data.items() if value}


def goal_record(puzzle: Posed) -> dict[str, Any]:
    """What a command's JSON says of the goal: nothing, if it is the hero's win."""
    if puzzle.goal == WIN:
        return {}
    return {"goal": goal_to_dict(puzzle.goal), "goal_text": in_words(puzzle.goal, puzzle.hero)}


def _progress(steps: Sequence[Step]) -> tuple[set[str], int]:
    """Who has fallen in these steps, and how many slots they play out."""
    return {s.colour for s in steps if s.fell}, sum(not s.after.resolved for s in steps)


def is_met_after(goal: Goal, position: Position, hero: str, steps: Sequence[Step]) -> bool:
    """Whether the goal holds once these steps have been played from the puzzle's position."""
    progress = _progress(steps) if goal.fell or goal.survive else ((), 0)
    return goal.is_met(steps[-1].after if steps else position, hero, *progress)


def first_met(goal: Goal, position: Position, hero: str, steps: Sequence[Step]) -> int | None:
    """After how many of these steps the goal first holds, if it ever does."""
    counts = range(len(steps) + 1)
    return next((n for n in counts if is_met_after(goal, position, hero, steps[:n])), None)


def remainder(goal: Goal, steps: Sequence[Step]) -> Goal | None:
    """The same goal for the position after these steps, or None if nothing of it is left.

    `fell` and `survive` count from a puzzle's position, so what has been done is taken off them.
    """
    fallen, slots = _progress(steps)
    rest = replace(goal, fell=tuple(colour for colour in goal.fell if colour not in fallen))
    if goal.survive:
        # Once the game is over, any number of slots gives the same answer.
        ended = bool(steps and steps[-1].after.winner)
        rest = replace(rest, survive=max(goal.survive - slots, int(ended)))
    return None if rest.is_win and not goal.is_win else rest


def supports_of(goal: Goal) -> set[str]:
    """The stones that the goal names, and the ends of its spans."""
    pieces = [*(where for _, where in goal.pawns), *goal.planks]
    spans = (piece.span if isinstance(piece, Laid) else piece for piece in pieces)
    return {*goal.stones, *(end for span in spans if isinstance(span, Span) for end in span)}


def clashes(goal: Goal, rules: Rules) -> bool:
    """Whether it wants two pawns on one plank, two planks on one span, or one plank on two."""
    wanted = [where for _, where in goal.pawns if not isinstance(where, str)]
    laid = {piece for piece in goal.planks if isinstance(piece, Laid)}
    lists = wanted, [span for _, span in laid], [plank for plank, _ in laid]
    shared = (each for items in lists for each, count in Counter(items).items() if count > 1)
    return any(isinstance(each, Plank) or not rules.parallel_planks for each in shared)


def _stands(position: Position, colour: str, where: Place | Span) -> bool:
    pawn = position.player(colour).pawn
    return (position.span_of(pawn) if isinstance(where, Span) else pawn) == where


WIN = Goal()
