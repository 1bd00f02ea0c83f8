"""A decision that cost its player something, with a better one."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from rdsolve.model.actions import ANY
from rdsolve.model.position import Position
from rdsolve.play.decisions import Decision, Play
from rdsolve.play.estimates import Estimate
from rdsolve.rules.messages import listed

Kind = Literal["missed-win", "missed-defence", "lost-chances"]


@dataclass(frozen=True)
class Mistake:
    """`played` and `better` are a turn's cards, or start with one card's action.

    A missed win or defence is `proven`: `better` forces it within `length` slots whatever the
    others do, and `played` does not. Lost chances are estimated: `chances` has those of winning
    the game with each, or `odds` the exact ones of this turn, which are taken to stand for them.
    `position` is what the player could see, with `?` for every other card.
    """

    turn: int
    slot: int
    colour: str
    kind: Kind
    decision: Literal["program", "choice"]
    played: tuple[str, ...]
    better: tuple[str, ...]
    proven: bool
    text: str
    position: Position = field(repr=False)
    length: int | None = None
    chances: tuple[Estimate, Estimate] | None = None
    odds: tuple[Fraction, Fraction] | None = None


def mistake_at(
    decision: Decision,
    kind: Kind,
    better: Play,
    cost: str,
    length: int | None = None,
    chances: tuple[Estimate, Estimate] | None = None,
) -> Mistake:
    """`cost` ends the sentence that begins with the better play."""
    position, colour = decision.position, decision.colour
    played, words = (tuple(map(str, play)) for play in (decision.played, better))
    verb, instead = "programmed", ", ".join(words)
    if decision.kind == "choice":
        verb, instead = "played", words[0]
        unshown = [
            f"{card} in slot {position.slot + ahead}"
            for ahead, card in enumerate(words)
            if position.player(colour).entry(ahead) == ANY
        ]
        instead += f" (with {listed(unshown)}, where no card was shown)" * bool(unshown)
    elif len(played) < position.slots_within(1) - position.has_resolved(colour):
        verb = "began its program with"
    text = f"{colour} {verb} {', '.join(played)}. Instead, {instead} {cost}."
    where = decision.turn, position.slot, colour
    proven = kind != "lost-chances"
    return Mistake(
        *where, kind, decision.kind, played, words, proven, text, position, length, chances
    )
