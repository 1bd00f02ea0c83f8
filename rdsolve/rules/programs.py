"""Which cards a player may put in a turn's program."""

from collections.abc import Iterator, Sequence

from rdsolve.errors import Violation
from rdsolve.model.cards import is_dragon
from rdsolve.model.position import Position
from rdsolve.rules import messages


def turn_violations(
    position: Position, colour: str, cards: Sequence[str], turns_ahead: int = 0
) -> Iterator[Violation]:
    """The rules that a player breaks by playing these cards in one turn."""
    for card in dict.fromkeys(cards):
        if card not in position.player(colour).hand:
            yield messages.card_not_held(colour, card)
        if cards.count(card) > 1:
            yield messages.card_repeated(colour, card, turns_ahead)
    dragons = [card for card in cards if is_dragon(card)]
    if len(dragons) > position.rules.dragons_per_turn:
        yield messages.program_dragon(position, colour, dragons, turns_ahead)


def cards_by_turn(position: Position, colour: str) -> list[list[str]]:
    """The cards that a player has played or programmed: this turn's, then each later turn's."""
    player = position.player(colour)
    turns = [list(player.played)]
    for ahead, entry in enumerate(player.program):
        if position.turns_spanned(ahead + 1) > len(turns):
            turns.append([])
        if entry.names_card:
            turns[-1].append(entry.card)
    return turns


def program_violations(position: Position, colour: str) -> Iterator[Violation]:
    """The rules that a player's played cards and written program break."""
    for ahead, cards in enumerate(cards_by_turn(position, colour)):
        yield from turn_violations(position, colour, cards, ahead)


def card_violations(position: Position, colour: str, card: str) -> Iterator[Violation]:
    """The rules that a player breaks by playing this card after those already played."""
    return turn_violations(position, colour, [*position.player(colour).played, card])


def unused_cards(position: Position, colour: str) -> list[str]:
    """The cards that a player may add to those that it has played or written in this turn."""
    taken, hand = cards_by_turn(position, colour)[0], position.player(colour).hand
    return [card for card in hand if not any(turn_violations(position, colour, [*taken, card]))]


def playable_cards(position: Position, colour: str) -> list[str]:
    """The cards that can fill the present slot and keep to the player's written program."""
    entry = position.player(colour).entry()
    return [entry.card] if entry.names_card else unused_cards(position, colour)
