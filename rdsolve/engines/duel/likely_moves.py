"""The reference's moves, in the order in which they are worth trying."""

from collections.abc import Callable, Iterator

from rdsolve.engines.duel.codes import NOTHING, PASS
from rdsolve.engines.duel.script import Script
from rdsolve.model.actions import Action, Part
from rdsolve.model.cards import PAWN_CARDS, dragon, part_count
from rdsolve.model.position import Position
from rdsolve.questions.duel import Moment
from rdsolve.rules import effects
from rdsolve.rules.turns import Step

Move = tuple[Step | None, Moment]
"""A card's resolution, or None for a card that is only shown; and what follows."""

Hint = tuple[list[tuple[int, int]], set[int]]
"""The choices that worked for the kernel, and the facts of their zone: see `Kernel.hint`."""


def moves(moment: Moment) -> Iterator[Move]:
    """The next player's moves. An opponent's likeliest defences come first."""
    if moment.stage == "reveal":
        likeliest = () if moment.goal.help else (dragon(moment.hero), "remove")
        shown = dict(moment.reveals())
        for card in dict.fromkeys((*likeliest, *shown)):
            if card in shown:
                yield None, shown[card]
    else:
        yield from map(moment.play, moment.actions())


def likely_moves(moment: Moment, script: Script, hint: Callable[[], Hint]) -> Iterator[Move]:
    """A building card may have thousands of moves, so those that are like the hint come first."""
    position, colour = moment.position, moment.position.next
    card = position.player(colour).entry().card
    if moment.stage == "reveal" or card in PAWN_CARDS or not moment.has_choice:
        yield from moves(moment)
        return
    choices, zone = hint()
    pieces = script.pieces

    def unlikeness(position: Position, part: Part, choice: tuple[int, int]) -> tuple[bool, bool]:
        plank, target = script.encode_part(part)
        if choice[1] != PASS:
            return target != choice[1], plank != choice[0]
        facts = [target]
        if plank != NOTHING:
            lies = position.span_of(pieces.names[plank])
            span = pieces.tables.span_index[lies] if lies else target
            facts = [pieces.supports + span, pieces.plank_facts + plank] * (span != NOTHING)
        return choice[0] not in (NOTHING, plank), not zone.isdisjoint(facts)

    def parts(position: Position, left: int) -> Iterator[tuple[Part, ...]]:
        options = effects.part_choices(position, colour, card)
        for part in sorted(options, key=lambda part: unlikeness(position, part, choices[-left])):
            later = effects.after_part(position, colour, card, part)
            yield from ((part, *rest) for rest in (parts(later, 1) if left == 2 else [()]))

    for each in parts(position, part_count(card)):
        yield moment.play(Action(card, each))
