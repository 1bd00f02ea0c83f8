"""What the hero looks for on the table, to tell which variation a defence calls for."""

from collections.abc import Iterator
from typing import NamedTuple

from rdsolve.model.cards import is_dragon
from rdsolve.model.pieces import Plank, Span
from rdsolve.model.position import Position

KINDS = ("plays", "stands", "plank", "no plank", "lies", "stone", "no stone")


class Fact(NamedTuple):
    """One thing that the hero can see.

    | kind            | `who`       | `what`                                      |
    |-----------------|-------------|---------------------------------------------|
    | plays           | an opponent | its card in this slot                       |
    | stands          | an opponent | the village or the span that its pawn is on |
    | plank, no plank |             | a span                                      |
    | lies            | a plank     | its span                                    |
    | stone, no stone |             | an island                                   |
    """

    kind: str
    who: str | Plank | None
    what: str | Span

    @property
    def is_absence(self) -> bool:
        return self.kind.startswith("no ")

    def __str__(self) -> str:
        kind, who, what = self
        if kind == "stands":
            place = "on the plank across" if isinstance(what, Span) else "in village"
            return f"{who} stands {place} {what}"
        if who:
            return f"{who} plays {what}" if kind == "plays" else f"{who} lies across {what}"
        where = f"lies across {what}" if isinstance(what, Span) else f"is on island {what}"
        return f"{'' if self.is_absence else 'a '}{kind} {where}"


class Condition(NamedTuple):
    """Facts that all hold when the hero's card of one slot is due, or else just before it `commits`
    the turn that starts with that slot. `clock` counts slots from 1 at the puzzle's position.
    """

    clock: int
    commits: bool
    facts: tuple[Fact, ...]

    def __str__(self) -> str:
        return " and ".join(map(str, self.facts))

    def holds(self, position: Position, hero: str) -> bool:
        seen = set(_facts(position, hero))
        return all(
            fact._replace(kind=fact.kind[3:]) not in seen if fact.is_absence else fact in seen
            for fact in self.facts
        )


def _facts(position: Position, hero: str) -> Iterator[Fact]:
    """A card that has resolved counts only by what it has done. A dragon acts on its whole slot."""
    for player in position.players:
        colour, entry = player.colour, player.entry()
        if colour != hero:
            if entry.names_card and (is_dragon(entry.card) or not position.has_resolved(colour)):
                yield Fact("plays", colour, entry.card)
            yield Fact("stands", colour, position.span_of(player.pawn) or str(player.pawn))
    for plank, span in position.planks:
        yield from (Fact("plank", None, span), Fact("lies", plank, span))
    yield from (Fact("stone", None, island) for island in position.stones)


def differences(position: Position, expected: Position, hero: str) -> list[Fact]:
    """The facts that hold in this position, and not in the one that the hero expected."""
    now, then = dict.fromkeys(_facts(position, hero)), dict.fromkeys(_facts(expected, hero))
    gone = (fact for fact in then if fact not in now and not fact.who)
    new = [fact for fact in now if fact not in then]
    return new + [fact._replace(kind=f"no {fact.kind}") for fact in gone]
