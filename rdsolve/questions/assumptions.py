"""What an answer takes the opponents to do, in either game's words."""

from collections.abc import Sequence
from typing import NamedTuple

from rdsolve.model.cards import full_hand
from rdsolve.model.position import Position
from rdsolve.questions.goals import WIN, Goal
from rdsolve.rules.messages import listed


class Assumption(NamedTuple):
    """One opponent's entries from now on, and what it does after them.

    `has_full_hand` is false where the file has withheld some of its cards.
    """

    colour: str
    program: tuple[str, ...]
    then: str
    has_full_hand: bool = True

    @classmethod
    def of(cls, colour: str, entries: Sequence[object], then: object) -> "Assumption":
        program = list(map(str, entries))
        while program and program[-1] == str(then):
            program.pop()
        return cls(colour, tuple(program), str(then))


def assumptions(position: Position, hero: str) -> list[Assumption]:
    return [
        Assumption.of(p.colour, p.program[position.has_resolved(p.colour) :], p.then)._replace(
            has_full_hand=set(p.hand) == set(full_hand(p.colour, position.colours))
        )
        for p in position.players
        if p.colour != hero
    ]


def assumed(opponents: Sequence[Assumption]) -> str:
    """A clause such as "pink only waits", or nothing if the hero is alone."""
    groups: dict[tuple[bool, str, bool], list[str]] = {}
    for colour, program, then, is_full in opponents:
        groups.setdefault((bool(program), then, then == "?" and not is_full), []).append(colour)
    clauses = []
    for (written, then, is_short), colours in groups.items():
        one = len(colours) == 1
        rest = {"wait": "waits", "pass": "passes"}.get(then, "") if one else then
        rest = "may play anything" if then == "?" else f"only {rest}"
        rest += (" in its restricted hand" if one else " in their restricted hands") * is_short
        script = "follows its program and then " if one else "follow their programs and then "
        clauses.append(f"{listed(colours)} {script * written}{rest}")
    return "; ".join(clauses)


def assumed_text(opponents: Sequence[Assumption], idle: str = "wait", goal: Goal = WIN) -> str:
    """That clause, and how to ask the other question."""
    if not opponents:
        return ""
    if goal.help:
        return f"Assumed: {assumed(opponents)}; all that is left open is chosen for the hero."
    answer = "a win" if goal.is_win else "a line"
    if bound := [each for each in opponents if each.program or each.then != "?"]:
        steps = ['write then = "?"'] * any(each.then != "?" for each in bound)
        steps += ["take out `program`"] * any(each.program for each in bound)
        other = f"For {answer} against any play, {' and '.join(steps)}"
    else:
        other = f'For {answer} that nobody resists, write then = "{idle}"'
    tables = listed(f"[players.{each.colour}]" for each in bound or opponents)
    return f"Assumed: {assumed(opponents)}. {other} under {tables}."
